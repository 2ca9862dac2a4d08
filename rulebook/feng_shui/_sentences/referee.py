"""The referee of a table that has rules in plain words: it finds what each thing that happens sets off."""

from collections.abc import Iterator, Sequence

from rulebook.feng_shui import shots, values
from rulebook.feng_shui._circumstances import CHASE_POINT, CONDITION_POINT, Circumstances, RollKind
from rulebook.feng_shui._referee import Referee
from rulebook.feng_shui._sentences import lasting, moments
from rulebook.feng_shui._sentences.acts import Acts
from rulebook.feng_shui._sentences.attacking import WordedRuling
from rulebook.feng_shui._sentences.effects import Reroll
from rulebook.feng_shui._sentences.harming import Harm, Harming, set_off
from rulebook.feng_shui._sentences.rerolling import InHand, reroll
from rulebook.feng_shui._sentences.situation import FengShuiSituation, situation
from rulebook.feng_shui.rolls.checks import Attempt, Rolled
from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.feng_shui.state import FengShuiPlay, is_running, sequence_number
from rulebook.lines import Figure, Line, say
from rulebook.sentences._firing import Firing
from rulebook.sentences._moments import FAILS, PASSES, TURN_STARTS
from rulebook.sentences._timekeeping import Timekeeper
from rulebook.sentences._tree import Occasion, Who

_TURN = "turn"  # among a fighter's uses, the sequence of a turn that has begun and isn't yet taken
_VERDICTS = {
    RollKind.CHECK: (FAILS, PASSES),
    RollKind.UP_CHECK: (moments.FAILS_UP_CHECK, moments.PASSES_UP_CHECK),
    RollKind.DEATH_CHECK: (moments.FAILS_DEATH_CHECK, moments.PASSES_DEATH_CHECK),
}


