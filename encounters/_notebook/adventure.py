"""A page read for play: its foes, checks, passages and lists, each marked by a token where its button goes."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import TypeVar

from markdown_it.token import Token

from campaigns.models._notebook import PICTURE
from characters.reading import Unreadable
from characters.reading.notations import notation_of
from encounters._notebook.outline import NAMED, Scene, alt_text, plain, scenes_of
from encounters._notebook.stat_lines import (
    LATER,
    LONGEST_LINE,
    ROLL_CALL,
    Foe,
    as_one_sheet,
    read_foes,
    stat_blocks,
    without_label,
)
from rulebook._text import fold
from rulebook._written import ListDice, WrittenCheck
from rulebook.game import Game
from rulebook.rules import Rules

PLAYABLE = "playable"  # the type of the token that marks one
MOST_PLAYABLES = 500  # on one page, so that any page is drawn quickly
LONGEST_CAPTION = 80
_TIMES = re.compile(r" ?\(?[x×] ?(\d\d?)\b\)?")
_TIMES_BEFORE = re.compile(r"\b(\d\d?) ?[x×]? $")
_BETWEEN_NAMES = re.compile(r"(?>(?:[\s\d,;.&+()x×]|and\b)*)")
_DICE_HEADING = re.compile(r"\d?d(?:\d+|%)|roll", re.I)
_SPAN = re.compile(r"(\d\d?|100)(?: ?[-–—] ?(\d\d?|100))?")
_NAMES_A_DIE = re.compile(r"\b\d?d\d+\b|\broll\b|\brandom\b", re.I)


@dataclass(frozen=True)
class StatBlock:
    foes: list[Foe]
    trouble: str = ""


@dataclass(frozen=True)
class Check:
    written: WrittenCheck


@dataclass(frozen=True)
class Showable:
    title: str = ""
    text: str = ""
    picture: str = ""


@dataclass(frozen=True)
class RollList:
    title: str
    first: int
    items: list[str]  # one for each number
    rows: list[int] | None = None  # in a table, where each of them stands

    def place_of(self, number: int) -> int:
        return self.rows[number - self.first] if self.rows else number - self.first

    @property
    def dice(self) -> ListDice:
        return ListDice.of(self.first, len(self.items))


Playable = StatBlock | Check | Showable | RollList
P = TypeVar("P", StatBlock, Check, Showable, RollList)


@dataclass
class Adventure:
    scenes: list[Scene]
    # By a digest of their words, so that a stale page's button finds what it showed or nothing.
    playables: dict[str, Playable] = field(default_factory=dict)
    foes: dict[str, list[Foe]] = field(default_factory=dict)  # by the anchor of their scene
    is_cut_short: bool = False

    def find(self, mark: str, kind: type[P]) -> P | None:
        found = self.playables.get(mark)
        return found if isinstance(found, kind) else None


def read_adventure(text: str, game: Game, rules: Rules) -> Adventure:
    adventure = Adventure(scenes_of(text))
    reader = _Reader(adventure, text.split("\n"), game, rules)
    for scene in adventure.scenes:
        _give_foes(adventure, scene, reader.read(scene))
    return adventure


def _give_foes(adventure: Adventure, scene: Scene, foes: list[Foe]) -> None:
    """A heading that only names its foe, or says "Foes", is a part of the scene above it."""
    while foes and scene.parent and scene.parent.title:
        if not (ROLL_CALL.fullmatch(scene.title) or _bare(foes[0].name) == _bare(scene.title)):
            break
        if scene.parent.level == 1 and not ROLL_CALL.fullmatch(scene.title):  # that is the whole adventure
            break
        if LATER.fullmatch(scene.title):
            foes = [replace(foe, is_later=True) for foe in foes]
        scene = scene.parent
    if foes:
        adventure.foes.setdefault(scene.anchor, []).extend(foes)


def _bare(name: str) -> str:
    return re.sub(r"^the |[(,:].*| x ?\d+$", "", fold(name)).strip()


class _Reader:
    def __init__(self, adventure: Adventure, source: list[str], game: Game, rules: Rules) -> None:
        self._adventure, self._source, self._game, self._rules = adventure, source, game, rules
        self._marks = Counter[str]()
        self._buttons = 0
        self._foes: list[Foe] = []
        self._above = ""  # the last line of the block before
        self._prose: list[str] = []  # the scene's lines since its last stats
        self._caption = ""  # the words that brought on the list being read

    def read(self, scene: Scene) -> list[Foe]:
        """Marks the scene's tokens."""
        self._foes, self._above, self._prose, self._caption = [], "", [], ""
        tokens, marked = scene.tokens, []
        opened: list[tuple[int, str, int]] = []  # where each open block starts, the line above, and how much prose
        read_up_to = 0
        for at, token in enumerate(tokens):
            if at < read_up_to:
                continue
            if self._is_full():
                marked += tokens[at:]
                break
            if token.type == "bullet_list_open" and token.level == 0:
                end = next(end for end in range(at + 1, len(tokens)) if tokens[end].level == 0)
                if sheet := as_one_sheet(self._above, _items(tokens[at:end]), self._game, self._rules):
                    read_up_to, self._above = end + 1, ""
                    marked += [*tokens[at:read_up_to], self._stats(sheet)]
                    continue
            marked.append(token)
            if token.nesting > 0:
                if token.level == 0:
                    self._caption = self._above if token.type.endswith("list_open") else ""
                opened.append((at, self._above, len(self._prose)))
            elif token.nesting < 0:
                start, above, prose = opened.pop()
                if token.type == "table_close":  # its cells introduce nobody
                    del self._prose[prose:]
                marked += self._after_block(tokens[start:at], above, scene)
            elif token.type == "inline":
                self._inline(token, is_paragraph=tokens[at - 1].type == "paragraph_open")
            elif token.type == "fence":
                marked += self._stats_as_a_whole(token.content)
        scene.tokens = marked
        return self._foes

    def _after_block(self, block: list[Token], above: str, scene: Scene) -> list[Token]:
        opening = block[0]
        if opening.type == "blockquote_open" and opening.level == 0 and (text := _words(block, "\n\n")):
            return [self._mark(Showable(text=text), text)]
        title = (above if 0 < len(above) <= LONGEST_CAPTION else scene.title[:LONGEST_CAPTION]).rstrip(":.")
        if opening.type == "ordered_list_open" and len(items := _items(block)) > 1:
            first = int(opening.attrs.get("start", 1))
            return [self._mark(RollList(title, first, items), first, items)]
        if opening.type == "table_open" and (listed := _as_roll_list(_cells(block), title)):
            return [self._mark(listed, listed.first, listed.items)]
        if opening.type == "table_open" and opening.map:
            return self._stats_as_a_whole("\n".join(self._source[slice(*opening.map)]))
        return []

    def _inline(self, token: Token, is_paragraph: bool) -> None:
        text = plain(token)
        lines = text.split("\n")
        marks, blanked, done = [], lines.copy(), 0
        for block in stat_blocks([line.strip() for line in lines], self._game) if is_paragraph else ():
            if self._is_full():
                break
            self._prose += map(str.strip, lines[done : block.start])
            mark, done = self._stats("\n".join(lines[at] for at in block)), block.stop
            marks.append((sum(len(line) + 1 for line in lines[: block.stop]) - 1, mark))
            blanked[block.start : block.stop] = ["." * len(lines[at]) for at in block]
        for written in self._game._checks_in(" ".join(blanked)):
            if not self._is_full():
                marks.append((written.end, self._mark(Check(written), written.label)))
        children = token.children or []
        if is_paragraph:
            self._add_foes(_named_foes(children), self._above)
        for child in children:
            if child.type == "image" and (address := str(child.attrs["src"])).startswith(PICTURE):
                showable = Showable(alt_text(child), picture=address.removeprefix(PICTURE))
                child.meta["mark"] = self._mark(showable, address, child.content).content
        token.children = _with_marks(children, sorted(marks, key=lambda pair: pair[0]))
        self._above = lines[-1].strip()
        self._prose += map(str.strip, lines[done:])

    def _stats_as_a_whole(self, text: str) -> list[Token]:
        """For a table or a block of code, whose layout matters to the reader."""
        notation = notation_of(self._game)
        has_stats = any(notation._is_stat_line(line.strip(" |")[:LONGEST_LINE]) for line in text.split("\n"))
        return [self._stats(text)] if has_stats else []

    def _stats(self, text: str) -> Token:
        above, self._prose = self._prose, []
        try:
            block = StatBlock(read_foes(text, above, self._game, self._rules))
        except Unreadable as error:
            block = StatBlock([], str(error))
        self._add_foes(block.foes, "".join(above[-1:]))
        return self._mark(block, text, [foe.name for foe in block.foes])

    def _add_foes(self, foes: list[Foe], above: str) -> None:
        if not _NAMES_A_DIE.search(self._caption):  # of a table of encounters, only one comes
            is_later = any(LATER.fullmatch(words) for words in (above, self._caption))
            self._foes += [replace(foe, is_later=True) if is_later else foe for foe in foes]

    def _is_full(self) -> bool:
        self._adventure.is_cut_short = self._buttons >= MOST_PLAYABLES
        return self._adventure.is_cut_short

    def _mark(self, playable: Playable, *words: object) -> Token:
        digest = hashlib.sha256(repr((type(playable).__name__, words)).encode()).hexdigest()[:12]
        self._marks[digest] += 1
        self._buttons += max(len(playable.foes), 1) if isinstance(playable, StatBlock) else 1
        mark = f"{digest}-{self._marks[digest]}"
        self._adventure.playables[mark] = playable
        return Token(PLAYABLE, "", 0, content=mark)


