"""Put the lines of one Feng Shui character on a draft."""

import re
from itertools import pairwise

from characters.reading.blocks import Block, Entry, could_be_name, is_titled
from characters.reading.drafts import quoted
from characters.reading.feng_shui import _vehicles
from characters.reading.feng_shui.draft import FengShuiDraft, SkillDraft
from characters.reading.feng_shui.extras import read_named_attack, read_schtick, read_skill
from characters.reading.feng_shui.labels import _BACKGROUND, SECTIONS, SKILL, Field, kind_named
from characters.reading.feng_shui.naming import read_naming
from characters.reading.feng_shui.stats import Stat, read_stats
from characters.reading.feng_shui.weapons import read_weapons
from characters.reading.filler import Filler
from characters.reading.labels import _DETAILS
from characters.reading.lines import fold, items
from rulebook.feng_shui.sheet import FortuneName, Kind
from rulebook.limits import NAME_LENGTH

_BEST_MOOK_ATTACK = 10
_BONUS = re.compile(r"(?<![(\w])[-+]?\d++ (?!\w++[,)])[^\W\d]")
_NEXT_DETAIL = re.compile(rf"(?:[,;.]| [-–—/|·•])?[ \t](?=(?:{_DETAILS}|{'|'.join(_BACKGROUND)}) ?:)", re.I)
_NEXT_SKILL = re.compile(rf"(?<=\d) (?:and )?(?=info\b|{SKILL.pattern}:? \d)", re.I)


def _is_rules_text(entry: Entry) -> bool:
    """Whether a line says what a schtick does, and doesn't name one or list several."""
    text = entry.text
    opening = re.split(r": | [-–—] |\t", text, maxsplit=1)[0]
    if opening != text and opening.count(" ") < 3 and not text[:1].islower():
        return False
    ends_sentence, has_bonus = text.endswith((".", "!")), bool(_BONUS.search(opening))
    if is_titled(opening.replace(",", "")):
        return ends_sentence and has_bonus
    listed = items(text)
    if ends_sentence or any(item[:1].islower() for item in listed):
        return True
    return not entry.line.bullet and (has_bonus or any(item.partition("(")[0].count(" ") > 4 for item in listed))


def _may_be_rules_text(title: Entry, entry: Entry) -> bool:
    """A few words set unlike the name above them may be its text (“Ignore range”) or a name (“Hard to kill”)."""
    is_next_bullet = title.line.bullet and entry.line.bullet and entry.line.indent <= title.line.indent
    has_own_text = read_schtick(entry.text, needs_text=True) is not None
    return is_titled(title.text) and not (is_titled(entry.text) or is_next_bullet or has_own_text)


def _carry_schticks_over_blank_lines(entries: list[Entry]) -> None:
    """A paragraph of a title over rules text is one more schtick."""
    in_list = False
    for entry, below in pairwise(entries):
        if not entry.is_plain:
            in_list = entry.field is Field.SCHTICKS
        elif in_list and entry.line.after_blank and not entry.continues:
            is_text = _is_rules_text(below) or _may_be_rules_text(entry, below)
            is_title = could_be_name(entry.text) and below.is_plain and is_text
            in_list = entry.continues = is_title
            below.continues |= is_title


