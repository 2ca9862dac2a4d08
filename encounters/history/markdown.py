"""A recap as Markdown, in which nothing that anyone typed is markup, a link or a mention."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from campaigns._isolating import isolated, reads_right_to_left, tamed
from encounters.history.recap import Passage, Style

CHAT_LIMIT = 2_000  # Discord's, for one message
LONGEST_LINE = 900  # so that a line still fits in a message when escaping doubles it
_FRAMES = {
    Style.TITLE: "# {}",
    Style.DATELINE: "*{}*",
    Style.HEADING: "## {}",
    Style.TEXT: "{}",
    Style.QUOTE: "> {}",
    Style.POINT: "- {}",
}
_MARKUP = re.compile(r"[\\`*_~|<>\[\]#&$]|^[-+=]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_IN_A_LINK = re.compile(r"\.(?=[^\s.\d]\S*/)")  # Discord makes an invite of a bare discord.gg/name
_ZERO_WIDTH_SPACE = "\u200b"


def escaped(line: str) -> str:
    """Chats find mentions even after a backslash, so each @ is parted from what follows it."""
    line = _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    return _IN_A_LINK.sub("." + _ZERO_WIDTH_SPACE, line).replace("@", "@" + _ZERO_WIDTH_SPACE)


def as_markdown(passages: Iterable[Passage]) -> str:
    return "".join(_pieces(passages)).strip() + "\n"


def in_parts(passages: Iterable[Passage]) -> list[str]:
    """Each under the limit of a chat message, and cut between lines."""
    parts = [""]
    for piece in _pieces(passages):
        if _chat_length(parts[-1] + piece) >= CHAT_LIMIT:
            parts.append("")
        parts[-1] += piece
    return [part.strip() for part in parts]


def _pieces(passages: Iterable[Passage]) -> Iterator[str]:
    """Each line, after the break that comes before it."""
    previous = None
    for passage in passages:
        for paragraph in passage.text.splitlines():
            text = " ".join(paragraph.split())
            text = tamed(text) if passage.style is Style.QUOTE and reads_right_to_left(text) else isolated(text)
            for line in textwrap.wrap(text, LONGEST_LINE, break_on_hyphens=False):
                gap = "\n" if previous is passage.style is Style.POINT else "\n\n"
                yield gap + _FRAMES[passage.style].format(escaped(line))
                previous = passage.style


def _chat_length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2
