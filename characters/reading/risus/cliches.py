"""Read a list of clichés from one line, however it is punctuated."""

import re
from dataclasses import dataclass, field

from characters.reading.blocks import is_titled, opens_sentence
from characters.reading.drafts import quoted
from characters.reading.risus.draft import ClicheDraft
from characters.reading.risus.ratings import BARE, BARE_FIRST, BRACKETED, TAGS, add_tags, cliche_from

_AND = r"(?:and|et|und|&)"
SEPARATOR = re.compile(rf" ?[,;./•·+\t][ ,;\t]*+(?:{_AND} )?| ?{_AND}(?: |$)")
_GLOSS_MARK = re.compile(r" ?[-–—:=]++ ?")
_BRACKETED_GLOSS = re.compile(r" ?(?:\(((?>(?:[^()]|\([^()]*+\))*))\)|\[([^\[\]]*+)\])")
_HEAD_END = re.compile(r": |:(?=[^\W\d])|\t| (?:--|[-–—]) |—|; ?|,(?=[^\W\d])")
_SENTENCE_END = re.compile(r"(?<=[a-zà-ÿ]{3})(?<!Mrs)(?<!Prof)(?<!Capt)(?<!Sgt)[.!?] (?=[A-ZÀ-Þ])")
_NUMBERED = re.compile(r"\b(?:level|rank|class|type|mark|no\.|number|grade|sector|area) \d| (?:\d\d|[7-9]) \w", re.I)
_GLOSS_END = re.compile(r"(?<=[a-zà-ÿ)]{3})\. |; |\t")
_IS_A = re.compile(r"(?<! who)(?<! that)(?<! which) (?:is|are) an? (?=[A-Z])")
_CONTINUES = re.compile(r"(?:that|which|when\w*|where\w*|if|to|in|on|at|as|from|but|he|she|it|they) ")
_BRACKET = re.compile(r"[()\[\]]")
_ONLY_WORDS = re.compile(r" [^\W\d][\w '’-]*+")
_LONGEST_GLOSS = 200
_TRIM = " \t,;:=–—-"
_LARGEST_BARE = 12


@dataclass(slots=True)
class Listing:
    cliches: list[ClicheDraft] = field(default_factory=list)
    head: str = ""
    """What comes before a colon or dash: most often the character's name."""
    joint: str = ""
    """That colon or dash."""
    lead: str = ""
    """Sentences before the first cliché."""
    rest: str = ""
    """Text that belongs to no cliché."""
    bare: bool = False


def read_listing(text: str, *, sure: bool = False) -> Listing | None:
    """The clichés on a line. Unless we are `sure` that it lists some, prose is left alone."""
    if ratings := _bracketed(text):
        if ratings[0].start() == 0:
            return _ratings_first(text, ratings)
        listing = _ratings_last(text, ratings)
        _split_bare_neighbours(listing)
        return listing if listing.cliches and (sure or not _is_prose(listing, text)) else None
    return _bare_listing(text, sure)


def _bracketed(text: str) -> list[re.Match[str]]:
    """Of two ratings in a row, the first is part of the name: Apollo (13) (3)."""
    found = list(BRACKETED.finditer(text))
    return [a for a, b in zip(found, [*found[1:], None], strict=False) if not b or b.start() > a.end() + 1]


def _bare_listing(text: str, sure: bool) -> Listing | None:
    ratings = list(BARE.finditer(text))
    first = list(BARE_FIRST.finditer(text))
    if first and first[0].start() == 0 and not (ratings and ratings[-1].end() == len(text)):
        listing, ratings = _ratings_first(text, first), first
    elif ratings := _without_numbers_in_names(text, ratings):
        listing = _ratings_last(text, ratings)
    else:
        return None
    if not listing or not listing.cliches:
        return None
    listing.bare = not all(rating["d"] or rating["lone"] for rating in ratings)
    return listing if sure or not (_is_prose(listing, text) or _is_unlikely_bare(listing, text)) else None


def _without_numbers_in_names(text: str, ratings: list[re.Match[str]]) -> list[re.Match[str]]:
    """A number followed by a word is a rating only in a list with no punctuation: Smith 4 Cook 2."""
    closed = [r for r in ratings if r["d"] or not re.match(r" (?!and |et |und )\w", text[r.end() : r.end() + 6])]
    unpunctuated = len(closed) == 1 and closed[0] is ratings[-1] and not _NUMBERED.search(text)
    return ratings if unpunctuated else closed


def _is_unlikely_bare(listing: Listing, text: str) -> bool:
    if not listing.bare:
        return False
    if listing.lead or (len(listing.cliches) == 1 and text.endswith(".") and not is_titled(text)):
        return True
    return any(c.dice > _LARGEST_BARE or len(c.name.split()) > 10 for c in listing.cliches)


def _is_prose(listing: Listing, text: str) -> bool:
    """Whether it is a sentence that happens to hold a rating."""
    first, ends_sentence = listing.cliches[0], text[-1] in ".!?"
    if is_titled(first.name) or (len(listing.cliches) > 1 and not first.gloss and not listing.bare):
        return False
    if opens_sentence(first.name):
        return ends_sentence or bool(first.gloss) or listing.bare
    runs_on = first.gloss[:1].islower() and text.endswith((f") {first.gloss}", f"] {first.gloss}"))
    return runs_on and ends_sentence and (". " in first.gloss or bool(_CONTINUES.match(first.gloss)))


