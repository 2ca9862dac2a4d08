"""Attack, Defense, Toughness, Speed and Fortune, with full or short labels, in any order."""

import itertools
import re
from dataclasses import dataclass, field

from characters.reading.feng_shui.naming import read_naming

ATTACK_SKILLS = {
    "Guns": r"guns?",
    "Martial Arts": r"martial arts?|m\.?a\.?",
    "Sorcery": r"sorcery|sorc?",
    "Creature Powers": r"creature(?: powers?)?",
    "Mutant": r"mutant(?: powers?)?",
    "Scroungetech": r"scrounge ?tech",
}
_SKILL = "|".join(ATTACK_SKILLS.values())
_LABELS = {
    "backup": r"(?:back-?up|secondary|second)(?: attack)?",
    "attack": rf"(?:(?:main|primary) )?attack(?: value)?|atk|att|av|attaque|angriff|{_SKILL}",
    "defense": r"d[eé]fen[cs]e|def|dfn|verteidigung",
    "toughness": r"toughness|tough|tou|tgh|tgn|tuf",
    "speed": r"speed|spd|spe|vitesse",
    "fortune": r"fortune|fort|(?-i:For|FOR)|chi|magic|genome",
    "group_size": r"number|count|group size|quantity|qty",
    "badly_impaired_at": r"badly impaired at",
    "impaired_at": r"impaired at",
    "down_at": r"down at",
}
CORE = ("attack", "defense", "toughness", "speed")
_ANY_LABEL = "|".join(_LABELS.values())
_LABEL = "(?P<label>" + "|".join(f"(?P<{key}>{words})" for key, words in _LABELS.items()) + ")"
_STAT = re.compile(
    rf"(?<![\w'’-]){_LABEL}\.?(?:[ :=\t]{{1,3}}\((?P<named>[^\W\d][^()]*+)\)|[ :=\t]{{1,3}}(?P<skill>{_SKILL}))?"
    r"(?: AV)?(?:[ :=\t_]{0,12}+|[ ]?[-–—] )(?P<open>\()?(?P<value>\d{1,4}+)(?!/[\d–-]++/|[.,]\d|d\d)(?(open)\))"
    rf"(?:/(?P<second>\d\d?+))?(?P<star>\*++)?(?: \((?P<after>{_SKILL}|chi|magic|genome)\))?",
    re.I,
)
_NUMBER_FIRST = re.compile(rf"(?<![\w/])(\d\d?) ({_ANY_LABEL})\b", re.I)
_OWN_SKILL = re.compile(
    r"^((?:(?:main|primary|back-?up) )?attack|back-?up): ((?-i:[^\W\da-z])[^\d(),;:]*+)(?=\d)", re.I
)
_LONE_LABEL = re.compile(rf"(?:{_ANY_LABEL}|damage|dmg)(?: ?\([^()]*+\))?(?![\w])[.:]?[ \t,/]*+", re.I)
_LONE_VALUE = re.compile(r"(\d{1,3}+\**+|[-–—]|n/?a|x)(?:[ \t,/]++|$)", re.I)
_TRIPLE = re.compile(r"(?<![\d/.])[(\[]?(\d\d?) ?/ ?(\d\d) ?/ ?(\d\d?)(?: ?/ ?(\d\d?))?(?![\d/])[)\]]?")
FILLER = " \t,;/.•·–—-:"


@dataclass(frozen=True, slots=True)
class Stat:
    key: str
    value: int
    name: str = ""
    """The attack's skill, or what Fortune is called."""
    footnote: str = ""
    _is_unranked: bool = False
    """An attack given by its skill alone, so that nothing says whether it is the main one."""


@dataclass(slots=True)
class StatLine:
    stats: list[Stat] = field(default_factory=list)
    head: str = ""
    rest: list[str] = field(default_factory=list)
    is_mooks: bool = False
    doubt: str = ""


def is_stat_label(text: str) -> bool:
    return re.fullmatch(_ANY_LABEL, text, re.I) is not None


