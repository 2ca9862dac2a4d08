"""Bringing a fight into line with sheets and rules that were changed away from it."""

from typing import ClassVar

from rulebook.action import Action
from rulebook.fights import Leave
from rulebook.lines import listed
from rulebook.play import AnyPlay
from rulebook.table import Status


class Mend(Action, kw_only=True, frozen=True):
    """Nobody sends this. It changes nothing in a fight that is in order."""

    KIND: ClassVar[str] = "mend"
    TOPIC: ClassVar[str] = "fight"

    gone: tuple[str, ...] = ()  # removed or retired
    risen: tuple[str, ...] = ()  # were out, and have just been healed

    def resolve(self, play: AnyPlay) -> None:
        play.story.tell("The fight catches up with a change made elsewhere.")
        opening = play.story.sentence
        for key in self.gone:
            Leave(who=key).resolve(play)
        # A paused fight waits until it resumes, so that a hero who falls and heals meanwhile loses nothing by it.
        if play.table.fight and play.table.fight.status is Status.RUNNING:
            if self.risen:
                play.game.on_join(play, list(self.risen))
            play.game.on_adjust(play, "")
            self._tell_who_fell_and_rose(play)
        # A turn that moves on shows by itself, and a bare notice could give away a change to a hidden foe.
        play.secret = play.story.sentence == opening

    def _tell_who_fell_and_rose(self, play: AnyPlay) -> None:
        risen = []
        for key in play.table.present():
            was_up, is_up = (play.game.strength(table, key) > 0 for table in (play.before, play.table))
            if was_up and not is_up and key not in play.story.defeated:
                play.story.defeated.append(key)
                play.story.tell("{} is out.", play.table.sheets[key])
            elif is_up and (not was_up or key in self.risen):
                risen.append(play.table.sheets[key])
        if risen:
            play.story.tell("Back in the fight: {}.", listed(*risen))
