"""Who a sentence speaks of, when it fires, how often, and for how long."""

from rulebook._effects import Until
from rulebook.sentences._amounts import positive
from rulebook.sentences._grammar import Words
from rulebook.sentences._tree import BEFORE_DICE, DICE, EVERYTHING, Duration, Limit, Moment, Occasion, Period, Who

WORDS = Words()

SESSION_STARTS = Occasion("a game session begins", is_personal=False)
FIGHT_STARTS = Occasion("a fight begins", is_personal=False)
ROUND_STARTS = Occasion("a round begins", is_personal=False)
FIGHT_ENDS = Occasion("a fight is over", is_personal=False)
TURN_STARTS = Occasion("begin a turn")
ATTACKS = Occasion("make an attack", BEFORE_DICE, has_opponent=True, attacks=True)
IS_ATTACKED = Occasion("come under attack", BEFORE_DICE, has_opponent=True, attacks=False)
TAKES_DAMAGE = Occasion("are about to be harmed", EVERYTHING, has_opponent=True)
GOES_DOWN = Occasion("are put out", has_opponent=True)
PASSES = Occasion("succeed at a check", BEFORE_DICE | DICE)
FAILS = Occasion("fail at a check", BEFORE_DICE | DICE)

WORDS.fixed("someone", Who.YOU, "you", "(the|this) foe")
WORDS.fixed("someone", Who.OPPONENT, "(the|your) opponent", "the (target|attacker)")
WORDS.fixed("someone", Who.THAT_ALLY, "that ally")
WORDS.fixed("someone", Who.THAT_ENEMY, "that enemy")
WORDS.fixed("anyone", Who.ALLY, "(an|any) ally")
WORDS.fixed("anyone", Who.ENEMY, "(an|any) enemy")
WORDS.either("subject", "someone", "anyone")
WORDS.fixed("subject", Who.ALLIES, "(all|all your|each|every|your|) allies")
WORDS.fixed("subject", Who.ENEMIES, "(all|all your|each|every|your|) enemies")
WORDS.fixed("subject", Who.MOOKS, "[all] allied mooks")
WORDS.fixed("subject", Who.EVERYONE, "(everyone|everybody)")

WORDS.fixed("happening", IS_ATTACKED, "are attacked")
WORDS.fixed("happening", ATTACKS, "attack")
WORDS.fixed("happening", TAKES_DAMAGE, "take damage")
WORDS.fixed("happening", GOES_DOWN, "go down")
WORDS.fixed("happening", PASSES, "pass a check")
WORDS.fixed("happening", FAILS, "fail a check")
WORDS.add("moment", Moment, "you {happening}", "(the|this) foe {happening}")
WORDS.add("moment", lambda who, occasion: Moment(occasion, who), "{anyone} {happening}")
WORDS.fixed("moment", Moment(TURN_STARTS), "(your|the foe 's|this foe 's) turn (starts|begins)")
WORDS.add("moment", lambda who: Moment(TURN_STARTS, who), "~{anyone} 's turn (starts|begins)")
WORDS.fixed("moment", Moment(ROUND_STARTS), "(a|the|each|a new) (round|sequence) (starts|begins)")
WORDS.fixed("moment", Moment(FIGHT_STARTS), "(the|a) fight (starts|begins)")
WORDS.fixed("moment", Moment(FIGHT_ENDS), "(the|a) fight ends")
WORDS.fixed("moment", Moment(SESSION_STARTS), "(the|a) session (starts|begins)")

WORDS.add("when", lambda moment: moment, "(when|whenever|after|each time|every time) {moment}")
WORDS.fixed("when", Moment(TURN_STARTS), "~at the start of your turn")
WORDS.fixed("when", Moment(ROUND_STARTS), "~at the start of (a|the|each|every) (round|sequence)")
WORDS.fixed("when", Moment(FIGHT_STARTS), "~at the start of (a|the|each|every) fight")
WORDS.fixed("when", Moment(SESSION_STARTS), "~at the start of (a|the|each|every) session")
WORDS.fixed("when", Moment(FIGHT_ENDS), "~at the end of (a|the|each|every) fight")

WORDS.fixed("period", Period.FIGHT, "fight")
WORDS.fixed("period", Period.ROUND, "(round|sequence)")
WORDS.fixed("period", Period.SESSION, "[game] session")
WORDS.add("limit", lambda period: Limit(1, period), "once (per|a|each) {period}", examples=["once per fight"])
WORDS.add("limit", lambda period: Limit(2, period), "twice (per|a|each) {period}")
WORDS.add("limit", lambda times, period: Limit(positive(times), period), "~{number} times (per|a|each) {period}")

_ENDS = {Period.ROUND: Until.SEQUENCE_END, Period.FIGHT: Until.FIGHT_END, Period.SESSION: Until.SESSION_END}
WORDS.fixed("duration", Duration(Until.NEXT_ROLL), "(on|for) (your|their|its|the) next roll")
WORDS.fixed("duration", Duration(Until.NEXT_ATTACK), "(on|for) (your|their|its|the) next attack")
WORDS.add(
    "duration",
    lambda period: Duration(_ENDS[period]),
    "until the end of (the|this) {period}",
    "until end of {period}",
    "for the rest of (the|this) {period}",
)
WORDS.add("duration", lambda rounds: Duration(Until.SEQUENCE_END, positive(rounds)), "for {count} (rounds|sequences)")
WORDS.fixed("duration", Duration(Until.REMOVED), "until removed")
