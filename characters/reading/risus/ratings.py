"""The ways in which a cliché's dice and tags are written."""

import re

from characters.reading.drafts import quoted
from characters.reading.lines import fold
from characters.reading.risus.draft import ClicheDraft, Written
from rulebook.limits import POOL_DICE
from rulebook.risus.sheet import DIE_SIZES

_DICE = (
    r"(?:(?P<dice>[1-9]\d{0,2}|0)(?: ?(?P<d>dice|die|d[eé]s|würfel|[dw])(?P<sides>\d{1,3})?)?"
    r"|(?=d\d)d(?P<lone>\d{1,3}))"
)
_TAG_WORDS = (
    r"(?:(?:body|mind|expert|(?:no )?quirk|physical|paladin|double[- ]?pump(?:ed)?)(?: \d{1,4})?"
    r"|place \d{1,4}|#[^\s\d,;()\[\]]++)"
)
_TAG_LIST = rf"{_TAG_WORDS}(?>(?:(?: ?[,;/&+] ?| and | ){_TAG_WORDS}){{0,30}})"

BRACKETED = re.compile(
    rf"(?P<open>[(\[{{<])(?P<twice>[(\[])? ?{_DICE}(?P<extra> ?[+/] ?\d{{1,2}}|\*{{1,2}})?"
    rf"(?:[,;]? (?P<tags>{_TAG_LIST}))? ?(?(twice)[)\]])(?P<close>[)\]}}>])",
    re.I,
)
BARE = re.compile(
    rf"(?<=[^\s,;])(?: ?[:=\t] ?| [-–—] |(?<=[a-z]{{3}})-| ?\.{{3,40}} ?| ){_DICE}"
    rf"(?=\.?$|[,;\t]|\. | ?[(\[]| (?:and|et|und|[-–—&/•·]) |: | (?-i:[A-ZÀ-Þ]))",
    re.I,
)
BARE_FIRST = re.compile(rf"(?:^|(?<=[,;] )|(?<= and )){_DICE}(?: ?[:=\t] ?| [-–—] | )(?=[^\W\d])", re.I)
TAGS = re.compile(rf" ?[(\[{{] ?({_TAG_LIST}) ?[)\]}}]", re.I)
TAGS_AT_END = re.compile(TAGS.pattern + "$", re.I)

_PAIRS = {"(": ")", "[": "]"}


def cliche_from(name: str, rating: re.Match[str]) -> ClicheDraft:
    parts = rating.groupdict()
    cliche = ClicheDraft(name, int(parts["dice"] or 1), int(parts["sides"] or parts["lone"] or 6))
    if found := TAGS_AT_END.search(name, max(1, len(name) - 100)):
        cliche.name = name[: found.start()]
        add_tags(cliche, found[1])
    if opener := parts.get("open"):
        cliche.double_pump |= opener == "["
        add_tags(cliche, parts["tags"] or "")
        if _PAIRS.get(opener) != parts["close"] or parts["twice"] or parts["extra"]:
            kind = "double-pump" if cliche.double_pump else "ordinary"
            cliche.doubt = (
                f"{quoted(f'{name} {rating[0]}')} was read as {cliche.dice} {kind} dice. "
                f"Write ({cliche.dice}) for ordinary dice or [{cliche.dice}] for double-pump."
            )
    elif not (parts["d"] or parts["lone"]):
        cliche.written = Written.AS_FIELD if rating[0].lstrip().startswith((":", "=")) else Written.BARE
    return cliche


def add_tags(cliche: ClicheDraft, text: str) -> None:
    for written in re.findall(_TAG_WORDS, text, re.I):
        words = fold(written)
        tag = words.rstrip("0123456789 ")
        number = words[len(tag) :].strip()
        if written.startswith("#"):
            cliche.tags.append(written[1:])
        elif tag == "place" and number:
            cliche.order = int(number)
        elif tag.startswith("double"):
            cliche.double_pump = True
        elif tag not in cliche.tags:
            cliche.tags.append(tag)
            cliche.order = int(number) if number else cliche.order


def are_tags(text: str) -> bool:
    return re.fullmatch(_TAG_LIST, text, re.I) is not None


def fault(cliche: ClicheDraft) -> str:
    """Why the game has no such cliché, if it hasn't."""
    if not 1 <= cliche.dice <= POOL_DICE:
        return f"A cliché has from 1 to {POOL_DICE} dice"
    return "" if cliche.sides in DIE_SIZES else f"Risus has no d{cliche.sides}"
