"""A page as HTML. What a GM typed reaches it only through the Markdown library, with raw HTML off, or a template."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from markdown_it.token import Token

from campaigns._isolating import reads_right_to_left
from campaigns.audience import Audience
from campaigns.models._notebook import PICTURE
from encounters._notebook.adventure import PLAYABLE, Adventure, Check, RollList, Showable, StatBlock
from encounters._notebook.directory import Directory, name_key
from encounters._notebook.outline import NAMED, Scene, alt_text, first_line, markdown, plain
from encounters._notebook.pages import Page
from encounters._notebook.playing import mustered
from encounters._pictures_seen import pictures_for

MOST_NAMES = 1_000  # on one page. Any more stay as words
_OUTSIDE = re.compile(r"https?://|mailto:", re.I)
_OURS = re.compile(r"(?:https?://[^/]+)?/campaigns/\d+/(?P<kind>fights|sheets)/(?P<key>[\w-]+)/?")


@dataclass
class Drawing:
    audience: Audience
    page: Page
    adventure: Adventure
    directory: Directory

    def __post_init__(self) -> None:
        self._scenes = {name_key(scene.title): scene for scene in reversed(self.adventure.scenes) if scene.title}
        self._anchors = {scene.anchor: scene for scene in self.adventure.scenes if scene.title}
        self._names_left = MOST_NAMES

    def html(self) -> SafeString:
        tokens = [token for scene in self.adventure.scenes for token in self._scene(scene)]
        return SafeString(markdown().renderer.render(tokens, markdown().options, {}))

    def _scene(self, scene: Scene) -> list[Token]:
        drawn = []
        for at, token in enumerate(scene.tokens):
            if token.nesting >= 0 and token.map and token.level == 0:
                token.attrs["data-line"] = first_line(token)
            if token.type in ("heading_open", "heading_close"):  # the page around it has the first level
                token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
            token.attrs.pop("style", None)  # a column's alignment, which the content security policy refuses
            if token.type == "inline":
                if reads_right_to_left(plain(token)):
                    scene.tokens[at - 1].attrs["dir"] = "rtl"
                token.children = self._inline(token.children or [])
            drawn.append(self._playable(token.content) if token.type == PLAYABLE else token)
        if scene.title:
            drawn[0].attrs["data-scene"] = scene.anchor
        if foes := mustered(self.adventure.foes.get(scene.anchor, []), self.directory):
            fight = self.directory.fight_of(self.page, scene)
            drawn.insert(3 if scene.title else 0, self._part("scene", scene=scene, foes=foes, fight=fight))
        return drawn

    def _inline(self, children: list[Token]) -> list[Token]:
        drawn: list[Token] = []
        link = None  # where the open one starts
        for child in children:
            if child.type == "link_open" and link is None:
                link = len(drawn)
            if child.type == PLAYABLE:
                child = self._playable(child.content)
            elif child.type == NAMED:
                child = _text(child.content) if link is not None else self._named(child.content)
            elif child.type == "image":
                child = _text(alt_text(child)) if link is not None else self._picture(child)
            drawn.append(child)
            if child.type == "link_close" and link is not None and _is_whole_link(drawn[link:]):
                drawn[link:], link = self._link(drawn[link:]), None
        return drawn

    def _playable(self, mark: str) -> Token:
        match self.adventure.playables[mark]:
            case StatBlock(foes, trouble):
                rows = [(foe, self.directory.foe(foe.name)) for foe in foes]
                return self._part("stats", mark=mark, rows=rows, trouble=trouble)
            case Check(written):
                return self._part("check", mark=mark, label=written.label)
            case Showable():
                return self._part("passage", mark=mark)
            case RollList() as rolled:
                return self._part("list", mark=mark, dice=str(rolled.dice))

    def _named(self, name: str) -> Token:
        self._names_left -= 1
        if self._names_left < 0:
            return _text(name)
        if fight := self.directory.fight(name):
            return self._part("fight", fight=fight, words=name)
        if character := self.directory.character(name):
            return self._part("character", character=character, words=name)
        scene = self._scenes.get(name_key(name))
        return self._part("place", words=name, scene=scene, other=None if scene else self.directory.page(name))

    def _link(self, tokens: list[Token]) -> list[Token]:
        """An address that leads nowhere from here leaves only its words."""
        opening, words = tokens[0], "".join(map(plain, tokens))
        address = str(opening.attrs["href"])
        if ours := _OURS.fullmatch(address):
            if ours["kind"] == "fights" and (fight := self.directory.fight_with_key(ours["key"])):
                return [self._part("fight", fight=fight, words=words)]
            if ours["kind"] == "sheets" and (character := self.directory.character_with_key(ours["key"])):
                return [self._part("character", character=character, words=words)]
        if address.startswith("#") and (scene := self._anchors.get(unquote(address[1:]))):
            return [self._part("place", words=words, scene=scene)]
        if _OUTSIDE.match(address):
            opening.attrs |= {"target": "_blank", "rel": "noreferrer"}
            return tokens
        return [token for token in tokens if token.type not in ("link_open", "link_close")]

    def _picture(self, image: Token) -> Token:
        """One from another site is only linked to, so that reading a page tells that site nothing."""
        source = str(image.attrs["src"])
        key = source.removeprefix(PICTURE)
        address = pictures_for(self.audience).address(key) if key in self.directory.pictures else ""
        outside = source if _OUTSIDE.match(source) else ""
        return self._part(
            "picture", mark=image.meta.get("mark"), words=alt_text(image), address=address, outside=outside
        )

    def _part(self, name: str, **context: Any) -> Token:
        context |= {"campaign": self.audience.campaign, "page": self.page}
        return Token("html_inline", "", 0, content=render_to_string(f"notebook/parts/{name}.html", context).strip())


def _text(words: str) -> Token:
    return Token("text", "", 0, content=words)


def _is_whole_link(tokens: list[Token]) -> bool:
    """An address in angle brackets can stand inside a link."""
    return sum(token.nesting for token in tokens if token.tag == "a") == 0