def _words(tokens: list[Token], between: str) -> str:
    return between.join(plain(token) for token in tokens if token.type in ("inline", "fence")).strip()


def _items(block: list[Token]) -> list[str]:
    starts = [at for at, token in enumerate(block) if token.type == "list_item_open" and token.level == block[1].level]
    return [_words(block[start:end], "\n") for start, end in zip(starts, [*starts[1:], len(block)], strict=True)]


def _cells(table: list[Token]) -> list[list[str]]:
    rows: list[list[str]] = []
    for token in table:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(plain(token).strip())
    return rows


def _as_roll_list(cells: list[list[str]], title: str) -> RollList | None:
    """A table whose first column names its dice, and then has each number that they can show, alone or in a range."""
    (dice, *headings), *body = cells
    spans = [_SPAN.fullmatch(row[0]) for row in body]
    if not (headings and len(body) > 1 and _DICE_HEADING.fullmatch(dice) and all(spans)):
        return None
    ends = [[int(end) or 100 for end in (span[1], span[2] or span[1])] for span in spans if span]
    if any(low > high for low, high in ends) or any(last[1] + 1 != then[0] for last, then in pairwise(ends)):
        return None
    rows = [at for at, (low, high) in enumerate(ends) for _ in range(low, high + 1)]
    words = [" · ".join(filter(None, row[1:])) for row in body]
    listed = RollList(headings[0][:LONGEST_CAPTION] or title, ends[0][0], [words[at] for at in rows], rows)
    named = dice.lower().removeprefix("1").replace("%", "100")
    return listed if named in (str(listed.dice), "roll") else None