class WordedReferee(Referee):
    def __init__(self, play: FengShuiPlay) -> None:
        self.play, self.anyone = play, situation(play.table, "")
        self.firing, self.timekeeper = Firing.of(play), Timekeeper(play, self.anyone)
        self.acts = Acts(self.timekeeper, self.anyone)
        self._is_following = False

    def notice(self, occasion: Occasion, key: str, opponent: str = "") -> None:
        if occasion in self.anyone.wording.occasions and key in self.play.table.present():
            at = self.anyone.of(key)
            at.opponent = opponent
            self._queue(occasion, at, _news(occasion, at))

    def follow(self) -> None:
        if not self._is_following:
            self._is_following = True
            self.timekeeper.follow()
            self._is_following = False

    def finish(self) -> None:
        """After any action. What happens as a turn starts may make it someone else's."""
        table = self.play.table
        shots.move_on(self.play)
        while is_running(table) and any(map(self._start_turn, (shots.next_actor(table), shots.next_seen_actor(table)))):
            shots.move_on(self.play)

    # Time

    def start_fight(self) -> None:
        self.timekeeper.start_fight()

    def start_sequence(self) -> None:
        self.timekeeper.start_round()
        self.follow()

    def end_fight(self) -> None:
        self._is_following = True
        self.timekeeper.end_fight()
        self._is_following = False

    def start_session(self) -> None:
        self.timekeeper.start_session()

    def take_turn(self, key: str) -> None:
        self._start_turn(key)  # if they act out of turn
        self.play.table.fighters[key].uses.pop(_TURN, None)

    def _start_turn(self, key: str) -> bool:
        table = self.play.table
        if not (key and TURN_STARTS in self.anyone.wording.occasions):
            return False
        if is_new := table.fighters[key].uses.get(_TURN) != sequence_number(table):
            table.fighters[key].uses[_TURN] = sequence_number(table)
            self.notice(TURN_STARTS, key)
        return is_new

    # Rolls

    def use_up(self, key: str, circumstances: Circumstances) -> None:
        lasting.use_up(self.anyone.of(key).during(circumstances))

    def reconsider(self, attempt: Attempt, rolled: Rolled) -> Rolled:
        if not (attempt.sheet and self.anyone.wording.mentions(Reroll)):
            return rolled
        in_hand = InHand(attempt, rolled, lambda new: self._moments(attempt, new), lambda new: self._told(attempt, new))
        reroll(self.firing, [in_hand])
        return in_hand.rolled

    def conclude(self, attempt: Attempt, rolled: Rolled) -> None:
        sheet, circumstances = attempt.sheet, attempt.circumstances
        if sheet is None:
            return
        for occasion, at in self._moments(attempt, rolled):
            self._queue(occasion, at, self._told(attempt, rolled))
        if not circumstances.defending:  # a hazard uses its victims' up once its wounds are known
            self.use_up(sheet.key, circumstances)
            for opponent in circumstances.opponents:
                self.use_up(opponent.key, circumstances.for_target_of(sheet))

    def ruling(self, attacker: str) -> WordedRuling:
        return WordedRuling(self.firing, self.anyone, attacker)

    def soften(
        self, harms: Sequence[tuple[FengShuiSheet, int]], rolls: Sequence[Circumstances]
    ) -> Sequence[tuple[FengShuiSheet, int]]:
        harming = Harming(self.firing, tuple(self.play.story.rolls))
        each = [self._hazard(*harm, roll) if harm[1] else None for harm, roll in zip(harms, rolls, strict=True)]
        harming.harms = [harm for harm in each if harm]
        harming.shield()
        offers = []
        for harm, roll in ((harm, roll) for harm, roll in zip(each, rolls, strict=True) if harm):
            for due in roll.rules.chosen:
                harming.count(harm, due)
            offers += harming.tie(harm, roll.rules.awaiting_wounds)
        harming.settle(offers)
        for (sheet, _), roll in zip(harms, rolls, strict=True):
            self.use_up(sheet.key, roll)
        return [_landing(harm, *given) if harm else given for harm, given in zip(each, harms, strict=True)]

    def soften_points(
        self, vehicle: FengShuiSheet, amount: int, units: tuple[str, ...], by: str = ""
    ) -> tuple[int, int]:
        table, harming = self.play.table, Harming(self.firing)
        roll = Circumstances(opponents=(table.sheets[by],) if by else (), defending=True)
        at = self.anyone.of(table.fighters[vehicle.key].driver).during(roll)
        harming.harms = [harm := Harm(at, lambda _: amount, vehicle=vehicle, dealt_as=units)]
        harming.settle()
        return harm.size(CHASE_POINT), harm.size(CONDITION_POINT)

    def _hazard(self, victim: FengShuiSheet, amount: int, roll: Circumstances) -> Harm:
        def soak(sheet: FengShuiSheet) -> int:
            return 0 if sheet.is_mooks else values.toughness(self.play.table, sheet, circumstances=roll).total

        def base(sheet: FengShuiSheet) -> int:
            return amount if sheet is victim else max(amount + soak(victim) - soak(sheet), 0)

        return Harm(self.anyone.of(victim.key).during(roll), base, fresh=(victim.key,))

    def _moments(self, attempt: Attempt, rolled: Rolled) -> Iterator[tuple[Occasion, FengShuiSituation]]:
        if attempt.who not in self.play.table.present():
            return
        at = self.anyone.of(attempt.who).during(attempt.circumstances).after(rolled)
        if attempt.difficulty is not None and (verdicts := _VERDICTS.get(attempt.circumstances.kind)):
            yield verdicts[rolled.success], at
        yield from ((occasion, at) for occasion in moments.extremes(rolled.way_awful, rolled.swerve.boxcars))

    def _told(self, attempt: Attempt, rolled: Rolled) -> Line:
        about = (attempt.who, *(opponent.key for opponent in attempt.circumstances.opponents))
        verdict = Figure(rolled.verdict, about, "a success" if rolled.success else "a failure")
        return say("{}, {}: {}.", self.anyone.known_as(attempt.who), attempt.label, verdict)

    def _queue(self, occasion: Occasion, at: FengShuiSituation, about: Line) -> None:
        is_unseen = at.you in self.play._offstage  # a hero who answered it would give them away
        self.firing.queue((due for due in set_off(occasion, at) if not (is_unseen and due.at.sheet.is_hero)), about)


def _news(occasion: Occasion, at: FengShuiSituation) -> Line:
    words = occasion.words if at.sheet.is_mooks else Who.ALLY.agreeing(occasion.words)
    return say("{} {}.", at.known_as(at.you), words.partition(",")[0])


def _landing(harm: Harm, victim: FengShuiSheet, amount: int) -> tuple[FengShuiSheet, int]:
    sheet = harm.at.sheet
    return sheet, min(harm.wounds, 1) * (amount if sheet is victim else 1) if sheet.is_mooks else harm.wounds
