"""A pool under sentences: dice are added, then capped, and their size changes."""

from msgspec import structs

from rulebook import limits
from rulebook.risus._sentences.dice_words import AddDice, AtMost, Resize, ScorePlusDice
from rulebook.risus.rolls.roll import Pool
from rulebook.risus.sheet import DIE_SIZES
from rulebook.sentences._tree import Change


def changed(before: Pool, changes: list[tuple[str, Change]]) -> Pool:
    """Each change comes with its reason, for the log."""
    pool = structs.replace(before, added=before.added.copy())
    for why, change in changes:
        pool.add(change.size if isinstance(change, AddDice) else 0, why)
    caps = [(why, change.size) for why, change in changes if isinstance(change, AtMost)]
    for why, most in [*caps, ("over a pool’s limit", max(limits.POOL_DICE, before.count))]:
        pool.add(min(0, most - pool.count), why)
    pool.sides = _resized(pool.sides, changes)
    return pool


def plus_dice(pool: Pool, score: ScorePlusDice, changes: list[tuple[str, Change]]) -> Pool:
    """What is really thrown under "1d6 plus your dice". No dice score 0."""
    terms = "".join(f" {'+' if dice > 0 else '−'} {abs(dice)} {why}" for dice, why in pool.added)
    sides = _resized(score.sides, changes)
    source = f"{pool.source}{terms}, so {pool.count} plus {score.count}d{sides}"
    return Pool(score.count if pool.count else 0, sides, source)


def _resized(sides: int, changes: list[tuple[str, Change]]) -> int:
    if not (steps := sum(change.size for _, change in changes if isinstance(change, Resize))):
        return sides
    place = next((at for at, size in enumerate(DIE_SIZES) if size >= sides), len(DIE_SIZES) - 1)
    return DIE_SIZES[min(max(0, place + steps), len(DIE_SIZES) - 1)]
