"""Other ways to say what the words say already, as schticks are written. They are read, and never suggested."""

from functools import partial

from rulebook._effects import Until
from rulebook.feng_shui._circumstances import RollKind
from rulebook.feng_shui._sentences.costs import ShotCost
from rulebook.feng_shui._sentences.effects import Heal, Reroll, ShiftFortune, WoundChange, WoundScale
from rulebook.feng_shui._sentences.moments import FORTUNE, HITS, IS_HIT, IS_MISSED, MISSES, WOUNDS
from rulebook.feng_shui._sentences.number_words import Named, Number, Step, change_of
from rulebook.feng_shui._sentences.roll_words import ON_DODGES, Against, AgainstAttacks, Making, OnRolls
from rulebook.sentences._amounts import positive
from rulebook.sentences._grammar import Words
from rulebook.sentences._moments import FIGHT_STARTS, GOES_DOWN, ROUND_STARTS
from rulebook.sentences._predicates import Compare, OnAttacks
from rulebook.sentences._shape import Act, Price
from rulebook.sentences._tree import Duration, Moment, Who

WORDS = Words()

_ATTACK, _DAMAGE, _IMPAIRMENT = Named(Number.ATTACK), Named(Number.DAMAGE), Named(Number.IMPAIRMENT)
_NEXT_ATTACK = Duration(Until.NEXT_ATTACK)

# Moments

for _adjective, _verb, _own, _theirs in (("successful", "hit", HITS, IS_HIT), ("failed", "miss", MISSES, IS_MISSED)):
    _opening = f"(after|on|after making) a {_adjective}"
    WORDS.fixed("when", Moment(_own), f"~{_opening} attack", f"(on a|if you|if the foe|if this foe) {_verb}")
    WORDS.add("when", lambda way, own=_own: Moment(own, scopes=(Making(way),)), f"~{_opening} {{way}} attack")
    WORDS.add("moment", lambda kinds, own=_own: Moment(own, scopes=(Against(kinds),)), f"~you {_verb} a {{kinds}}")
    WORDS.fixed("moment", Moment(_theirs), f"~an (enemy|attack) {_verb} you")
WORDS.fixed("moment", Moment(IS_MISSED), "~an attack against you (fails|misses)")
WORDS.fixed("moment", Moment(GOES_DOWN), "~(the|this) foe (dies|falls|drops|is killed|is defeated)")
WORDS.fixed("when", Moment(ROUND_STARTS), "~at the beginning of (a|each|every) sequence")
WORDS.fixed("when", Moment(FIGHT_STARTS), "~at the beginning of (a|the|each|every) fight")

# Numbers

WORDS.fixed("numbered", Named(Number.RELOAD_CHECKS), "~Reload rolls")
WORDS.fixed("numbered", Named(Number.INITIATIVE), "~Initiative results")
WORDS.fixed("scope", OnRolls(RollKind.HAZARD), "~from hazards")
WORDS.add("test", lambda of: Compare(of, "exactly", 0), "~you have no {counted}")
WORDS.add("numbered", partial(Named, Number.DAMAGE), "~{reach} damage [value]")
for _verbs, _sign in (("(increase|raise)", 1), ("(reduce|lower|decrease)", -1)):
    WORDS.add(
        "effect",
        lambda stat, by, sign=_sign: (stat[0], stat[1](amount=by, sign=sign)),
        f"~{_verbs} {{stat}} by {{amount}}",
    )
WORDS.add(
    "bonus",
    lambda sign, amount, stat: (stat[0], stat[1](amount=amount, sign=sign)),
    "~a {sign} {amount} {stat} (bonus|penalty)",
)
for _verbs, _sign in (("(take|suffer)", 1), ("ignore", -1)):
    WORDS.add(
        "effect",
        lambda amount, sign=_sign: change_of(_IMPAIRMENT, amount=amount, sign=sign),
        f"~{_verbs} {{count}} [point of] Impairment",
    )
