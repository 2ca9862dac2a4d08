"""Keeping the numbers in the editor's boxes the same as those that will be saved."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from msgspec import structs

from rulebook.controls import Control, Widget
from rulebook.game import Section
from rulebook.table import Sheet


def controls_in(sections: Iterable[Section]) -> Iterator[Control]:
    return (control for section in sections for group in section.groups for control in group.controls)


def set_by_game(sections: Iterable[Section], draft: Sheet) -> list[str]:
    """The boxes to which the game gave a number other than the draft's, as a change of kind does."""
    numbers = (each for each in controls_in(sections) if each.widget is Widget.NUMBER and each.value is not None)
    return [each.name for each in numbers if getattr(draft, each.name, each.value) != each.value]


def wrongly_empty(sections: Iterable[Section], typed: Mapping[str, object], path: str) -> list[str]:
    """The empty boxes that would be saved as a number which nobody saw. An empty box may stand for 0 or for nothing."""
    numbers = (each for each in controls_in(map(without_last_line, sections)) if each.widget is Widget.NUMBER)
    names = (path + control.name for control in numbers if control.value)
    return [name for name in names if name in typed and not str(typed[name]).strip()]


def without_last_line(section: Section) -> Section:
    return structs.replace(section, groups=section.groups[:-1]) if section.is_list else section


def with_one_blank_line(section: Section, begun: Collection[str]) -> Section:
    """`begun` are the keys of new lines that have no name yet. Such a line is its list's blank one."""
    steps = {step for group in section.groups for control in group.controls for step in control.name.split(".")}
    return section if steps.isdisjoint(begun) else without_last_line(section)


def with_placeholders(section: Section, of: Iterable[Section]) -> Section:
    """What an empty box stands for can depend on the whole sheet, so it is taken from the sheet as it will be saved."""
    texts = {control.name: control.placeholder for control in controls_in(of)}

    def updated(control: Control) -> Control:
        return structs.replace(control, placeholder=texts.get(control.name, control.placeholder))

    groups = (structs.replace(group, controls=tuple(map(updated, group.controls))) for group in section.groups)
    return structs.replace(section, groups=tuple(groups))
