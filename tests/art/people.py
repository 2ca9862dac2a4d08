"""Heads and shoulders in a square of 100, put together from parts."""
# ruff: noqa: E501

from tests.art.shapes import both, box, dot, glow, group, line, oval, path, plain

INK, WHITE, GOLD, STEEL = "#211a22", "#f7f2e8", "#e9b949", "#aab4bf"
PALE, FAIR, TAN, OLIVE, BROWN, DARK = "#f6d9c4", "#efc09b", "#dda574", "#c9935f", "#a56b42", "#74472c"
BLACK, GREY, GINGER, CHESTNUT, BLOND = "#221d29", "#d5d6d8", "#c8552a", "#5f3722", "#e6be62"

HEAD = "M33 42C33 19 67 19 67 42C67 58 59 68 50 68C41 68 33 58 33 42Z"
JAW = "M32 42C32 19 68 19 68 42L67 57Q63 69 50 69Q37 69 33 57Z"
PARTED = "M32 46C27 14 73 14 68 46C66 38 63 34 58 29C52 35 42 37 35 37Z"
CENTRED = "M32 47C26 13 74 13 68 47C65 37 56 35 50 28C44 35 35 37 32 47Z"
CROPPED = "M33 43C27 15 73 15 67 43L64 33Q50 27 36 33Z"
# Behind the head, and in front of it.
HAIR = {
    "bald": ("", ""),
    "cropped": ("", CROPPED),
    "parted": ("", PARTED),
    "sides": ("", "M32 48Q28 36 36 29L36 42ZM68 48Q72 36 64 29L64 42Z"),
    "bob": ("M28 62C20 8 80 8 72 62Q50 70 28 62Z", "M31 46C27 14 73 14 69 46L64 35H37Z"),
    "long": ("M24 80C28 60 22 18 50 18C78 18 72 60 76 80Z", CENTRED),
    "waves": ("M30 66Q18 62 25 50Q19 38 28 31Q33 14 52 18Q70 14 73 32Q82 40 75 50Q82 63 70 66Z", PARTED),
    "bun": ("M40 25a10 10 0 1 1 20 0Z", CENTRED),
    "buns": ("M33 18a7.5 7.5 0 1 0 .1 0ZM67 18a7.5 7.5 0 1 0 .1 0Z", CENTRED),
    "mop": ("", "M32 47L27 35L32 33L29 23L38 23L41 14L49 20L57 14L61 22L71 22L68 32L73 36L68 47L63 33L57 37L52 31L44 37L39 32Z"),
}  # fmt: skip
MOUTHS = {
    "smile": line("M44 57Q50 62 56 57", INK, 1.3),
    "smirk": line("M45 59Q52 60 57 56", INK, 1.3),
    "set": line("M45 58.5H55", INK, 1.3),
    "frown": line("M44 60Q50 56 56 60", INK, 1.3),
    "grin": path("M43 56Q50 58 57 56Q55 63 50 63Q45 63 43 56Z", WHITE) + line("M42 56Q50 58 58 56", INK, 1.1),
    "oh": oval(50, 59.5, 2.2, 2.7, "#5b2029"),
    "lips": plain(path("M44 58Q48 55 50 56.5Q52 55 56 57.5Q51 63.5 44 58Z", "#b8233f")),
}
BROWS = {
    "calm": "M38 40Q42 38 46 39.5",
    "cross": "M38 38L46.5 41",
    "worried": "M38 40.5Q43 39.5 46 37",
    "arched": "M37.5 40Q41 36 46 39.5",
}


def person(skin, coat, hair="cropped", tint=BLACK, mouth="smile", brows="calm", *wearing, shirt=WHITE, broad=False):
    behind, before = HAIR[hair]
    shoulders = (
        "M4 104C4 76 26 73 39 69H61C74 73 96 76 96 104Z"
        if broad
        else "M14 104C14 80 30 76 42 72H58C70 76 86 80 86 104Z"
    )
    neck = 10 if broad else 7
    return "".join(
        (
            path(behind, tint),
            path(shoulders, coat),
            path("M41 72L50 95L59 72Z", shirt),
            path(f"M{50 - neck} 58V73Q50 83 {50 + neck} 73V58Z", skin),
            plain(path(f"M{50 - neck} 60V68Q50 76 {50 + neck} 68V60Z", "#000", 0.18)),
            plain(both(path("M41 71L34 78L39 82L37 85L50 99Z", "#000", 0.2))),
            both(oval(32.5, 47, 3, 4.4, skin)),
            path(JAW if broad else HEAD, skin),
            plain(path("M61 28C68 36 70 64 50 68C62 60 65 44 61 28Z", "#401020", 0.13)),
            plain(both(oval(39.5, 53, 3.4, 2.2, "#e2504a", 0.18), oval(42.3, 45.3, 1.8, 2.3, INK))),
            plain(dot(42.9, 44.5, 0.6, "#fff"), dot(58.3, 44.5, 0.6, "#fff")),
            both(line(BROWS[brows], INK if tint == BLOND else tint, 1.7)),
            line("M50.5 46Q53.5 52 49 52.5", "#5a2a1a", 1.1, 0.55),
            path(before, tint),
            *wearing,
            MOUTHS[mouth],
        )
    )  # fmt: skip


