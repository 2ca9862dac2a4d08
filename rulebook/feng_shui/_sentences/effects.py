"""What a sentence can make happen in Feng Shui. `Acts` carries it out."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

from rulebook.feng_shui._circumstances import WOUND
from rulebook.feng_shui._sentences.moments import FORTUNE, WOUNDS
from rulebook.feng_shui._sentences.number_words import Step
from rulebook.feng_shui.sheet import Place, Stat
from rulebook.feng_shui.state import is_running
from rulebook.sentences._amounts import measured
from rulebook.sentences._grammar import Senseless, Words
from rulebook.sentences._shape import Act
from rulebook.sentences._tree import DICE, EVERYTHING, Change, Event, Need, Who, amount_says

WOUND_WORDS = Words(heading="Wounds")
WORDS = Words(heading="Shots, Fortune and weapons")


class WoundChange(Change, frozen=True):
    """To the wounds of the hit in hand, after Toughness. With no amount, there are none."""

    MAY_READ = EVERYTHING

    is_dealt: bool = False
    replaces: bool = False
    unit: str = WOUND  # a vehicle's points are changed in the same ways

    @property
    def units(self) -> str:
        return f"{self.unit}s"

    def says(self, who: Who) -> str:
        if self.amount is None:
            return f"cause no {self.units}" if self.is_dealt else f"escape the {self.units}"
        if self.replaces:
            return f"cause {measured(self.amount, self.unit, self.units)} in place of the usual"
        size = measured(self.amount, self.unit, self.units, "more" if self.sign > 0 else "fewer")
        return f"{'cause' if self.is_dealt else 'suffer'} {size}"

    def brief(self) -> str:
        sign = "" if self.replaces else "+" if self.sign > 0 else "−"
        size = "no" if self.amount is None else sign + amount_says(self.amount)
        return f"{'deal' if self.is_dealt else 'take'} {size} {self.unit}{'s' * (self.amount != 1)}"


class WoundScale(WoundChange, frozen=True):
    """Comes after the additions. It never makes wounds out of none, so its sign is that of a cut."""

    step: Step = Step.CAP

    def applied_to(self, wounds: int) -> int:
        if self.step is Step.CAP:
            return min(wounds, abs(self.size))
        return wounds * 2 if self.step is Step.DOUBLE else (wounds + 1) // 2

    def says(self, who: Who) -> str:
        size = {Step.DOUBLE: f"twice the {self.units}", Step.HALVE: f"half the {self.units}, rounding up"}.get(
            self.step
        )
        size = size or f"no more than {measured(self.amount, self.unit, self.units)} at a time"
        return f"{'cause' if self.is_dealt else 'suffer'} {size}"

    def brief(self) -> str:
        size = {Step.DOUBLE: "double", Step.HALVE: "half"}.get(self.step, f"at most {amount_says(self.amount or 0)}")
        return f"{'deal' if self.is_dealt else 'take'} {size} {self.units}"


def changed(wounds: int, changes: Sequence[WoundChange]) -> int:
    """What is dealt, and then what is taken of that. Their amounts are known."""
    for is_dealt in (True, False):
        some = [change for change in changes if change.is_dealt is is_dealt]
        if any(change.amount is None for change in some) or not (wounds or is_dealt):
            return 0
        wounds = next((change.size for change in reversed(some) if change.replaces), wounds)
        scales = [change for change in some if isinstance(change, WoundScale)]
        wounds = max(0, wounds + sum(change.size for change in some if not (change.replaces or change in scales)))
        for scale in sorted(scales, key=lambda each: each.step):
            wounds = scale.applied_to(wounds)
    return wounds


class Sized(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        return self.amount != 0 and self.has_room(at, at.table.sheets[key])

    def has_room(self, at: Any, sheet: Any) -> bool:
        return True


class TakeWounds(Sized, frozen=True):
    """Harm of its own, which ignores Toughness."""

    def happen(self, at: Any, key: str) -> None:
        at.acts.hurt(at, key, self.size)

    def says(self, who: Who) -> str:
        return f"suffer {measured(self.amount, 'wound', 'wounds')}, which Toughness doesn’t lessen"


class TakeSmackdown(Sized, frozen=True):
    def happen(self, at: Any, key: str) -> None:
        at.acts.hurt(at, key, self.size, less_toughness=True)

    def says(self, who: Who) -> str:
        return f"suffer {measured(self.amount, 'wound', 'wounds')} less {who.own} Toughness"


class Heal(Sized, frozen=True):
    REACHES_THE_FALLEN = True

    def has_room(self, at: Any, sheet: Any) -> bool:
        return bool(sheet.wounds or (at.wounds_in_hand and sheet.key == at.victim))

    def happen(self, at: Any, key: str) -> None:
        at.acts.heal(at, key, self.size)

    def says(self, who: Who) -> str:
        return f"recover from {measured(self.amount, 'wound', 'wounds')}"


class ShiftShots(Sized, frozen=True):
    def has_room(self, at: Any, sheet: Any) -> bool:
        return is_running(at.table) and sheet.is_up

    def happen(self, at: Any, key: str) -> None:
        at.acts.shift_shots(at, key, self.size)

    def says(self, who: Who) -> str:
        return f"move {'up' if self.sign > 0 else 'down'} the shot counter by {measured(self.amount, 'shot', 'shots')}"


class ActNext(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        if not is_running(at.table):
            return False
        shots = [at.table.fighters[other].shot for other in at.table.present() if not at.is_down(other)]
        is_paying = key == at.roller  # and so about to drop down the counter
        return bool(is_paying or at.table.fighters[key].shot < max(max(shots, default=0) - 1, 1))

    def happen(self, at: Any, key: str) -> None:
        at.acts.act_next(at, key)

    def says(self, who: Who) -> str:
        return "move up to the shot after this one"


class ShiftFortune(Sized, frozen=True):
    REACHES_THE_FALLEN = True

    def has_room(self, at: Any, sheet: Any) -> bool:
        return bool(sheet.fortune < sheet.max_fortune if self.sign > 0 else sheet.fortune)

    def happen(self, at: Any, key: str) -> None:
        at.acts.shift_fortune(at, key, self.size)

    def says(self, who: Who) -> str:
        points = measured(self.amount, "Fortune")
        return f"get back {points}, up to {who.own} maximum" if self.sign > 0 else f"forfeit {points}"


class ShiftMarks(Sized, frozen=True):
    REACHES_THE_FALLEN = True

    def has_room(self, at: Any, sheet: Any) -> bool:
        return bool(not sheet.is_mooks if self.sign > 0 else sheet.marks)

    def happen(self, at: Any, key: str) -> None:
        at.acts.shift_marks(at, key, self.size)

    def says(self, who: Who) -> str:
        return f"{'receive' if self.sign > 0 else 'erase'} {measured(self.amount, 'Mark of Death', 'Marks of Death')}"


class DropWeapon(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        sheet = at.table.sheets[key]
        return bool(sheet.in_hand and not sheet.is_mooks)

    def happen(self, at: Any, key: str) -> None:
        at.acts.drop_weapon(at, key)

    def says(self, who: Who) -> str:
        return f"let {who.own} weapon fall"


class ReloadGuns(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        return any(not gun.works and gun.place is not Place.DROPPED for gun in at.table.sheets[key].weapons)

    def happen(self, at: Any, key: str) -> None:
        at.acts.reload(at, key)

    def says(self, who: Who) -> str:
        return f"have {who.own} guns loaded and unjammed, for no shots"


class RunDry(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        sheet = at.table.sheets[key]
        return not sheet.is_mooks and any(gun.reload is not None and gun.works for gun in sheet.in_hand)

    def happen(self, at: Any, key: str) -> None:
        at.acts.run_dry(at, key)

    def says(self, who: Who) -> str:
        return f"find the guns in {who.own} hands empty"


class GetBoost(Event, frozen=True):
    stat: Stat = Stat.ATTACK

    def would_change(self, at: Any, key: str) -> bool:
        return is_running(at.table)

    def happen(self, at: Any, key: str) -> None:
        at.acts.boost(at, key, self.stat)

    def says(self, who: Who) -> str:
        return f"receive a boost to {self.stat}"


class FreeAttack(Event, frozen=True):
    def would_change(self, at: Any, key: str) -> bool:
        return bool(at.may_attack_freely(key))

    def happen(self, at: Any, key: str) -> None:
        at.acts.attack_freely(at, key)

    def says(self, who: Who) -> str:
        return "attack at once, for no shots"


class Reroll(Event, frozen=True):
    """A roll has one swerve, whoever is said to throw it again."""

    NEEDS = DICE

    def happen(self, at: Any, key: str) -> None:
        """It is thrown while its roll is in hand, by `rerolling`."""

    def says(self, who: Who) -> str:
        return "have the swerve thrown again, and the new one stands"


class TakeTheHit(Event, frozen=True):
    NEEDS = Need.ROLL

    def would_change(self, at: Any, key: str) -> bool:
        return bool(at.may_shield(key))

    def happen(self, at: Any, key: str) -> None:
        """They step in while the hit is in hand, by `harming`."""

    def says(self, who: Who) -> str:
        return f"step in, and suffer that hit against {who.own} own Toughness"


def _of(kind: Any, sign: int = 1, **fields: object) -> Any:
    return lambda amount: kind(amount=amount, sign=sign, **fields)


def _say_wounds(*_: object) -> NoReturn:
    raise Senseless("Damage is a weapon’s number. For what someone takes, say wounds.")


def add_harm(words: Words, unit: str, spelt: str, taking: Any) -> None:
    """Every way to deal and take one unit of harm. `taking` makes the harm of its own, from an amount."""
    units = f"{unit}s"
    for verb, is_dealt in (("(deal|inflict)", True), ("(take|suffer)", False)):
        change, scale = partial(WoundChange, is_dealt, unit=unit), partial(WoundScale, is_dealt, unit=unit)
        words.add(
            "effect",
            lambda sign, amount, change=change: change(amount=amount, sign=sign),
            f"{verb} {{sign}} {{amount}} {spelt}",
            examples=[f"deal +3 {units}" if is_dealt else f"take 5 fewer {units}"],
        )
        words.add("effect", _of(change), f"~{verb} {{some}} (more|extra) {spelt}")
        words.add("effect", _of(change, -1), f"~{verb} {{some}} (fewer|less) {spelt}")
        usual = "" if unit == WOUND else "~"  # the editor suggests the rarer ways for wounds alone
        words.add(
            "effect",
            _of(change, replaces=True) if is_dealt else taking,
            f"{usual * is_dealt}{verb} {{some}} {spelt}",
            f"{verb} {spelt} equal to {{amount}}",
            examples=[f"deal 5 {units}"] * (not usual) if is_dealt else [f"take 3 {units}"],
        )
        words.fixed("effect", change(), f"{usual}{verb} no {spelt}")
        for word, step in (("half", Step.HALVE), ("double", Step.DOUBLE)):
            words.fixed("effect", scale(step=step, amount=2, sign=-1), f"{usual}{verb} {word} {spelt}")
        words.add(
            "effect",
            _of(scale, -1),
            f"{usual}{verb} (at most|no more than) {{amount}} {spelt}",
            examples=[] if is_dealt or usual else [f"take at most 10 {units}"],
        )


add_harm(WOUND_WORDS, WOUND, WOUNDS, _of(TakeWounds))
WOUND_WORDS.add(
    "effect",
    _say_wounds,
    "~take {some} [more|extra|less|fewer] damage",
    "take {sign} {amount} damage",
    "take no damage",
)
WOUND_WORDS.add(
    "effect",
    _of(TakeSmackdown),
    "(take|suffer) a Smackdown (of|equal to) {amount}",
    "(take|suffer) [a] {number} Smackdown",
    examples=["take a Smackdown of 12"],
)
WOUND_WORDS.add(
    "effect",
    _of(Heal),
    f"(heal|recover) {{some}} {WOUNDS}",
    f"(heal|recover) {WOUNDS} equal to {{amount}}",
    examples=["heal 7 wounds"],
)
WOUND_WORDS.fixed("effect", TakeTheHit(), "take the (hit|wounds) instead")
WOUND_WORDS.add("effect", _of(ShiftMarks), "gain {some} Mark of Death", examples=["gain a Mark of Death"])
WOUND_WORDS.add("effect", _of(ShiftMarks, -1), "(lose|remove) {some} Mark of Death", examples=["lose a Mark of Death"])

WORDS.add("effect", _of(ShiftShots, -1), "lose {some} shot", examples=["lose 1 shot"])
WORDS.add("effect", _of(ShiftShots), "(gain|regain) {some} shot", examples=["gain 1 shot"])
WORDS.fixed("effect", ActNext(), "act [again] on the next shot")
WORDS.add("effect", _of(ShiftFortune), f"(regain|gain) {{some}} {FORTUNE}", examples=["regain 1 Fortune"])
WORDS.add("effect", _of(ShiftFortune, -1), f"lose {{some}} {FORTUNE}", examples=["lose 1 Fortune"])
WORDS.fixed("effect", FreeAttack(), "(make|get) a free attack")
WORDS.fixed("effect", Reroll(), "reroll (the|{own}) swerve")
WORDS.fixed("effect", DropWeapon(), "drop {own} weapon", "are disarmed")
WORDS.fixed("effect", ReloadGuns(), "reload [{own} gun]")
WORDS.fixed("effect", RunDry(), "run out of (ammo|ammunition|bullets)")
WORDS.fixed("boost", GetBoost(), "a boost", "an attack boost")
WORDS.fixed("boost", GetBoost(Stat.DEFENSE), "a Defense boost")
WORDS.add("effect", lambda boost: boost, "(get|gain) {boost}")
WORDS.add(
    "act",
    lambda said, who, boost: Act(said, boost, who),
    "give {subject} {boost}",
    examples=["give an ally a boost"],
    said=True,
)
