"""Reading dice as sets: what a side has rolled, and which of two hands is better."""

from collections import Counter
from dataclasses import dataclass

from rulebook.risus.rolls.roll import Side, sign
from rulebook.story import Cluster, Die, Mark


@dataclass(frozen=True)
class Hand:
    sets: tuple[tuple[Die, ...], ...]  # largest first, and the higher face among equals
    singles: tuple[Die, ...]
    unheard: tuple[Die, ...]  # helpers' dice that echo nothing
    expert: bool
    rolled: int

    @property
    def matches(self) -> int:
        return sum(map(len, self.sets))

    @property
    def largest(self) -> int:
        return max(map(len, self.sets), default=0)

    @property
    def dramatic_success(self) -> bool:
        return any(die.mark is Mark.DRAMA for dice in self.sets for die in dice)

    @property
    def dramatic_failure(self) -> bool:
        return not self.sets and any(die.mark is Mark.DRAMA and die.face == 1 for die in self.singles)

    def clusters(self) -> tuple[Cluster, ...]:
        rest = tuple(die if die.mark is Mark.DRAMA else Die(die.face, mark=Mark.FADED) for die in self.singles)
        clusters = (*(Cluster(dice, boxed=True) for dice in self.sets), Cluster(rest), Cluster(self.unheard, "+"))
        return tuple(cluster for cluster in clusters if cluster.dice)


def read_hand(side: Side, echo: bool) -> Hand:
    """A team's dice are one pool, unless helpers only `echo` the leader's sets with sets of their own."""
    leader = side.leader
    dice = [Die(face, mark=Mark.DRAMA if at < leader.pool.drama else Mark.PLAIN) for at, face in leader._counted]
    leaders_sets, unheard = _set_faces(tuple(die.face for die in dice)), []
    for helper in side.helpers:
        helped = tuple(face for _, face in helper._counted)
        echoed = leaders_sets & _set_faces(helped)
        dice += [Die(face, mark=Mark.ADDED) for face in helped if not echo or face in echoed]
        unheard += [Die(face, mark=Mark.FADED) for face in helped if echo and face not in echoed]
    faces = _set_faces(tuple(die.face for die in dice))
    sets = [tuple(die for die in dice if die.face == face) for face in faces]
    sets.sort(key=lambda group: (len(group), group[0].face), reverse=True)
    singles = [die for die in dice if die.face not in faces]
    return Hand(tuple(sets), tuple(singles), tuple(unheard), leader.pool.expert, side.dice)


def compare_hands(first: Hand, second: Hand) -> tuple[int, str]:
    """The first hand's lead, and the step that decided it."""
    if first.matches != second.matches:
        fewer, more = sorted((first.matches, second.matches))
        return sign(first.matches - second.matches), f"{more} matches beat {fewer}"
    differences = (ours[0].face - theirs[0].face for ours, theirs in zip(first.sets, second.sets, strict=False))
    steps = (
        (first.dramatic_success - second.dramatic_success, "Dramatic Success wins"),
        (first.expert - second.expert, "Expert wins"),
        (first.largest - second.largest, "largest set wins"),
        (next(filter(None, differences), 0), "higher face wins"),
        (first.rolled - second.rolled, "more dice win"),
    )
    lead, step = next((step for step in steps if step[0]), (0, "nothing parts them, so both lose"))
    return sign(lead), f"Tied on {first.matches} matches; {step}"


def _set_faces(faces: tuple[int, ...]) -> set[int]:
    return {face for face, count in Counter(faces).items() if count > 1}
