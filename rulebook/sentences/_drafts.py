"""A rule that is being written: what is understood so far, and the edits that one click can make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulebook._worded import WordedRule
from rulebook.rules import Rules
from rulebook.sentences._fitting import clash, declared_counters, undeclared_counters
from rulebook.sentences._language import Fault, Language, Reading


class Edit(NamedTuple):
    label: str
    text: str  # the whole rule, once it is made


class Group(NamedTuple):
    heading: str
    edits: Sequence[Edit]


@dataclass(frozen=True)
class Draft:
    text: str
    reading: Reading
    is_unfinished: bool = False  # nothing is wrong with it so far
    clash: Fault | None = None
    fixes: Sequence[Edit] = ()
    undeclared: Sequence[Edit] = ()  # each is labelled with a counter, and declares it
    groups: Sequence[Group] = ()

    @property
    def around_fault(self) -> tuple[str, str, str]:
        fault = self.reading.fault
        assert fault
        return self.text[: fault.start][-60:], self.text[fault.start : fault.end], self.text[fault.end :][:40]


def draft_of(language: Language, rule: WordedRule, rules: Rules, on_a_foe: bool = False) -> Draft:
    text, others = (
        rule.text,
        [each for each in (rules.revision.rules if rules.revision else ()) if each.key != rule.key],
    )
    reading = language.read(text, rules, rule.sits, on_a_foe)
    fault = reading.fault
    groups: dict[str, list[Edit]] = {}
    for hint in language.hints(text):
        groups.setdefault(hint.heading, []).append(Edit(hint.text, f"{text.rstrip()} {hint.text}".strip()))
    counters = undeclared_counters(reading, declared_counters(language, others))
    return Draft(
        text,
        reading,
        bool(fault and fault.start == fault.end),
        clash(language, rule, others),
        [Edit(word, text[: fault.start] + word + text[fault.end :]) for word in fault.meant] if fault else (),
        [Edit(name, f'"{name}" starts at 3 and refills each session.\n{text}') for name in counters],
        [Group(*group) for group in groups.items()],
    )
