"""A page's Markdown as tokens and scenes. Nothing here knows a game or a campaign."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

NAMED = "named"  # the type of the token for a [[name]]
_UNSEEN = str.maketrans({"\u00a0": " ", "\u202f": " ", "\f": " ", "\ufeff": "", "\u00ad": "", "\u200b": ""})
_NAME = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
_HEADING = re.compile(r"^ {0,3}#{2,6} ", re.M)
_NUMBERED_SCENE = re.compile(
    r"(?i:scene|act|chapter|part|episode|encounter|fight) "
    r"(?:\d\d?|[IVX]{1,4}|(?i:one|two|three|four|five|six|seven|eight|nine|ten))(?:(?: ?[:.–—-]) .{0,60}[^.,;:])?"
)
_IN_CAPITALS = re.compile(r"[^\W\d_][^\d.,:;|*#()\[\]\t]{3,50}")


@dataclass
class Scene:
    """A heading, and all that follows it up to the next. A page's opening is one with no title."""

    title: str = ""
    anchor: str = ""
    level: int = 0
    line: int = 0
    parent: "Scene | None" = None
    tokens: list[Token] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(plain(token) for token in self.tokens if token.type in ("inline", "fence"))


@cache
def markdown() -> MarkdownIt:
    """Line breaks count, as they did in plain notes. Indents and footnotes, which a PDF is full of, stay text."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable(["code", "reference"])
    parser.inline.ruler.before("link", NAMED, _read_name)
    return parser


def scenes_of(text: str) -> list[Scene]:
    text = text.translate(_UNSEEN)
    tokens = markdown().parse(text if _HEADING.search(text) else _with_headings(text))
    scenes, anchors = [Scene()], Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and (title := " ".join(plain(tokens[at + 1]).split())):
            anchor, level, parent = slugify(title[:80], allow_unicode=True) or "scene", int(token.tag[1]), scenes[-1]
            while parent.parent and parent.level >= level:
                parent = parent.parent
            anchors[anchor] += 1
            anchor += f"~{anchors[anchor]}" * (anchors[anchor] > 1)
            scenes.append(Scene(title, anchor, level, first_line(token), parent))
        scenes[-1].tokens.append(token)
    return scenes


def first_line(token: Token) -> int:
    return token.map[0] if token.map else 0


def plain(token: Token) -> str:
    """Its words without their markup."""
    if token.type == "inline":
        return "".join(map(plain, token.children or ()))
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    return token.content if token.type in ("text", "code_inline", "fence", NAMED) else ""


def alt_text(image: Token) -> str:
    """The library leaves a picture's escaped characters as tokens of their own."""
    return "".join(child.content if child.type == "text_special" else plain(child) for child in image.children or ())


def _read_name(state: StateInline, silent: bool) -> bool:
    found = _NAME.match(state.src, state.pos, state.posMax)
    if not (found and found[1].strip()):
        return False
    if not silent:
        state.push(NAMED, "", 0).content = found[1].strip()
    state.pos = found.end()
    return True


def _with_headings(text: str) -> str:
    """Text from a PDF has no marks, so a line such as "Scene 2: The docks", or one in capitals, is taken for one."""
    lines, is_fenced = text.split("\n"), False
    for at, line in enumerate(lines):
        words = line.strip()
        is_fenced ^= words.startswith("```")
        below = lines[at + 1].strip() if at + 1 < len(lines) else ""
        if is_fenced or below.startswith(("==", "--")):
            continue
        if _NUMBERED_SCENE.fullmatch(words):
            lines[at] = f"## {words}"
        elif words.isupper() and _IN_CAPITALS.fullmatch(words) and not below[:1].isdigit():  # nor a row of labels
            lines[at] = f"### {words}"
    return "\n".join(lines)
