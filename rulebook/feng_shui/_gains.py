"""What an edit gives a hero, as advancements."""

from collections.abc import Iterator

from rulebook.feng_shui.sheet import FengShuiSheet
from rulebook.table import Item, _Step

Gain = tuple[str, tuple[_Step, ...]]


def gains(old: FengShuiSheet, new: FengShuiSheet) -> Iterator[Gain]:
    numbers = {
        "attack": new.attack_skill or "Attack",
        "backup": new.backup_skill or "Backup attack",
        "defense": "Defense",
        "toughness": "Toughness",
        "speed": "Speed",
        "max_fortune": new.fortune_name.value,
    }
    for field, label in numbers.items():
        was, now = getattr(old, field), getattr(new, field)
        step = _Step(field, was, now)
        if was is None and now is not None:
            yield f"New backup attack: {label} {now}", (step, _Step("backup_skill", old.backup_skill, new.backup_skill))
        elif now is not None and now > was:
            yield f"{label} {was} → {now}", (step,)
    skills = {skill.key: skill.value for skill in old.skills}
    for skill in new.skills:
        if skill.key not in skills:
            yield f"New skill: {skill.name} {skill.value}", _added("skills", skill)
        elif skill.value > (value := skills[skill.key]):
            step = _Step("value", value, skill.value, "skills", skill.key, skill.name)
            yield f"{skill.name} {value} → {skill.value}", (step,)
    known = {schtick.key for schtick in old.schticks}
    yield from ((f"New schtick: {s.name}", _added("schticks", s)) for s in new.schticks if s.key not in known)


def _added(among: str, line: Item) -> tuple[_Step, ...]:
    return (_Step(among=among, key=line.key, name=line.name),)
