"""How a rule fits with a campaign's switches and its other rules."""

from collections.abc import Iterable, Iterator

from rulebook._worded import Sits, WordedRule
from rulebook.rules import Rules
from rulebook.sentences._amounts import Count
from rulebook.sentences._events import Counter
from rulebook.sentences._language import Fault, Language, Reading
from rulebook.sentences._tree import Node


def reading_of(language: Language, rule: WordedRule, rules: Rules) -> Reading:
    """As it is played. Only an ability can be on a foe's sheet."""
    return language.read(rule.text, rules, rule.sits, on_a_foe=rule.sits is Sits.GIVEN)


def clash(language: Language, rule: WordedRule, others: Iterable[WordedRule]) -> Fault | None:
    """With any that is on. One that a switch holds back counts, since the switch may go."""
    statements = [each for each in language.parse(rule.text).statements if language.may_clash(each.tree)]
    for other in others if statements else ():
        for theirs in language.parse(other.text).statements if other.is_on and other.key != rule.key else ():
            for tree, text, start in statements:
                if reason := language.clash(tree, theirs.tree):
                    return Fault(f"This can’t be on together with “{other.name}”. {reason}", start, start + len(text))
    return None


def stopped_by(language: Language, old: Rules, new: Rules) -> Iterator[tuple[WordedRule, Fault]]:
    """The rules in force that would make no sense under the new switches."""
    for rule in old.revision.rules if old.revision else ():
        is_in_force = rule.is_on and not reading_of(language, rule, old).fault
        if is_in_force and (fault := reading_of(language, rule, new).fault):
            yield rule, fault


def nodes_of(language: Language, texts: Iterable[str]) -> Iterator[Node]:
    return (node for text in texts for each in language.parse(text).statements for node in each.tree.walk())


def declared_counters(language: Language, rules: Iterable[WordedRule]) -> set[str]:
    """By those that are on, in lower case."""
    statements = (each for rule in rules if rule.is_on for each in language.parse(rule.text).statements)
    return {each.tree.name.casefold() for each in statements if isinstance(each.tree, Counter)}


def undeclared_counters(reading: Reading, declared: set[str]) -> list[str]:
    """Those that it uses, and that neither it nor another rule starts."""
    nodes = [node for each in reading.statements for node in each.tree.walk()]
    known = declared | {node.name.casefold() for node in nodes if isinstance(node, Counter)}
    used = {name.casefold(): name for name in map(counter_in, reversed(nodes)) if name}
    return sorted(name for folded, name in used.items() if folded not in known)


def counter_in(node: Node) -> str:
    return node.name if isinstance(node, Count | Counter) else getattr(node, "counter", "")
