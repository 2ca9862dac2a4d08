"""Telling a line of clichés from prose that happens to have a number in brackets."""

import re

_RATED = re.compile(r"([^()\[\]]*+)[(\[]\d\d?(?:d\d{0,2})?[)\]](?: ?\([^()]*\))?", re.I)
_AFTER_A_NAME = re.compile(r": | [–—-] |—")
_SENTENCE_END = r"(?-i:\b[a-z]{2,})[.!?] "
_NOT_A_NAME = re.compile(rf"{_SENTENCE_END}|\b(?:check|roll)$", re.I)
_NOT_A_CLICHE = re.compile(rf"{_SENTENCE_END}|\b(?:check|roll|target|difficulty|page|room|area|see)$", re.I)
_MOST_WORDS = 9  # in a name, a cliché, or a remark after the last
_MOST_WORDS_ALONE = 4  # in a cliché with no name or other cliché beside it


def is_stat_line(line: str) -> bool:
    *name, listing = _AFTER_A_NAME.split(line, maxsplit=1)
    cliches, at = [], 0
    while found := _RATED.match(listing, at):
        cliches.append(found[1].strip(",;.•* ").removeprefix("and "))
        at = found.end()
    if not cliches or not all(cliches) or any(map(_NOT_A_CLICHE.search, cliches)):
        return False
    remark = listing[at:].strip(".* ")
    if name:
        is_whole = not remark or listing[at] in ".;,"
        return is_whole and not _NOT_A_NAME.search(name[0]) and _within(_MOST_WORDS, *name, *cliches, remark)
    most = _MOST_WORDS if len(cliches) > 1 else _MOST_WORDS_ALONE
    is_a_sentence = len(cliches) == 1 and listing.endswith(".")
    return not (remark or is_a_sentence or cliches[0][0].islower()) and _within(most, *cliches)


def _within(most: int, *phrases: str) -> bool:
    return all(len(phrase.split()) <= most for phrase in phrases)