WORDS.add(
    "act",
    lambda said, sign, amount: Act(said, change_of(_ATTACK, amount=amount, sign=sign), Who.YOU, (_NEXT_ATTACK,)),
    "~[get|gain|add] {sign} {amount} (on|to) your next attack",
    said=True,
)

# What "your dodges" or "your next attack" narrows a change to.
WORDS.fixed("your_attacks", (), "~your attacks")
WORDS.add("your_attacks", lambda way: (Making(way),), "~your {way} attacks")
WORDS.fixed("your_attacks", (_NEXT_ATTACK,), "~your next attack")
WORDS.add("your_actions", lambda narrowed: (OnAttacks(), *narrowed), "~{your_attacks}")
WORDS.fixed("your_actions", (ON_DODGES,), "~(your dodges|dodging)")
WORDS.fixed("your_actions", (OnRolls(RollKind.BOOSTING),), "~(your boosts|boosting)")
WORDS.fixed("your_actions", (OnRolls(RollKind.RELOADING),), "~(your reloads|reloading)")
WORDS.add(
    "act",
    lambda said, narrowed, cost: Act(said, change_of(Named(Number.SHOT_COST), Step.SET, cost), Who.YOU, narrowed),
    "~{your_actions} cost {number} shots",
    said=True,
)
for _number, _pattern in ((_DAMAGE, "deal {sign} {amount} damage"), (_ATTACK, "get {sign} {number}")):
    WORDS.add(
        "act",
        lambda said, narrowed, sign, by, of=_number: Act(said, change_of(of, amount=by, sign=sign), Who.YOU, narrowed),
        f"~{{your_attacks}} {_pattern}",
        said=True,
    )
WORDS.add("effect", lambda who: (who, change_of(Named(Number.TOUGHNESS), Step.CAP, 0)), "~ignore {whose} Toughness")

# One bonus to two numbers. Nothing may come between them: in "against Guns and Sorcery", Sorcery gets no bonus.
WORDS.add(
    "pair",
    lambda said, sign, by, *numbers: [Act(said, change_of(of, amount=by, sign=sign), Who.YOU) for of in numbers],
    "~[get|gain|add] {sign} {number} [to] {numbered} and {numbered}",
    said=True,
)
WORDS.add(
    "pair",
    lambda acts, qualifier: [act._replace(qualifiers=(*act.qualifiers, qualifier)) for act in acts],
    "~{pair} {qualifier}",
)
WORDS.add("clauses", lambda acts: acts, "~{pair}")

# Wounds, Fortune and shots

WORDS.add(
    "effect",
    lambda amount: WoundChange(amount=amount, sign=-1),
    "~reduce them by {amount}",
    f"reduce [the] {WOUNDS} (dealt to you|you take) by {{amount}}",
)
WORDS.add(
    "act",
    lambda said, way: Act(said, WoundChange(), Who.YOU, (AgainstAttacks(way),)),
    "~(you|the foe|this foe) are immune to {way} attacks",
    said=True,
)
WORDS.fixed("effect", WoundScale(False, step=Step.HALVE, amount=2, sign=-1), "~halve them")
WORDS.add(
    "act",
    lambda said, who, amount: Act(said, Heal(amount=amount), who),
    f"~heal {{subject}} [of|for] {{number}} {WOUNDS}",
    said=True,
)
WORDS.fixed("effect", Reroll(), "~reroll (the|your|that) (attack|check|roll)")
WORDS.add("effect", lambda amount: Heal(amount=amount), f"~remove {{some}} {WOUNDS}")
WORDS.add("effect", lambda amount: ShiftFortune(amount=amount), f"~regain {{some}} spent {FORTUNE}")
WORDS.add("offer", lambda shots: Price((ShotCost(amount=positive(shots)),)), "~as a {number} - shot action ,")
WORDS.add("offer", lambda costs: Price(tuple(costs)), "~(spend|pay) {costs} ,")  # a colon reads as a comma
