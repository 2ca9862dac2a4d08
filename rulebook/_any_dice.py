"""Dice that belong to no rule, written as gamers write them: 2d10+3."""

import re

from rulebook import limits
from rulebook.dice import Dice, Thrown
from rulebook.lines import say
from rulebook.play import Progress
from rulebook.refusal import Refusal
from rulebook.story import Cluster, Die, Roll, Story

KIND = "any-dice"
MOST_SIDES = 100
_TERM = r"(?:([0-9]*)d([0-9]+|%)|([0-9]+))"
_SIGNED_TERM = re.compile(rf"([-+]?){_TERM}")
# What follows the sum says what it is for, so it can't start as more of the sum would.
_WRITTEN = re.compile(rf"(?P<sum>{_TERM}(?: ?[-+] ?{_TERM})*)(?:[:,]? (?![-+*/×0-9]|d[0-9%])(?P<purpose>.+))?", re.I)
_COMMAND = re.compile(r"^[/!]?r(?:oll)? ", re.I)  # as it is typed to a chat's dice bot
_MINUSES = str.maketrans("−–", "--")


def roll(text: str, roller: str, dice: Dice) -> tuple[Story, Progress]:
    """Raises Refusal before any die is thrown."""
    terms, purpose = _read(text)
    clusters, thrown, total, written = [], {}, 0, ""
    for place, (sign, count, sides) in enumerate(terms):
        faces = tuple(dice.face(sides) for _ in range(count if sides else 0))
        total += (sum(faces) if sides else count) * (-1 if sign == "−" else 1)
        written += f"{sign}{count}" + f"d{sides}" * bool(sides)
        if faces:
            clusters.append(Cluster(tuple(Die(face, sides) for face in faces), sign))
            thrown[str(place)] = Thrown("", sides, faces, place=place)
    sentence = say("{} rolls {}{}: {}.", roller, written, purpose and f" ({purpose})", total)
    added = "".join(f"{sign or '+'}{count} " for sign, count, sides in terms if not sides)
    shown = Roll("", tuple(clusters), (added and f"{added}= ") + str(total).replace("-", "−"), telling=False)
    return Story(sentence, [shown]), Progress(thrown=thrown)


def _read(text: str) -> tuple[list[tuple[str, int, int]], str]:
    """Each term's sign, count and sides, of which a plain number has none. Then what the roll is for."""
    text = _COMMAND.sub("", " ".join(text.split()))
    found = _WRITTEN.fullmatch(text.translate(_MINUSES)) if len(text) <= limits.NAME_LENGTH else None
    if not found or "d" not in found["sum"].lower():
        raise Refusal("Write dice to add or take away, such as 2d10+3, d20 or 3d6−1d4.")
    terms = []
    for sign, count, sides, number in _SIGNED_TERM.findall(found["sum"].lower().replace(" ", "")):
        size = 100 if sides == "%" else int(sides or 0)
        if sides and not 2 <= size <= MOST_SIDES:
            raise Refusal(f"A die has from 2 to {MOST_SIDES} sides.")
        if int(number or 0) > limits.NUMBER:
            raise Refusal(f"A number can be at most {limits.NUMBER:,}.")
        terms.append((sign.replace("-", "−"), int(number or count or 1), size))
    counts = [count for _, count, sides in terms if sides]
    if 0 in counts or sum(counts) > limits.POOL_DICE:
        raise Refusal(f"Roll from 1 to {limits.POOL_DICE} dice.")
    return terms, text[found.start("purpose") :] if found["purpose"] else ""