def beard(tint, to=75):
    return path(f"M33 47C32 64 42 {to} 50 {to}C58 {to} 68 64 67 47Q63 57 56 54Q50 52 44 54Q37 57 33 47Z", tint) + plain(
        oval(50, 59, 6.5, 3, "#d99b86")
    )


def moustache(tint):
    return both(path("M50 53Q45 51.5 42 55Q39 56 37 52.5Q37 60 45 57.5Q49 57 50 55.5Z", tint))


STUBBLE = plain(path("M34 50Q37 68 50 68Q63 68 66 50Q62 56 50 54Q38 56 34 50Z", INK, 0.2))
GLASSES = both(line("M42 40.3a5.4 5.4 0 1 0 .1 0M47.4 45H50M36.6 45L33 44", INK, 1.1))
SHADES = both(path("M34 41.5H50V44H48Q47 50.5 41 50.5Q35 50.5 34 41.5Z", "#14121c"), line("M38 47L41 43.5", "#fff", 0.8, 0.6))  # fmt: skip
PATCH = line("M34 36L66 49", INK, 1.2) + oval(58, 45.8, 4.6, 4.2, INK)
SCAR = line("M60 37L57 55M56.5 49.5L60 50.5", "#8c3434", 0.9, 0.8)
FRECKLES = plain(both(*(dot(x, y, 0.5, "#a5522d") for x, y in ((38, 51), (41, 52.5), (43, 50.5)))))
EARRINGS = both(line("M32 51a2.4 2.4 0 1 0 .1 0", GOLD, 1.1))
STETHOSCOPE = line("M40 73Q33 88 39 93M60 73Q67 84 63 90", "#30343f", 1.8) + dot(63, 91, 2.8, STEEL)


def tie(colour):
    return path("M47.5 78H52.5L51.5 82L54 100H46L48.5 82Z", colour)


def bow(colour):
    return both(path("M50 79L42 75V83Z", colour))


def scarf(colour):
    return path("M55 74L66 99L57 101L50 76Z", colour) + path("M38 66Q50 74 62 66L64 75Q50 84 36 75Z", colour)


def cap(crown, band=INK):
    return (
        path("M32 30L25 20Q50 6 75 20L68 30Z", crown)
        + box(32, 26.5, 36, 6, band)
        + path("M31 32H69Q64 39 50 39Q36 39 31 32Z", "#15131b")
        + dot(50, 22, 3, GOLD)
    )


def fedora(felt, band=INK):
    return (
        path("M33 31L36 13Q44 11 50 14Q56 11 64 13L67 31Z", felt)
        + path("M33.8 25H66.2L67 31H33Z", band)
        + path("M18 33Q50 24 82 30Q70 38 50 35Q32 38 18 33Z", felt)
    )


def woolly(colour):
    return path("M32 32C31 9 69 9 68 32Z", colour) + box(30.5, 27, 39, 8.5, colour, corner=3) + plain(box(30.5, 27, 39, 8.5, "#fff", 0.18, 3))  # fmt: skip


def fur(colour):
    return both(box(26, 26, 9, 28, colour, corner=4.5)) + box(29, 14, 42, 21, colour, corner=8) + plain(box(34, 22, 32, 13, "#fff", 0.2, 5))  # fmt: skip


def bandana(colour):
    return path("M66 33L80 36L75 41L79 49L68 41Z", colour) + path("M32 39C28 13 72 13 68 39Q50 30 32 39Z", colour)


def hood(colour):
    outside = "M50 10C24 16 21 52 25 72Q50 88 75 72C79 52 76 16 50 10Z"
    return f'<path fill-rule="evenodd" fill="{colour}" d="{outside}M50 27C35 30 32 42 34 53Q39 70 50 71Q61 70 66 53C68 42 65 30 50 27Z"/>'


def tricorn(felt):
    return path("M16 32Q30 28 36 14Q50 7 64 14Q70 28 84 32Q64 30 50 37Q36 30 16 32Z", felt) + line("M17 32Q36 29 50 36Q64 29 83 32", GOLD, 1.3) + dot(50, 21, 3, WHITE)  # fmt: skip


def kettle(metal):
    return path("M32 30C32 8 68 8 68 30Z", metal) + path("M21 36L32 27H68L79 36Q50 32 21 36Z", metal) + line("M50 14V28", "#000", 1, 0.3)  # fmt: skip


def goggles(leather):
    helmet = path("M30 56C22 8 78 8 70 56L65 55L64 35H36L35 55Z", leather)
    return helmet + box(31, 26, 38, 4, INK) + both(oval(42, 28, 6.6, 5.4, GOLD), oval(42, 28, 4.8, 3.7, "#9edbe0"))


def armour(metal):
    return path("M38 69Q50 78 62 69L64 79Q50 89 36 79Z", metal) + both(path("M10 101Q10 76 33 76Q39 88 29 101Z", metal), line("M13 91Q22 85 34 87", "#000", 0.8, 0.3))  # fmt: skip


def ghostly(colour):
    return both(glow(42.3, 45.3, 8, colour), plain(oval(42.3, 45.3, 2.3, 2, colour)))


def crowd(one, other):
    """Three abreast."""
    sides = (group(other, transform=f"translate({x} 14) scale(.68)") for x in (-10, 42))
    return "".join(sides) + box(0, 84, 100, 16, "#15121f") + group(one, transform="translate(9 18) scale(.82)")
