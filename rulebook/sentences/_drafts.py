"""A rule that is being written: what is understood so far, and the edits that one click can make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulebook._worded import RULE_LENGTH, WordedRule
from rulebook.rules import Rules
from rulebook.sentences._chips import Edit, Group, Names, chips_after
from rulebook.sentences._dead_ends import Finisher
from rulebook.sentences._fitting import clash, counter_in, declared_counters, nodes_of, undeclared_counters
from rulebook.sentences._hints import ANY_NAME
from rulebook.sentences._language import Fault, Language, Reading

_BEGUN = re.compile(r"""["“][^"“”]*$|[^\W\d_]+$""")  # a name with no closing quote, or a word with no space after it
_LIMIT = re.compile(r"(?:once|twice|\w+ times) (?:per|an?|each|every) \w+[,:]?\s+", re.I)
_NAME = re.compile(r"[^\W\d_]+(?: [A-Z][^\W\d_]*)*")  # a word, with any capitalised ones that follow it


@dataclass(frozen=True)
class Draft:
    text: str
    reading: Reading
    groups: Sequence[Group] = ()
    is_unfinished: bool = False  # nothing is wrong with it so far
    fixes: Sequence[Edit] = ()
    clash: Fault | None = None
    undeclared: Sequence[Edit] = ()  # each is labelled with a counter, and declares it
    too_early: Sequence[Edit] = ()  # each is labelled with a moment, and puts off an offer until then

    @property
    def is_too_long(self) -> bool:
        return len(self.text) > RULE_LENGTH

    @property
    def has_blank(self) -> bool:
        fault = self.reading.fault
        return fault is not None and ANY_NAME in self.text[fault.start : fault.end]

    @property
    def around_fault(self) -> tuple[str, str, str]:
        """What to point at, between a little of what is on each side."""
        fault = self.reading.fault
        assert fault
        before, after = self.text[: fault.start], self.text[fault.end :]
        return "…" * (len(before) > 60) + before[-60:], self.text[fault.start : fault.end][:200], after[:40]


def draft_of(
    language: Language, rule: WordedRule, rules: Rules, names: Names, on_a_foe: bool = False, opened: str = ""
) -> Draft:
    """The counters and conditions of the campaign's rules are added to `names`."""
    text, reading = rule.text, language.read(rule.text, rules, rule.sits, on_a_foe)
    if len(text) > RULE_LENGTH:
        return Draft(text, reading)
    others = [each for each in (rules.revision.rules if rules.revision else ()) if each.key != rule.key]
    finisher, names = Finisher(language, rules, rule.sits), _with_those_in(language, text, others, names)
    if (fault := reading.fault) is None:
        counters = undeclared_counters(reading, declared_counters(language, others))
        declaring = [Edit(name, f'"{name}" starts at 3 and refills each session.\n{text}') for name in counters]
        groups = chips_after(text, "", finisher, names, opened)
        later = [fix for fix in _put_off(language, text) if not language.parse(fix.text).fault]
        return Draft(text, reading, groups, clash=clash(language, rule, others), undeclared=declaring, too_early=later)

    before, pointed, after = text[: fault.start], text[fault.start : fault.end], text[fault.end :]
    begun = _BEGUN.search(text)
    if begun and pointed and begun.start() == fault.start:
        groups = chips_after(before, begun[0], finisher, names, opened)
        if groups or not begun[0].isalpha():
            return Draft(text, reading, groups, is_unfinished=True)
    fixes = [Edit(word, before + (word.capitalize() if pointed.istitle() else word) + after) for word in fault.meant]
    quoted = _in_quotes(before, pointed + after) if fault.is_unknown_word else ()
    whole = [fix for fix in fixes if not language.parse(fix.text).fault]
    fixes = whole or [fix for fix in quoted if not language.read(fix.text, rules, rule.sits, on_a_foe).fault] or fixes
    if pointed and fault.expected:  # a word that has no place, for which these could stand
        groups = chips_after(before, "", finisher, names, opened)
        return Draft(text, reading, [_followed_by(group, after) for group in groups], fixes=fixes)
    if not pointed:
        groups = chips_after(before, "", finisher, names, opened)
        if not groups and begun:  # "a" is a word, and also the start of "attacking"
            groups = chips_after(text[: begun.start()], begun[0], finisher, names, opened)
        return Draft(text, reading, [_followed_by(group, after) for group in groups], is_unfinished=not after.strip())
    waiting = (hint.text for hint in language.hints(before + pointed) if hint.text.endswith("next roll"))
    fixes = [Edit(f"…{later}", f"{before}{pointed} {later}{after}") for later in waiting]
    fixes = [fix for fix in fixes if not language.read(fix.text, rules, rule.sits, on_a_foe).fault]
    return Draft(text, reading, chips_after(text, "", finisher, names, opened), fixes=fixes)


def _put_off(language: Language, text: str) -> list[Edit]:
    """For the first offer that would be made before there are dice to judge it by."""
    for tree, said, start in language.parse(text).statements:
        if moments := language.wants_a_moment(tree):
            at = start + (limit.end() if (limit := _LIMIT.match(said)) else 0)
            rest = text[at].lower() + text[at + 1 :]
            return [Edit(each, f"{text[:at]}{each if limit else each.capitalize()}, {rest}") for each in moments]
    return []


def _in_quotes(before: str, rest: str) -> list[Edit]:
    """A name that lacks its quotes may be a counter, a cliché, a tick box or a condition."""
    if not (found := _NAME.match(rest)):
        return []
    name, after = f'"{found[0]}"', rest[found.end() :]
    phrases = [f"you are {name}", name]
    if not before.strip():
        phrases.append(f"While you are {name},")
    return [Edit(phrase.rstrip(","), before + phrase + after.lstrip(",:" * phrase.endswith(","))) for phrase in phrases]


def _followed_by(group: Group, rest: str) -> Group:
    if not rest.strip():
        return group
    return group._replace(edits=[edit._replace(text=edit.text + rest) for edit in group.edits if edit.text[-1] != "."])


def _with_those_in(language: Language, text: str, others: Sequence[WordedRule], names: Names) -> Names:
    """The rule's own earlier sentences come first."""
    words, _ = language.last_sentence(text)
    earlier = text[: words[0].start] if words else text
    nodes = list(nodes_of(language, [earlier, *(rule.text for rule in others)]))
    conditions = [getattr(node, "condition", "") for node in nodes]
    return replace(
        names,
        counters=_each_once([*map(counter_in, nodes), *names.counters]),
        conditions=_each_once([*conditions, *names.conditions]),
        parts=_each_once(names.parts),
    )


def _each_once(names: Sequence[str]) -> list[str]:
    found: dict[str, str] = {}
    for name in filter(None, names):
        found.setdefault(name.casefold(), name)
    return list(found.values())
