"""A set of rules as plain text, to post or to paste into another campaign.

    Exploding sixes (everyone): 6s explode.

    Tough (heroes, off): "Grit" starts at 2.
      Spend 1 "Grit" to get +1 die.

The brackets may be left out, and so may the name.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import shorten

from rulebook import limits
from rulebook._worded import MOST_RULES, RULE_LENGTH, Sits, WordedRule
from rulebook.refusal import Refusal

LONGEST_SET = MOST_RULES * (RULE_LENGTH + 2 * limits.NAME_LENGTH)
_MADE_UP_NAME = 40

_SAID = {Sits.EVERYONE: "everyone", Sits.HEROES: "heroes", Sits.FOES: "foes", Sits.GIVEN: "ability"}
_SITS = {word: sits for sits, word in _SAID.items()} | {"all": Sits.EVERYONE, "table": Sits.EVERYONE}
_TAG = rf"(?:for )?(?:{'|'.join(_SITS)}|off|on)(?: only)?"
_TAGS = rf"[(\[] ?(?P<tags>{_TAG}(?:[,;] ?{_TAG})?) ?[)\]]"
_NAME = rf"(?P<name>.{{0,{limits.NAME_LENGTH}}}?)"
_DASH = r" [-–—] "
_TAGGED = re.compile(rf"{_NAME} ?{_TAGS}(?: ?:|{_DASH}|$)(?P<text>.*)", re.IGNORECASE)
_NAMED = re.compile(rf"(?P<name>[^\"“”:]{{1,{limits.NAME_LENGTH}}}?)(?::|{_DASH}(?=\D|\d+s))(?P<text>.*)")
_TITLE = re.compile(rf"(?:#+ |\*\*|\[b\]){_NAME}:?(?:\*\*|\[/b\]|$):?(?P<text>.*)", re.IGNORECASE)
# A colon may also stand for a sentence's comma.
_OPENING = re.compile(
    r"(when(ever)?|after|if|while|unless|each time|every time|at the|spend|pay|(once|twice|\w+ times) (per|a|each))\b",
    re.IGNORECASE,
)
_MARGIN = re.compile(r"(?:> ?)*(?P<indent>\s*)(?:(?:[*•]|-(?! \d+ )|\d{1,3}[.)])[ \t]+)?")  # "- 1 die" has no bullet
_FORUM_TAG = re.compile(r"\[/?(?:code|quote|list|\*)\]|[\ufeff\u200b]", re.IGNORECASE)
_BOLD = re.compile(r"^#+ |\*\*|\[/?b\]", re.IGNORECASE)
_DIVIDER = re.compile(r"```\w*|[-=_*~ ]*")


@dataclass
class _Draft:
    name: str = ""
    tags: str = ""
    lines: list[str] = field(default_factory=list)
    indent: int = 0
    is_block: bool = False  # it runs on to the next blank line or name

    def rule(self, key: str) -> WordedRule:
        text, words = "\n".join(self.lines), re.findall(r"\w+", self.tags.casefold())
        name = self.name or shorten(text.rstrip("."), _MADE_UP_NAME, placeholder="…")
        if len(text) > RULE_LENGTH:
            raise Refusal(f"“{name}” is too long: a rule holds at most {RULE_LENGTH:,} characters.", "text")
        sits = next((_SITS[word] for word in words if word in _SITS), Sits.EVERYONE)
        return WordedRule(key, name, text, sits, "off" not in words)


def as_text(rules: Iterable[WordedRule]) -> str:
    return "\n\n".join(map(_written, rules))


def from_text(text: str, new_key: Callable[[], str]) -> list[WordedRule]:
    """Text that doesn't read is kept, for the editor to point at. Raises Refusal past the limits."""
    if len(text) > LONGEST_SET:
        raise Refusal("That is too much text for a set of rules.", "text")
    rules: list[WordedRule] = []
    for draft in _drafts(text):
        if len(rules) == MOST_RULES:
            raise Refusal(f"A campaign holds at most {MOST_RULES} rules.", "text")
        rules.append(draft.rule(new_key()))
    return rules


def _written(rule: WordedRule) -> str:
    lines = filter(None, map(str.strip, rule.text.splitlines()))
    # A space that doesn't break keeps the "1." of a name from passing for a bullet.
    name = re.sub(r"^([-*•>#]+|\d+[.)]) ", "\\1\xa0", " ".join(rule.name.split()))
    heading = f"{name} ({_SAID[rule.sits]}{'' if rule.is_on else ', off'}): "
    return (heading + "\n  ".join(lines)).strip()


def _drafts(text: str) -> Iterator[_Draft]:
    """A name with no text and no brackets, such as the title of a post, is passed over."""
    draft, is_open = _Draft(), False
    for raw in _FORUM_TAG.sub("", text).splitlines():
        margin = _MARGIN.match(raw)
        assert margin is not None
        line, indent = raw[margin.end() :].strip().replace("\xa0", " "), len(margin["indent"].expandtabs())
        if _DIVIDER.fullmatch(line):
            is_open = is_open and not draft.lines
            continue
        new = _heading(line)
        is_under = indent > draft.indent and bool(draft.lines) and not (new and new.tags)
        is_wrapped = bool(draft.lines) and line[0].islower() and draft.lines[-1].endswith((",", " and", " to"))
        if is_open and (is_under or (not new and (draft.is_block or is_wrapped))):
            draft.lines.append(line)
            continue
        if draft.lines or draft.tags:
            yield draft
        draft, is_open = new or _Draft(lines=[line]), True
        draft.indent = indent
    if draft.lines or draft.tags:
        yield draft


def _heading(line: str) -> _Draft | None:
    plain = _BOLD.sub("", line)
    found = _TAGGED.fullmatch(plain if _BOLD.match(line) else line) or _TITLE.fullmatch(line)
    if not (found := found or (None if _OPENING.match(plain) else _NAMED.fullmatch(plain))):
        return None
    text, tags = found["text"].strip(), found.groupdict().get("tags", "")
    return _Draft(found["name"].strip(), tags, [text] if text else [], is_block=bool(tags) or not text)
