"""Risus's language: its words, and what makes no sense in it or under a campaign's switches."""

from rulebook._worded import Sits
from rulebook.risus._sentences import dice_words, words
from rulebook.risus._sentences.dice_words import AddToTotal, Double, Help, RerollAll, Resize, RollAgain, Score, Targets
from rulebook.risus._sentences.words import Deal, FallsOn, HarmChange, Margin, Pumped, TheDamage, TheirTotal, Total
from rulebook.risus.house_rules.best_of_set import BestOfSet
from rulebook.risus.house_rules.matching.rule import MatchingDice
from rulebook.risus.house_rules.pumps import Pumps
from rulebook.rules import Rules
from rulebook.sentences._grammar import Senseless
from rulebook.sentences._language import Language
from rulebook.sentences._moments import FAILS, PASSES, TAKES_DAMAGE
from rulebook.sentences._tree import BEFORE_DICE, Clause, Declaration, Kind, Need, Node, Sentence, Who, needs

_SCORING: tuple[type[Node], ...] = (Score, Help, Targets)
_OF_TOTALS = (AddToTotal, Double, RollAgain, Total, TheirTotal, Margin)


class RisusLanguage(Language):
    detours = (
        (
            r"(roll(s|ed)? )?(doubles|triples|a pair)\b",
            "A rule can’t look for dice that match. It can test a face: “if any die shows 6”.",
        ),
        (
            r"roll(s|ed)? (an?|any|all|only) (\d|one|six)",
            "To test the faces, say “if any die shows 6” or “if every die shows 6”.",
        ),
        (
            r"roll(s|ed)? (over |under |more |less |at least )?(than )?\d+\b(?! di)",
            "Say “if your total is 12 or more”.",
        ),
        (r"(defeat|kill|slay|knock)s?\b", "Say “when an enemy goes down”, which is so whoever beat them."),
        (r"(foe|monster|villain)s? (go|is|are|fall|die)", "Say “an enemy”, or “you” in a rule for the foes."),
        (r"ties?\b", "For a tie, say “when you tie”."),
    )

    def check(self, tree: Sentence | Declaration) -> None:
        if not isinstance(tree, Sentence):
            return
        occasion = tree.moment and tree.moment.occasion
        is_plain = tree.kind is Kind.STANDING and not needs(tree.test) & ~(BEFORE_DICE ^ Need.LUCK)
        if _has(tree, _SCORING) and not (is_plain and all(clause.who is Who.YOU for clause in tree.clauses)):
            raise Senseless("Scoring is the same for the whole table, so it takes no moment, cost or subject.")
        now = [clause.effect for clause in tree.clauses if clause.is_for_this_roll]
        if occasion in (PASSES, FAILS) and (tree.find(TheDamage) or any(isinstance(e, HarmChange) for e in now)):
            raise Senseless("A check deals no damage to change. For harm of its own, say “take 1 damage”.")
        if occasion is TAKES_DAMAGE and any(isinstance(c.effect, Deal) and not c.duration for c in tree.find(Clause)):
            raise Senseless("To strike back, say “the opponent takes 1 damage”.")
        if any(isinstance(clause.effect, FallsOn) and clause.who is Who.OPPONENT for clause in tree.clauses):
            raise Senseless("Where damage falls is a rule of whoever takes it.")

    def wants_a_moment(self, tree: Sentence | Declaration) -> tuple[str, ...]:
        is_blind = isinstance(tree, Sentence) and tree.kind is Kind.CHIP and not needs(tree.test) & ~BEFORE_DICE
        return ("when you lose", "when you fail a check") if is_blind and tree.find(RerollAll) else ()

    def objection(self, tree: Sentence | Declaration, rules: Rules, sits: Sits) -> str:
        if _has(tree, _SCORING):
            if sits is Sits.GIVEN:
                return "Scoring is a rule for the table, and can’t be one character’s or one fight’s."
            for other in (MatchingDice.switch, BestOfSet.switch):
                if other.is_on(rules):
                    return f"This doesn’t combine with {other.name}: each is its own way to score."
        if MatchingDice.switch.is_on(rules):
            if _has(tree, _OF_TOTALS):
                return "This needs totals, and with Matching dice nothing is added up."
            if tree.find(Resize):
                return "Matching dice works only with six-sided dice."
        if tree.find(Pumped) and not Pumps.switch.is_on(rules):
            return "Nobody can pump while Pumps is off."
        return ""

    def may_clash(self, tree: Sentence | Declaration) -> bool:
        return _has(tree, _SCORING)

    def clash(self, tree: Sentence | Declaration, other: Sentence | Declaration) -> str:
        for kind, what in zip(_SCORING, ("how dice are scored", "what helpers add", "the targets"), strict=True):
            if tree.find(kind) and other.find(kind) and tree != other and not (needs(tree) or needs(other)):
                return f"Another sentence already sets {what}."
        return ""


def _has(tree: Node, kinds: tuple[type[Node], ...]) -> bool:
    return any(isinstance(node, kinds) for node in tree.walk())


LANGUAGE = RisusLanguage(dice_words.WORDS, words.WORDS)
