"""The what-ifs that the page offers, each as the address that it leads to."""

from dataclasses import dataclass

from msgspec.structs import replace

from encounters._forecast.addresses import query_for
from rulebook._selfplay.balancing import Aim
from rulebook._selfplay.fights import Style
from rulebook._selfplay.what_if import Squad, Supposing, WhatIf
from rulebook.lines import signed


@dataclass(frozen=True)
class Chip:
    label: str
    query: str
    is_on: bool = False


@dataclass(frozen=True)
class Stepper:
    value: str
    is_changed: bool
    down: str  # blank at the end of its range, like the next
    up: str


@dataclass(frozen=True)
class SquadRow:
    key: str
    name: str
    summary: str
    size: Stepper
    strength: Stepper


@dataclass(frozen=True)
class Choices:
    supposing: Supposing
    what_if: WhatIf

    @property
    def supposes_anything(self) -> bool:
        return self.what_if != WhatIf()

    @property
    def query(self) -> str:
        return query_for(self.what_if)

    def aims(self) -> list[Chip]:
        """Each starts from the foes as they are."""
        return [Chip(aim.capitalize(), query_for(replace(self.what_if, more={}, steps={}), aim)) for aim in Aim]

    def squads(self) -> list[SquadRow]:
        return [self._row(squad) for squad in self.supposing.squads(self.what_if)]

    def _row(self, squad: Squad) -> SquadRow:
        what_if, game, table = self.what_if, self.supposing.game, self.supposing.table
        more, steps = what_if.more.get(squad.key, 0), what_if.steps.get(squad.key, 0)
        sizes = (query_for(what_if.with_more(squad.key, by)) * (more + by in squad.more) for by in (-1, 1))
        strengths = (query_for(what_if.with_steps(squad.key, by)) * (steps + by in squad.steps) for by in (-1, 1))
        sheet = self.supposing.revised(game.fresh(table.sheets[squad.key]), steps, more * squad.is_group)
        size = Stepper(str(squad.size + more), bool(more), *sizes)
        strength = Stepper(signed(steps), bool(steps), *strengths)
        return SquadRow(squad.key, squad.name, game.summary(sheet, table.rules), size, strength)

    def groups(self) -> list[tuple[str, str, list[Chip]]]:
        """Each with its id and its title."""
        supposing, sheets = self.supposing, self.supposing.table.sheets
        groups = (
            ("arrived", "Reinforcements in", {key: sheets[key].name for key in supposing.reserves}),
            ("absent", "Absent", {key: sheets[key].name for key in supposing.party if supposing.party[1:]}),
            ("off", "Rule off", supposing.rules()),
        )
        toggles = [(field, title, self._toggles(field, names)) for field, title, names in groups if names]
        sides = (("heroes", "The party plays"), ("foes", "The foes play"))
        return [*toggles, *((field, title, self._styles(field)) for field, title in sides)]

    def _toggles(self, field: str, names: dict[str, str]) -> list[Chip]:
        chosen = getattr(self.what_if, field)
        return [
            Chip(name, query_for(replace(self.what_if, **{field: chosen ^ {key}})), key in chosen)
            for key, name in names.items()
        ]

    def _styles(self, field: str) -> list[Chip]:
        chosen = getattr(self.what_if, field)
        return [
            Chip(style.capitalize(), query_for(replace(self.what_if, **{field: style})), style is chosen)
            for style in reversed(Style)
        ]

    @property
    def change(self) -> str:
        """To the foes, in words."""
        said, measures = [], self.supposing.game._measures
        for squad in self.supposing.squads(self.what_if):
            more, steps = self.what_if.more.get(squad.key, 0), self.what_if.steps.get(squad.key, 0)
            parts = [f"{squad.size + more} in place of {squad.size}"] * bool(more)
            parts += [measures.steps_say(steps)] * bool(steps)
            if more == -squad.size:
                said.append(f"No {squad.name}.")
            elif parts:
                said.append(f"{squad.name}: {', '.join(parts)}.")
        return " ".join(said)
