"""Effects that stay on a character for a time, in every game."""

from enum import StrEnum

from msgspec import Struct

from rulebook import limits


class Until(StrEnum):
    NEXT_ATTACK = "next attack"
    KEYFRAME = "next keyframe"
    SEQUENCE_END = "end of the sequence"  # or of the round, in a game that has those
    FIGHT_END = "end of the fight"
    REMOVED = "permanent"
    NEXT_ROLL = "next roll"
    SESSION_END = "end of the session"

    @property
    def _needs_a_fight(self) -> bool:
        return self in (Until.KEYFRAME, Until.SEQUENCE_END, Until.FIGHT_END)


class TimedEffect(Struct, frozen=True):
    """One that lasts no longer than a fight is kept on the fighter, and any other on the sheet."""

    key: str
    name: limits.ShortText
    stat: str = ""  # the number that it changes, in its game's words
    change: limits.Signed = 0
    until: Until = Until.REMOVED
    # One that is tied to the fight's clock ends when this sequence or round reaches this shot, 0 being its end.
    sequence: int = 0
    shot: int = 0
    # What a worded rule gave: a condition, or else one clause of a sentence, whose amount is in `change`.
    condition: limits.ShortText = ""
    sentence: str = ""  # as it was written, so that editing the rule doesn't change what is under way
    clause: int = 0
    giver: str = ""  # the foe whose secret it is, if any

    def has_run_out(self, sequence: int, shot: int) -> bool:
        return self.sequence > 0 and (sequence, -shot) >= (self.sequence, -self.shot)
