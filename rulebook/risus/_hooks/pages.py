"""What a rule adds to cards, boards and the sheet editor."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rulebook.action import Action
from rulebook.board import Badge, Notice, Offer, Value
from rulebook.controls import Choice, Control
from rulebook.game import Section
from rulebook.risus.sheet import Cliche, RisusSheet
from rulebook.viewer import Viewer

if TYPE_CHECKING:
    from rulebook.risus.scene import NewKey, Scene


class PageHooks:
    # Cards

    def notes(self, scene: Scene, sheet: RisusSheet, cliche: Cliche) -> Iterable[str]:
        """Words beside a cliché."""
        return ()

    def badges(self, scene: Scene, sheet: RisusSheet) -> Iterable[Badge]:
        return ()

    def marks(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterable[Badge]:
        """Like `badges`, but asked for whatever this viewer may see."""
        return ()

    def board_badges(self, scene: Scene, viewer: Viewer) -> Iterable[Badge]:
        return ()

    def party_values(self, scene: Scene) -> Iterable[Value]:
        return ()

    def offers(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterable[Offer]:
        """Buttons on an open card, for someone who plays it."""
        return ()

    def menu(self, scene: Scene, sheet: RisusSheet, viewer: Viewer) -> Iterable[Offer]:
        return ()

    def tabs(self, scene: Scene, viewer: Viewer) -> Iterable[Offer]:
        return ()

    def follow_ups(self, scene: Scene, action: Action, viewer: Viewer) -> Iterable[Offer]:
        """Buttons on the log entry of the last action."""
        return ()

    def notices(self, scene: Scene, viewer: Viewer) -> Iterable[Notice]:
        return ()

    def values(self, scene: Scene, sheet: RisusSheet) -> Iterable[Value]:
        return ()

    def fight_values(self, scene: Scene, key: str) -> Iterable[Value]:
        """Settings of the fight with this key, which are also shown beside its name."""
        return ()

    def facts(self, scene: Scene, sheet: RisusSheet) -> Iterable[tuple[str, str]]:
        return ()

    # The sheet editor

    def tags(self, sheet: RisusSheet) -> Iterable[Choice]:
        return ()

    def cliche_controls(self, scene: Scene, cliche: Cliche, path: str) -> Iterable[Control]:
        return ()

    def sections(self, scene: Scene, sheet: RisusSheet, new_key: NewKey) -> Iterable[Section]:
        return ()
