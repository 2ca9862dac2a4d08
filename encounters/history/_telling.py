"""Fights and the play between them, told in order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

from campaigns._pictures.emblems import family_name
from encounters.history import _phrases as phrases
from encounters.history._exploits import Exploits
from encounters.history._passages import Passage, Style
from encounters.history.reading import Member
from encounters.history.timeline import HIGHLIGHTS, Bout
from encounters.history.upsets import Upset, turning_points
from encounters.visibility import SeenEntry
from rulebook._spotlight import BOXCARS
from rulebook.fights import End, Start
from rulebook.lines import Line, Name, listed, percent, plain
from rulebook.table import HEROES

SURPRISING = 0.3  # a likelier result isn't worth a line for its odds alone
MANY = 3  # more falls in a row than this, or namesakes in a line-up, are told together


class Teller:
    def __init__(self, exploits: Exploits) -> None:
        self.exploits, self.phrases = exploits, phrases.Phrases()
        self._said: set[Line] = set()

    def bout(self, bout: Bout) -> Iterator[Passage]:
        yield Passage(Style.HEADING, bout.fight.name)
        vehicles = self.exploits.vehicles
        sides = [_line_up(party.members, vehicles) for party in bout.parties]
        if len(sides) > 1:
            yield Passage(Style.TEXT, self.phrases.next(phrases.LINE_UP, sides[0], ", and against ".join(sides[1:])))
        elif sides:
            yield Passage(Style.TEXT, self.phrases.next(phrases.ONE_SIDE, sides[0]))
        winner, rest = self._outcome(bout)
        yield from self.moments(bout.entries, self._turning_point(bout, winner), self._first_blow(bout))
        if bout.ending is None:
            yield Passage(Style.TEXT, self.phrases.next(phrases.UNFINISHED))
            return
        kind = phrases.VICTORY if winner == HEROES else phrases.DEFEAT if winner else phrases.NO_WINNER
        heroes_fought = any(party.side == HEROES for party in bout.parties)
        verdict = self.phrases.next(kind) if heroes_fought or not winner else f"Left standing: {winner}."
        yield Passage(Style.TEXT, _joined(verdict, rest, _quoted(bout.ending), self._cost(bout)))
        stopped = vehicles & {fall.who for seen in bout.entries for fall in self.exploits.falls(seen)}  # told above
        for member in bout.fated:
            if member.key not in stopped:
                yield Passage(Style.POINT, f"{member.name}: {member.fate}")

    def moments(self, entries: list[SeenEntry], turning_point: str = "", first_blow: str = "") -> Iterator[Passage]:
        """Story notes, what was narrated, long shots, boxcars and falls."""
        found = turning_points(entries, self.exploits.retried)
        upsets = {each.seen.key: each for each in found if each.likelihood < SURPRISING or each.retried}
        leads: dict[str, tuple[str, ...]] = {first_blow: phrases.FIRST_BLOW, turning_point: phrases.TURNING_POINT}

        def stands_out(seen: SeenEntry) -> bool:
            is_marked = seen.key in upsets or seen.key in leads or seen.topic in HIGHLIGHTS
            is_on_the_road = _starts_a_chase(seen) or self._ends_a_vehicle(seen)
            return is_marked or is_on_the_road or bool(seen.narration or self._boxcars_by(seen))

        told = (seen for seen in entries if seen.kind != End.KIND and (stands_out(seen) or self.exploits.falls(seen)))
        for is_special, group in groupby(told, stands_out):
            run = list(group)
            if not is_special and len(run) > MANY:
                yield Passage(Style.POINT, self._falls(*run))
                continue
            for seen in run:
                if seen.topic in HIGHLIGHTS:
                    yield self.highlight(seen)
                else:
                    yield Passage(Style.POINT, self._moment(seen, upsets.get(seen.key), leads.get(seen.key)))

    def highlight(self, seen: SeenEntry) -> Passage:
        if seen.sentence:
            return Passage(Style.POINT, _joined(self.exploits.told(seen.sentence), _quoted(seen)))
        return Passage(Style.QUOTE, seen.narration)

    def _moment(self, seen: SeenEntry, upset: Upset | None, lead: tuple[str, ...] | None) -> str:
        text = ("" if self._ends_a_vehicle(seen) else self._falls(seen)) or self._afresh(seen.sentence)
        if lead:
            text = self.phrases.next(lead, text)
        thrower = "" if "Boxcars" in text else self._boxcars_by(seen)
        boxcars = thrower and self.phrases.next(phrases.BOXCARS, thrower)
        return _joined(text, boxcars, self._odds(upset) if upset else "", _quoted(seen))

    def _ends_a_vehicle(self, seen: SeenEntry) -> bool:
        """Only the log's sentence knows whether it crashed or was left behind."""
        return any(fall.who in self.exploits.vehicles for fall in self.exploits.falls(seen))

    def _boxcars_by(self, seen: SeenEntry) -> str:
        fanfares = self.exploits.game._fanfares(seen.sentence, seen.rolls, seen.details)
        return next((self.exploits.name(each.who) for each in fanfares if each.title == BOXCARS and each.who), "")

    def _afresh(self, line: Line) -> str:
        """Without the log's own stock remarks, such as "It earns a free stunt.", once they have been made."""
        first, *rest = _sentences(line)
        kept = [each for each in rest if each not in self._said or any(isinstance(span, Name) for span in each)]
        self._said.update(rest)
        return _joined(*map(self.exploits.told, (first, *kept)))

    def _first_blow(self, bout: Bout) -> str:
        """Its key, unless it is told anyway, as a fall. A fight that ran on from an earlier session has had it."""
        if not any(seen.kind == Start.KIND and " begins." in seen.sentence for seen in bout.entries):
            return ""
        first = next((seen for seen in bout.entries if self.exploits.hits(seen) or self.exploits.falls(seen)), None)
        return first.key if first and not self.exploits.falls(first) else ""

    def _falls(self, *entries: SeenEntry) -> str:
        felled: dict[str, list[str]] = {}
        for fall in (fall for seen in entries for fall in self.exploits.falls(seen)):
            felled.setdefault(fall.by, []).append(self.exploits.name(fall.who))
        return " ".join(
            self.phrases.next(phrases.FELLING, self.exploits.name(by), _and(names))
            if by
            else self.phrases.next(phrases.FALL, _and(names))
            for by, names in felled.items()
        )

    def _odds(self, upset: Upset) -> str:
        """They are those of the first throw, so after a second they may not be the odds of what is told."""
        if upset.retried:
            is_told_as_a_win = len(upset.seen.trials) == 1 and not upset.trial.success
            return self.phrases.next(phrases.SECOND_TRY) if is_told_as_a_win else ""
        kind = phrases.LONG_SHOT if upset.trial.success else phrases.LET_DOWN
        return self.phrases.next(kind, percent(upset.trial.chance or 0))

    def _outcome(self, bout: Bout) -> tuple[str, str]:
        """The side that was left standing, and whatever else the ending tells, such as a Death Check."""
        if bout.ending is None:
            return "", ""
        # Spans, since a fight's or a side's name may hold a full stop. The first two are "<fight>" and " ends."
        rest, winner = bout.ending.sentence[2:], ""
        if rest[1:2] == ("Left standing: ",):
            rest, winner = rest[4:], plain(rest[2:3])
        return winner, self.exploits.told(rest).strip()

    def _turning_point(self, bout: Bout, winner: str) -> str:
        """The key of the winners' best blow from the time when they stood worst. The last blow is too late to be it."""
        winners = {member.key for party in bout.parties if party.side == winner for member in party.members}
        swings = [self._swing(seen, winners) for seen in bout.entries] if winners else []
        leads = list(accumulate(swings))
        worst = leads.index(min(leads)) if leads and min(leads) < 0 else 0
        blows = [index for index, swing in enumerate(swings) if swing > 0 and index >= worst][:-1]
        best = max(blows, key=lambda index: swings[index] * (1 + _surprise(bout.entries[index])), default=None)
        return "" if best is None else bout.entries[best].key

    def _swing(self, seen: SeenEntry, winners: set[str]) -> float:
        """How far an entry moved the fight their way. A fall counts for more than any hit that leaves someone up."""
        sees = self.exploits.sight.sees_numbers
        moves = [(fall.who, 2.0) for fall in self.exploits.falls(seen)]
        moves += [(hit.to, hit.harm / (hit.harm + 3) if sees([hit.to]) else 0.25) for hit in self.exploits.hits(seen)]
        return sum(-size if victim in winners else size for victim, size in moves)

    def _cost(self, bout: Bout) -> str:
        party = self.exploits.sight.party
        heroes = {member.key: member.name for side in bout.parties for member in side.members if member.key in party}
        if costs := self.exploits.costs(bout.fight.key, heroes):
            return self.phrases.next(phrases.COST, "; ".join(f"{heroes[k]}, {_and(cost)}" for k, cost in costs.items()))
        return ""


