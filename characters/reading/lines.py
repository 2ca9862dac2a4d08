"""Lines of pasted text, with what PDFs, blogs and Markdown added taken off and remembered."""

import html
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from characters.reading.limits import check_line, check_lines
from characters.reading.verbatim import seal, seal_marked

_SPACES = [0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]
_INVISIBLE = [*range(9), *range(14, 32), 0x7F, 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
_COMPATIBLE = [*range(0xFB00, 0xFB07), *range(0xFF01, 0xFF5F)]
_PLAIN: dict[int, str] = {
    **dict.fromkeys(_SPACES, " "),
    **dict.fromkeys(_INVISIBLE, ""),
    **dict.fromkeys([0x0B, 0x0C, 0x0D, 0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in _COMPATIBLE},
    0x2010: "-",
    0x2011: "-",
}
_MOJIBAKE = re.compile("Ã[\xa0-\xbf‰]|â€[™œ“”¢¦\u02dc]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_BREAK_TAG = re.compile(r"<br ?/?>|</(?:p|li|div|h[1-6])>", re.I)
_BOLD_TAG = re.compile(r"</?(?:b|strong)>|\[/?b\]|'''", re.I)
_OTHER_TAG = re.compile(r"</?(?:i|em|u|p|ul|ol|li|div|h[1-6])>|\[/?(?:i|u|list|\*)\]", re.I)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{2,5}|#x[0-9a-fA-F]{2,4});")
_LINK = re.compile(r"!?\[([^\[\]]*+)\]\((https?://[^\s()\[\]]++)\)")
_RULE = re.compile(r"(?>(?:[-=_*~—–─] ?){3,})|```\w*+")
_TABLE_RULE = re.compile(r"\|[-:| ]++")
_HEADING = re.compile(r"#{1,6}(?![#\d]) ?|={2,6} ?")
_BULLET = re.compile(r"(?:[-*+–—·o] |[•◦▪▫●○■‣\u2043►▸→✦★\uf0b7\uf0a7] ?|[-*](?=[^\W\d][^*]*+$)|\d{1,3}[.)] )")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}+)(?![\s/])([^*]++)\1(?!/[\d-])|(?<!\w)(_{1,3}+)(?!\s)([^_]++)\3(?!\w)|`([^`]++)`"
)
_LEADING_BOLD = re.compile(r"\*\*\*?([^*]++)\*\*|__([^_]++)__")
_ESCAPED = re.compile(r"\\([\[\]()*_#.+|-])")


@dataclass(slots=True)
class Line:
    text: str
    after_blank: bool = False
    heading: int = 0
    """The level of a Markdown heading, or 0."""
    bullet: bool = False
    bold: str = ""
    """The bold words that the line starts with."""
    column: str = ""
    """The header over it, if it was a cell of a table."""
    links: tuple[str, ...] = ()
    indent: int = 0


def normalise(text: str) -> str:
    text = _MOJIBAKE.sub(lambda found: found[0].encode("cp1252").decode(), _COLOUR.sub("", seal_marked(text)))
    return unicodedata.normalize("NFC", _break_mark_runs(text.replace("\r\n", "\n").translate(_PLAIN)))


def _break_mark_runs(text: str) -> str:
    # Normalising sorts each run of combining marks in quadratic time. A joiner ends a run unseen.
    if text.isascii():
        return text
    marks = "".join(char for char in set(text) if unicodedata.category(char).startswith("M"))
    return re.sub(f"[{marks}]{{30}}", "\\g<0>\u034f", text) if marks else text


def fold(text: str) -> str:
    """A label without its case, accents or punctuation, to look it up by."""
    return _folded(text[:80])


@lru_cache(maxsize=1_024)
def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("(s)", "s"))
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def tidy(text: str) -> str:
    """One space between words. A tab survives, since it may separate two things."""
    return "\t".join(filter(None, (" ".join(part.split()) for part in text.split("\t"))))


def items(text: str) -> list[str]:
    """The items of a list, split at the commas and semicolons that aren't in brackets."""
    found = re.findall(r"(?>(?:[^,;\t()\[]++|\([^()]*+\)|\[[^\[\]]*+\]|[()\[])+)", text)
    # The point of a calibre stays: .38 Special.
    return [re.sub(r"^(?>(?:\.(?!\d)| )+)", "", item.rstrip(". ")) for item in found if item.strip(". ")]


def without_emphasis(text: str) -> str:
    for _ in range(2):  # Italics inside bold.
        text = _EMPHASIS.sub(lambda found: found[2] or found[4] or found[5], text)
    return text


def prose_lines(raw_lines: Iterable[str]) -> list[Line]:
    lines: list[Line] = []
    after_blank = True
    for raw in raw_lines:
        if not raw:
            after_blank = True
            continue
        for part in _BREAK_TAG.split(raw):
            check_line(part)
            text = tidy(tidy(part).lstrip("> \t"))
            if "-" in text and _TABLE_RULE.fullmatch(text):
                continue
            if not text or _RULE.fullmatch(text):
                if text[:1] in ("=", "-") and not after_blank and lines[-1].after_blank:
                    lines[-1].heading = 1 if text[0] == "=" else 2
                after_blank = after_blank or part is raw
            elif (line := _line(text, after_blank)).text or line.links:
                line.indent = len(part) - len(part.lstrip())
                lines.append(line)
                check_lines(len(lines))
                after_blank = False
    return lines


def _line(text: str, after_blank: bool) -> Line:
    line = Line("", after_blank, links=tuple(found[2] for found in _LINK.finditer(text)))
    text = _OTHER_TAG.sub("", _BOLD_TAG.sub("**", _LINK.sub(r"\1", text)))
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    if found := _HEADING.match(text):
        line.heading, line.after_blank = len(found[0].strip()), True
        text = text[found.end() :].rstrip("#= ")
    if found := _BULLET.match(text.replace("\t", " ")):
        line.bullet, text = True, text[found.end() :]
    if found := _LEADING_BOLD.match(text):
        line.bold = tidy(found[1] or found[2])
    text = _ESCAPED.sub(lambda found: seal(found[1]) if found[1] in "*_" else found[1], text)
    line.text = tidy(re.sub(r"(?<![\d*])\*\*", "", without_emphasis(text)).strip("|").replace("|", "\t"))
    return line