class FengShuiFiller(Filler):
    def __init__(self) -> None:
        self.foe = FengShuiDraft()
        self.under: Field | None = None
        self.taken: set[Stat] = set()
        self._attacks: list[Stat] = []
        self._title: Entry | None = None
        """The last schtick's name, if it had a line to itself, so that its text may follow."""
        self.section: Kind | None = None
        self._is_vehicle = False
        super().__init__(self.foe)

    def fill(self, block: Block) -> None:
        # The kind may stand above the name, and a section's heading belongs to nobody.
        strays = [entry for entry in block.strays if entry.field not in (Field.SECTION, Field.KIND)]
        kinds = [entry for entry in block.strays if entry.field is Field.KIND]
        self._is_vehicle = all(entry.field is Field.VEHICLE for entry in block.stats)
        _carry_schticks_over_blank_lines(block.entries)
        super().fill(Block(block.name, [*kinds, *block.entries], block.stats, strays))
        self._rank_attacks()
        foe = self.foe
        foe.notes += foe.archetype[1:]  # under a heading, only the first line names it
        del foe.archetype[1:]
        if self._is_vehicle:
            self._keep_to_a_vehicle()
            return
        foe.kind = read_naming(foe.name).kind or foe.kind
        self._settle_kind()
        naming = read_naming(foe.name, is_group=foe.kind is Kind.MOOKS)
        if naming.count is None or (foe.group_size is None and foe.kind is Kind.MOOKS):
            foe.name = naming.name
            foe.group_size = foe.group_size if naming.count is None else naming.count

    def take(self, entry: Entry) -> None:
        if not entry.is_plain or (entry.line.after_blank and not entry.continues):
            self.under = entry.field if isinstance(entry.field, Field) and entry.label else None
        if entry.has_stats:
            self.section = SECTIONS.get(entry.label, self.section)
        field = entry.field or (self.under if entry.continues or self.under is Field.SCHTICKS else None)
        if not entry.text and isinstance(field, Field):
            return
        if field is Field.VEHICLE:
            self._take_vehicle(entry)
        elif self._is_vehicle and field is Field.KIND and fold(entry.text) == Kind.VEHICLE:
            return
        elif self._is_vehicle and isinstance(field, Field) and field not in (Field.SCHTICKS, Field.SECTION):
            self.foe.set_aside(entry.line.text, "A vehicle has no place for this")
        elif field is Field.STATS or (entry.has_stats and field is None):
            self._take_stats(entry)
        elif field in (Field.WEAPONS, Field.DAMAGE):
            self._take_weapons(entry.text, is_labelled=bool(entry.label or entry.continues))
        elif field is Field.SKILLS:
            self._take_skills(entry.text)
        elif field is Field.SCHTICKS:
            self._take_schticks(entry)
        elif field is Field.NAMED_ATTACK and (attack := read_named_attack(entry.text)):
            self.foe.named_attacks.append(attack)
        elif field is Field.KIND and (kind := kind_named(entry.text)):
            self.foe.kind = kind
        elif field is not Field.SECTION and not self._took_unlabelled_schtick(entry):
            super().take(entry)

    def _keep_detail(self, detail: str) -> list[str]:
        label, _, text = detail.partition(":")
        field, text = _BACKGROUND.get(fold(label)), text.strip()
        if field == "archetype":
            return self._keep_archetype(detail, text)
        if field is None:
            return super()._keep_detail(detail)
        lines: list[str] = getattr(self.foe, field)
        lines += [text] if text else []
        return lines

    def _keep_archetype(self, detail: str, text: str) -> list[str]:
        """It is a word or two, and often shares its line."""
        foe = self.foe
        name, *rest = _NEXT_DETAIL.split(text, maxsplit=1)
        if foe.archetype or len(name) > NAME_LENGTH:
            return super()._keep_detail(detail)
        foe.archetype += [name] if name else []
        return self._keep_detail(*rest) if rest else foe.notes if name else foe.archetype

    def _take_vehicle(self, entry: Entry) -> None:
        line = _vehicles.read_vehicle(entry.text)
        if line is None or not self._is_vehicle:
            self.foe.set_aside(entry.text, "Only a vehicle has these")
            return
        for key, value in line.numbers:
            self._take_stat(Stat(key, value))
        for text in line.rest:
            self.foe.set_aside(text)

    def _keep_to_a_vehicle(self) -> None:
        foe = self.foe
        foe.kind, foe.name = Kind.VEHICLE, _vehicles.without_kind(foe.name)
        for text in (*foe.archetype, *foe.hook, *foe.sites):
            foe.set_aside(text, "A vehicle has no place for this")
        foe.archetype, foe.hook, foe.sites = [], [], []

    def _take_stats(self, entry: Entry) -> None:
        line = read_stats(entry.text)
        if line is None:
            self.foe.set_aside(entry.text)
            return
        if line.is_mooks:
            self.foe.kind = Kind.MOOKS
        if line.doubt:
            self.foe.doubt(line.doubt)
        if line.head and not entry.head:
            self.foe.set_aside(line.head)
        for stat in line.stats:
            self._take_stat(stat)
        for text in line.rest:
            if kind := kind_named(text):
                self.foe.kind = kind
            elif count := re.fullmatch(r"[x×] ?(\d{1,3})", text):
                self.foe.group_size = int(count[1])
            elif re.fullmatch(r"[\d\s]++", text):
                self.foe.set_aside(text, "This number has no label")
            else:
                arms = re.sub(r"^(?:damage|dmg|weapons?):? (?=\d++ \(|\D)", "", text, flags=re.I)
                self._take_weapons(arms, is_labelled=arms != text)

    def _take_stat(self, stat: Stat) -> None:
        foe = self.foe
        if stat in self.taken:  # A table with a row for each weapon repeats the stats.
            return
        self.taken.add(stat)
        if stat.footnote:
            foe.set_aside(stat.footnote, f"Read as plain {stat.value}")
        if stat.key in ("attack", "backup"):
            self._attacks.append(stat)
        elif getattr(foe, stat.key) is not None:
            foe.set_aside(f"{stat.name or stat.key.replace('_', ' ').capitalize()} {stat.value}", "Given twice")
        else:
            setattr(foe, stat.key, stat.value)
            if stat.key == "fortune" and stat.name.title() in tuple(FortuneName):
                foe.fortune_name = FortuneName(stat.name.title())

    def _rank_attacks(self) -> None:
        """What the sheet calls its attack is the main one. Failing that, the best is."""
        foe = self.foe
        ranked = sorted(self._attacks, key=lambda stat: (stat._is_unranked, -stat.value * stat._is_unranked))
        main = next((stat for stat in ranked if stat.key == "attack"), None)
        foe.attack = SkillDraft(main.name, main.value) if main else None
        others = sorted((stat for stat in ranked if stat is not main), key=lambda stat: stat.key != "backup")
        foe.backup = SkillDraft(others[0].name, others[0].value) if others else None
        foe.skills[:0] = [SkillDraft(stat.name or "Attack", stat.value) for stat in others[1:]]

    def _take_weapons(self, text: str, *, is_labelled: bool) -> None:
        armoury = read_weapons(text)
        for weapon in armoury.weapons:
            if SKILL.fullmatch(weapon.name) and weapon.concealment is None:
                self.foe.skills.append(SkillDraft(weapon.name, weapon.damage))
            else:
                self.foe.weapons.append(weapon)
        self.foe._arms_listed += armoury._listed
        self.foe.notes += armoury.remarks
        for doubt in armoury.doubts:
            self.foe.doubt(doubt)
        for guess in () if is_labelled else armoury.guesses:
            self.foe.doubt(f"{quoted(guess)} was read as a weapon. If it is a skill, put “Skills:” before it.")
        if armoury.unread:
            self.foe.set_aside(", ".join(armoury.unread))

    def _take_skills(self, text: str) -> None:
        for item in items(_NEXT_SKILL.sub(", ", text)):
            if skill := read_skill(item):
                self.foe.skills.append(skill)
            else:
                self.foe.set_aside(item, "This skill has no value")

    def _take_schticks(self, entry: Entry) -> None:
        title, self._title = self._title, None
        if title and not entry.label and _is_rules_text(entry):
            self.open = self.foe.schticks[-1].text
            self.open.append(entry.text)
            return
        if self._took_unlabelled_schtick(entry, labelled=True):
            return
        named = [read_schtick(item, needs_text=False) for item in items(entry.text)]
        if self.open is not None and (_is_rules_text(entry) or not all(named)):
            self.open.append(entry.text)
        elif all(named):
            if title and not entry.label and _may_be_rules_text(title, entry):
                joined = quoted(f"{title.text}: {entry.text}")
                self.foe.doubt(f"{quoted(entry.text)} was read as a schtick. If it is the text of one, write {joined}.")
            self.foe.schticks += filter(None, named)
            self.open, self._title = None, entry if len(named) == 1 else None
        else:
            self.foe.set_aside(entry.text)

    def _took_unlabelled_schtick(self, entry: Entry, *, labelled: bool = False) -> bool:
        in_prose = self.open is self.foe.notes or self.open is self.foe.description
        if not labelled and (not entry.is_plain or not self.seen_stats or entry.continues):
            return False
        if not labelled and in_prose and not entry.line.after_blank and self.open is self.foe.description:
            return False
        schtick = read_schtick(entry.text, needs_text=True)
        if schtick is None or schtick.name[0].islower():
            return False
        self.foe.schticks.append(schtick)
        self.open = schtick.text
        return True

    def _settle_kind(self) -> None:
        foe = self.foe
        if foe.kind is not None:
            return
        weak = foe.attack is not None and foe.attack.value <= _BEST_MOOK_ATTACK
        hinted = weak or self.section is Kind.MOOKS or foe.group_size or re.search(r"\bmooks?\b", foe.name, re.I)
        if foe.toughness is None and hinted:
            foe.kind = Kind.MOOKS
        elif self.section is not Kind.MOOKS:
            foe.kind = self.section