def _sentences(line: Line) -> list[Line]:
    """`Story.tell` puts a space of its own between them."""
    found: list[Line] = [()]
    for span in line:
        if span == " " and isinstance(last := found[-1][-1] if found[-1] else None, str) and last.endswith((".", "!")):
            found.append(())
        else:
            found[-1] += (span,)
    return found


def _starts_a_chase(seen: SeenEntry) -> bool:
    return seen.topic == "fight" and seen.kind != Start.KIND and plain(seen.sentence).startswith("The chase is on: ")


def _line_up(members: Sequence[Member], vehicles: frozenset[str]) -> str:
    people = _roll_call([member.name for member in members if member.key not in vehicles])
    rides = _roll_call([member.name for member in members if member.key in vehicles])
    return f"{people} (with {rides})" if people and rides else people or rides


def _roll_call(names: Sequence[str]) -> str:
    sizes = Counter(map(family_name, names))
    crowds = [f"{family} ×{size}" for family, size in sizes.items() if size > MANY]
    return _and([*(name for name in names if sizes[family_name(name)] <= MANY), *crowds])


def _surprise(seen: SeenEntry) -> float:
    return max((1 - trial.chance for trial in seen.trials if trial.success and trial.chance is not None), default=0)


def _quoted(seen: SeenEntry) -> str:
    return seen.narration and "“" + re.sub(r"\s+", " ", seen.narration) + "”"


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))


def _and(names: Sequence[str]) -> str:
    return plain(listed(*names))