def _ratings_first(text: str, ratings: list[re.Match[str]]) -> Listing | None:
    listing = Listing()
    for rating, end in zip(ratings, [*(r.start() for r in ratings[1:]), len(text)], strict=True):
        words = re.sub(rf" {_AND}$", "", text[rating.end() : end].strip(_TRIM + "./")).rstrip(_TRIM)
        name, *gloss = re.split(r": | [-–—] ", words, maxsplit=1)
        if not name:
            return None
        listing.cliches.append(cliche_from(name, rating))
        listing.cliches[-1].gloss = "".join(gloss)
    return listing


def _ratings_last(text: str, ratings: list[re.Match[str]]) -> Listing:
    listing = Listing()
    opening = _take_opening(listing, text[: ratings[0].start()])
    if not any(char.isalnum() for char in opening):
        return listing
    listing.cliches.append(cliche_from(opening, ratings[0]))
    start = ratings[0].end()
    is_punctuated = any(text.startswith((",", ";"), rating.end()) for rating in ratings[:-1])
    for rating in ratings[1:]:
        last = listing.cliches[-1]
        between = _take_tags(last, text[start : rating.start()])
        gloss, name = _gloss_and_name(between, listing.cliches[0].name)
        if name is None and is_punctuated and _ONLY_WORDS.fullmatch(between):
            name = between.strip()
        if name is None and len(between) > _LONGEST_GLOSS:
            break
        if name is None:  # This rating is part of a remark, and the list may go on after it.
            continue
        last.gloss = gloss
        if is_punctuated and text[start : rating.start()].strip(" ") == name:
            last.doubt = last.doubt or f"{quoted(last.name)} and {quoted(name)} were read as two clichés, not as one."
        listing.cliches.append(cliche_from(name, rating))
        start = rating.end()
    _take_ending(listing, text[start:])
    return listing


def _take_opening(listing: Listing, text: str) -> str:
    """Take the head and the lead off the text before the first rating. What is left is a name."""
    text = text.strip(_TRIM)
    if (opener := _unclosed_bracket(text)) > 0:
        listing.head, listing.joint, text = text[:opener].strip(_TRIM), " (", text[opener + 1 :]
    elif (found := _HEAD_END.search(text) or _IS_A.search(text)) and _unclosed_bracket(text[: found.start()]) < 0:
        listing.head, listing.joint, text = text[: found.start()].strip(), found[0], text[found.end() :]
    ends = [found.end() for found in _SENTENCE_END.finditer(text)] + [text.rfind("\t") + 1]
    listing.lead = text[: max(ends)].strip()
    return text[max(ends) :].strip(_TRIM)


def _unclosed_bracket(text: str) -> int:
    opened = []
    for found in _BRACKET.finditer(text):
        if found[0] in "([":
            opened.append(found.start())
        elif opened:
            opened.pop()
    return opened[0] if opened else -1


def _take_tags(cliche: ClicheDraft, text: str) -> str:
    at = 0
    while found := TAGS.match(text, at):
        add_tags(cliche, found[1])
        at = found.end()
    return text[at:]


def _gloss_and_name(text: str, first_name: str) -> tuple[str, str | None]:
    """Split what lies between two ratings. With no name, the second rating is part of a gloss."""
    gloss = ""
    if found := _BRACKETED_GLOSS.match(text):
        gloss, text = found[1] or found[2] or "", text[found.end() :]
    if found := SEPARATOR.match(text):
        return gloss, text[found.end() :].strip(_TRIM) or None
    mark = _GLOSS_MARK.match(text)
    text = (text[mark.end() :] if mark else text).strip(_TRIM)
    in_lower_case = text[:1].islower() and not first_name[0].islower()
    if text[:1] in ("(", "[", ")", "]", ""):
        return gloss, None
    if mark or in_lower_case:
        cut = max((found.start() for found in _GLOSS_END.finditer(text)), default=-1)
        cut = cut if cut >= 0 else text.rfind(", ")
        if cut >= 0:
            gloss, text = f"{gloss} {text[:cut]}".strip(), re.sub(f"^{_AND} ", "", text[cut + 1 :].strip())
        if text[:1].islower() and not first_name[0].islower():
            return gloss, None
    return gloss, text or None


def _take_ending(listing: Listing, text: str) -> None:
    last = listing.cliches[-1]
    text = _take_tags(last, text)
    if listing.joint == " (":
        text = re.sub(r"^ ?[)\]]", "", text)
    separator = SEPARATOR.match(text)
    text = text[separator.end() :] if separator else text
    is_unmarked = not separator and re.match(r" [^\W_]", text)
    whole = _BRACKETED_GLOSS.fullmatch(text.rstrip(".,; "))
    text = (whole[1] or whole[2] or "") if whole else text.strip(_TRIM)
    if separator and (len(listing.cliches) > 1 or not text[:1].islower()):
        listing.rest = text
    else:
        last.gloss = text
        if is_unmarked and (not text[0].islower() or re.search(r" \d\d?d?\b", text)):
            last.doubt = last.doubt or f"{quoted(text)} was read as a remark on a cliché, not as part of another."


def _split_bare_neighbours(listing: Listing) -> None:
    """A list may mix its styles: Raider 4, Witch [3], Cook 2."""
    cliches = []
    for cliche in listing.cliches:
        before, _, name = cliche.name.rpartition(", ")
        bare = _bare_listing(before, sure=False) if before[-1:].isdigit() or before[-1:] == "]" else None
        if bare and not bare.head and all(other.dice <= 6 for other in bare.cliches):
            bare.cliches[-1].doubt = f"{quoted(before)} was read as a cliché and its dice, apart from {quoted(name)}."
            cliches += bare.cliches
            cliche.name = name
        cliches.append(cliche)
    bare = _bare_listing(listing.rest, sure=False) if listing.rest[:1].isupper() else None
    if bare and not bare.head:
        cliches, listing.rest = cliches + bare.cliches, bare.rest
    listing.cliches = cliches