def _named_foes(children: list[Token]) -> list[Foe]:
    """From each line that holds nothing but [[names]] and their numbers."""
    lines: list[list[str]] = [[""]]  # in each, the text between names and the names alternate
    for child in children:
        if child.type == NAMED:
            lines[-1] += [child.content, ""]
        elif plain(child) == "\n":
            lines.append([""])
        else:
            lines[-1][-1] += plain(child)
    foes = []
    for line in lines:
        line[0], is_later = without_label(line[0])
        if all(_BETWEEN_NAMES.fullmatch(between) for between in line[::2]):
            for at in range(1, len(line), 2):
                if count := _TIMES.match(line[at + 1]):
                    line[at + 1] = line[at + 1][count.end() :]
                count = count or _TIMES_BEFORE.search(line[at - 1])
                foes.append(Foe(line[at], max(int(count[1]), 1) if count else 1, is_later))
    return foes


def _with_marks(children: list[Token], marks: list[tuple[int, Token]]) -> list[Token]:
    """Each mark goes after so many characters of the plain text, or after the link that has them."""
    marked, reached, in_link = [], 0, False
    marks = marks[::-1]
    for child in children:
        while marks and not in_link and child.type == "text" and marks[-1][0] < reached + len(child.content):
            offset, mark = marks.pop()
            cut = max(offset - reached, 0)
            marked += [Token("text", "", 0, content=child.content[:cut]), mark]
            child.content, reached = child.content[cut:], reached + cut
        while marks and not in_link and child.nesting >= 0 and plain(child) and marks[-1][0] <= reached:
            marked.append(marks.pop()[1])
        marked.append(child)
        reached += len(plain(child))
        in_link = child.type == "link_open" or (in_link and child.type != "link_close")
    return marked + [mark for _, mark in reversed(marks)]