def read_stats(text: str) -> StatLine | None:
    if _NUMBER_FIRST.match(text) and len(_NUMBER_FIRST.findall(text)) > len(_STAT.findall(text)):
        text = _NUMBER_FIRST.sub(r"\2 \1,", text)
    text = _OWN_SKILL.sub(lambda found: f"{found[1]} ({found[2].strip()}) ", text)
    found = list(_STAT.finditer(text))
    if not found:
        return _read_triple(text)
    between = [text[a.end() : b.start()] for a, b in itertools.pairwise(found)]
    head, tail = text[: found[0].start()], text[found[-1].end() :]
    stats = [stat for match in found for stat in _stats(match)]
    core = sum(stat.key in CORE for stat in stats)
    runs_on = re.match(r" [a-z]", tail) is not None
    if (runs_on and core < 3) or not _is_apart_from(head, between, core):
        return _read_triple(text)
    if head.rstrip().endswith(("(", "[")):
        head, tail = head.rstrip()[:-1], re.sub(r"[)\]](?=[^()\[\]]*+$)", "", tail, count=1)
    if head.rstrip().endswith("/") and (shared := _STAT.fullmatch(f"{head.strip(FILLER)} {stats[0].value}")):
        head, stats = "", [*_stats(shared), *stats]  # Guns/Martial Arts 14
    rest = [re.sub(r"^(?:and|[()\[\]])$", "", part.strip(FILLER)) for part in (*between, tail)]
    return _with_own_attack(StatLine(stats, head.strip(FILLER), list(filter(None, rest))))


def _is_apart_from(head: str, between: list[str], core: int) -> bool:
    """Whether the words before the stats are a name, and not a sentence that mentions them."""
    name = head.strip(FILLER + "([")
    if not name or (core >= 2 and any(not part.strip(FILLER) for part in between)):
        return True
    return core > 0 and read_naming(name).kind is not None


def _stats(found: re.Match[str]) -> list[Stat]:
    key = next(key for key in _LABELS if found[key])
    written = found["named"] or found["skill"] or found["after"] or found["label"]
    known = (name for name, words in ATTACK_SKILLS.items() if re.fullmatch(words, written, re.I))
    name = next(known, written if found["named"] or key == "fortune" else "")
    if key == "fortune":  # Current and maximum.
        return [Stat(key, int(found["second"] or found["value"]), name)]
    is_unranked = re.fullmatch(_SKILL, found["label"], re.I) is not None
    odd = found["star"] or found["second"] or (name and key not in ("attack", "backup"))
    return [Stat(key, int(found["value"]), name, found[0] if odd else "", is_unranked)]


def _with_own_attack(line: StatLine) -> StatLine:
    """In “Kung Fu 14, Def 13”, what stands before Defense is the attack, not the name."""
    words, _, value = line.head.rpartition(" ")
    keys = [stat.key for stat in line.stats]
    if re.fullmatch(r"\d\d?", value) and words and keys[0] == "defense" and "attack" not in keys:
        line.head, _, skill = words.rstrip(":").rpartition(": ")
        line.stats.insert(0, Stat("attack", int(value), skill))
    return line


def _read_triple(text: str) -> StatLine | None:
    """Mooks are Attack/Defense/Speed. No weapon has a Concealment as high as their Defense."""
    found = _TRIPLE.search(text)
    if not found or not 10 <= int(found[2]) <= 20 or not 4 <= int(found[1]) <= 22 or int(found[3]) > 15:
        return None
    head, rest = text[: found.start()].strip(FILLER), text[found.end() :].strip(FILLER)
    values = [int(value) for value in found.groups() if value]
    keys = CORE if found[4] else ("attack", "defense", "speed")
    line = StatLine([Stat(*pair) for pair in zip(keys, values, strict=True)], head, [rest] if rest else [])
    line.is_mooks = not found[4]
    if found[4] or values[0] > 10:
        line.doubt = f"“{found[0]}” was read as {'/'.join(key.title() for key in keys)}."
    return line


def lone_labels(text: str) -> tuple[list[str], str]:
    """The labels that a line starts with, each without a number, and what follows them."""
    labels, at = [], 0
    while found := _LONE_LABEL.match(text, at):
        labels.append(found[0].strip(FILLER))
        at = found.end()
    return labels, text[at:]


def lone_values(text: str) -> list[str]:
    """The numbers on a line that has nothing else."""
    values, at = [], 0
    while found := _LONE_VALUE.match(text, at):
        values.append(found[1])
        at = found.end()
    return values if at == len(text) else []
