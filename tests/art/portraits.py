"""Each example's cast, by name."""
# ruff: noqa: E501, F403, F405
# fmt: off

from tests.art.people import *
from tests.art.shapes import at, inked, rays, wash


def _close(figure):
    return at(-9, -3, 1.18, figure)


def doodle(colour, figure):
    return box(0, 0, 100, 100, colour) + dot(50, 50, 43, "#fff", .45) + inked(_close(figure))


def noir(colour, figure):
    slats = (path(f"M0 {y}L100 {y - 26}v7L0 {y + 7}Z", "#fff", .13) for y in range(14, 120, 15))
    return wash(0, 0, 100, 100, colour, "#2a2f36") + "".join(slats) + group(_close(figure), style="filter: saturate(.55) contrast(1.08)")


def pulp(colour, figure):
    return box(0, 0, 100, 100, colour) + rays(50, 55, "#fff3c9", .3) + group(_close(figure), style="filter: drop-shadow(1.5px 1px 0 #3a1c0c88)")


def marsh(colour, figure):
    return wash(0, 0, 100, 100, "#14282a", colour) + glow(50, 42, 70, "#f4e3a1") + line("M50 5a38 38 0 1 0 .1 0", GOLD, .7, .6) + _close(figure)


def neon(colour, figure):
    ring = line("M50 6a41 41 0 1 0 .1 0", colour, 1.6)
    return wash(0, 0, 100, 100, "#1c1038", "#3b1a55") + glow(50, 48, 85, colour) + ring + group(_close(figure), style=f"filter: drop-shadow(-1px -.4px 0 {colour})")


def rat(fur):
    return both(dot(30, 32, 12, fur), dot(30, 32, 7, "#f2b1b5")) + path("M20 104Q22 66 50 64Q78 66 80 104Z", fur) + path("M30 46Q32 28 50 28Q68 28 70 46Q64 66 50 74Q36 66 30 46Z", fur) + box(47, 72, 6, 7, WHITE) + dot(50, 69, 3.6, "#e8808c") + both(dot(42, 49, 2.4, INK), line("M37 42L46 46M42 65L24 61M42 68L25 71", INK, 1))


def wheels(y, *across, radius=7):
    return "".join(dot(x, y, radius, "#0d0a16") + dot(x, y, radius * .45, STEEL) for x in across)


ROAD = box(-10, 72, 120, 40, "#171126") + line("M8 81H24M40 81H58M74 81H92", "#ffd35c", 1.2)
SWAN = path("M8 104Q6 70 34 78Q56 70 44 50C34 30 44 14 58 16C72 18 72 34 62 37Q54 38 60 50Q76 72 74 104Z", "#fff") + path("M66 23L88 28L69 31L84 39L63 36Z", "#f08a24") + path("M59 22L68 22L65 34Z", INK) + dot(57, 25, 1.5, INK) + line("M52 19L60 22.5M20 88Q34 84 44 94M16 95Q28 92 36 100", INK, 1.2)
PTERODACTYL = path("M-5 104L2 50Q24 64 40 74H58Q80 58 100 50L104 104Z", "#8a3d2c") + path("M36 104Q34 70 36 44H52Q50 72 62 104Z", "#5c7d4a") + path("M40 34L8 16Q36 18 52 29Q70 36 94 55L58 47L86 63Q56 58 38 50Q32 42 40 34Z", "#719655") + path("M8 16Q30 17 44 25L38 33Z", "#d9482b") + dot(49, 38, 3.3, GOLD) + oval(49.5, 38, 1, 2.6, INK) + line("M44 33L55 36.5", INK, 1.3)
WISPS = "".join(glow(x, y, 26 * size, "#8ff5d2") + at(x, y, size, path("M0-17Q3-8 8-2A9 9 0 1 1-8-2Q-3-6 0-17Z", "#d9fff0"), oval(-3, 2, 1.1, 1.9, "#17453f"), oval(3, 2, 1.1, 1.9, "#17453f")) for x, y, size in ((26, 62, .8), (75, 58, .7), (50, 43, 1.4), (58, 76, .55)))
GREAT_HELM = path("M31 66V32Q50 12 69 32V66L50 73Z", "#4a5560") + path("M50 22V73L69 66V32Q60 23 50 22Z", "#000", .22) + path("M34 41H66V47H53V62H47V47H34Z", "#0b0f12") + ghostly("#7fe6ff") + path("M33 29L31 14L41 22L50 9L59 22L69 14L67 29Q50 21 33 29Z", "#6d6a52")
VAN = ROAD + path("M14 70V38Q14 34 18 34H64Q69 34 72 39L80 52L86 55V70Z", "#f3e7cf") + box(14, 56, 72, 7, "#d8323f") + path("M58 38H66L75 52H58Z", "#52d5ec") + box(20, 39, 32, 13, "#ffbe55", corner=1) + path("M27 24H51Q49 34 39 34Q29 34 27 24Z", "#d8323f") + line("M42 23L55 13M45 23L57 16M33 21Q30 18 33 15M38 21Q35 17 38 13", WHITE, 1.1) + glow(86, 59, 14, "#fff2b0") + wheels(70, 29, 71)
TRUCK = ROAD + box(12, 58, 76, 11, "#39485a") + path("M62 64V35H77L86 50V64Z", "#dd8a2c") + path("M66 39H75L81 50H66Z", "#52d5ec") + line("M58 58L50 20L33 22V30", STEEL, 2) + path("M20 57Q24 53 24 42Q24 30 33 30Q42 30 42 42Q42 53 46 57Z", "#4fb59c") + line("M24 48H42", "#1f6558", 1.2) + glow(87, 58, 14, "#fff2b0") + wheels(70, 24, 39, 74)
SCOOTER = wheels(70, 28, 73, radius=8) + path("M17 66Q17 50 34 50H46L49 63H58L64 38H69L70 57Q82 57 83 66H60L56 70H42Z", "#3fd3b5") + box(24, 45, 24, 5, INK, corner=2.5) + box(15, 31, 15, 14, "#ff6bb0", corner=1.5) + line("M66 39L64 31L57 30", STEEL, 2) + glow(71, 36, 14, "#fff2b0") + dot(70, 36, 3, "#fff2b0")

SUIT = person(FAIR, "#767b8a", "parted", BLACK, "set", "calm", SHADES, tie(INK))
DOCKER = person(TAN, "#3e5c55", "cropped", BLACK, "frown", "cross", STUBBLE, woolly("#9c3b34"), shirt="#c9c2ae")
COURIER = person(OLIVE, "#1f9c88", "cropped", BLACK, "smirk", "calm", goggles("#e75598"))

CASTS = {
    "risus-classic": {
        "Bryony Tarr": doodle("#9fd3f2", person(TAN, "#2b4c8c", "waves", GINGER, "grin", "calm", FRECKLES, cap(WHITE, "#2b4c8c"), scarf("#e24a4a"))),
        "Wick": doodle("#c9b8f0", person(PALE, "#5d54b8", "mop", CHESTNUT, "oh", "worried", GLASSES, path("M33 28Q42 14 48 5L66 9L58 12Q61 21 67 28Z", "#5d54b8"), path("M20 31Q50 20 80 31Q50 37 20 31Z", "#5d54b8"), dot(50, 18, 2.2, GOLD))),
        "Dame Oriel": doodle("#f7bfd0", person(FAIR, "#8c4a78", "bun", GREY, "set", "arched", armour(STEEL), EARRINGS, line("M58 40.5a5 5 0 1 0 .1 0M63 47Q68 62 62 72", GOLD, 1))),
        "Pell": doodle("#ffe28a", person(BROWN, "#5f9b57", "cropped", BLACK, "smile", "calm", moustache(BLACK), woolly("#e9833a"), path("M58 92V80L84 73L88 80V92Z", "#ffd23f"), dot(68, 86, 2, "#e0a419"), dot(80, 84, 2.6, "#e0a419"))),
        "Lock-Keeper Grum": doodle("#c5d6a0", person(FAIR, "#7a5a3a", "sides", GREY, "frown", "cross", STUBBLE, cap("#58606b"), tie("#a33"), broad=True)),
        "Canal Rats": doodle("#b7d8cf", "".join(at(x, y, size, rat(fur)) for x, y, size, fur in ((-2, 22, .62, "#a08670"), (42, 20, .62, "#7e7a80"), (13, 22, .76, "#9a9aa4")))),
        "River Pirate": doodle("#ffc49b", person(OLIVE, "#3d4a63", "cropped", BLACK, "grin", "cross", STUBBLE, PATCH, bandana("#d8423a"), EARRINGS)),
        "The Swan": doodle("#8fc9e8", at(2, 0, .92, SWAN)),
    },
    "risus-serious": {
        "Ilse Varga": noir("#8fa6b8", person(FAIR, "#4a5a4c", "long", BLOND, "set", "calm", woolly("#39424e"), scarf("#d02a2a"))),
        "Tomas Reik": noir("#9aa39a", person(TAN, "#585a40", "cropped", CHESTNUT, "set", "cross", STUBBLE, SCAR, line("M70 74L40 104", "#30241a", 4), broad=True)),
        "Doctor Amsel": noir("#b3aa9a", person(PALE, "#33363e", "sides", GREY, "set", "worried", beard(GREY, 72), GLASSES, bow("#722"))),
        "Nadia Kress": noir("#a79aa8", person(FAIR, "#6c5560", "bob", BLACK, "lips", "worried", path("M27 30Q26 12 54 13Q76 15 72 26Q50 22 27 30Z", "#a1242c"))),
        "Major Stahl": noir("#b03434", person(PALE, "#23262b", "cropped", GREY, "smirk", "cross", cap("#3a4046", "#8c1c1c"), SCAR, both(box(33, 77, 6, 3.5, GOLD)), shirt="#555")),
        "Border Guard": noir("#8796a3", person(FAIR, "#5d6652", "cropped", CHESTNUT, "frown", "worried", fur("#5b5048"), dot(50, 27, 2.6, "#b22"), scarf("#7b806c"))),
        "Marksman": noir("#6d8296", person(TAN, "#dfe3e6", "cropped", BLACK, "set", "cross", STUBBLE, hood("#eef1f3"), SHADES, line("M74 104L84 22", "#1a1a1e", 2.6))),
    },
    "risus-pulp": {
        "Dot Malone": pulp("#2f9aa0", person(FAIR, "#7c4423", "waves", GINGER, "grin", "arched", FRECKLES, goggles("#6a3a1e"), scarf(WHITE))),
        "Professor Okoro": pulp("#e0a22c", person(DARK, "#c9b07a", "cropped", "#8d8a8a", "smile", "arched", GLASSES, kettle("#efe0b4"), bow("#b52d1c"))),
        "Big Anselm": pulp("#d9622b", person(FAIR, "#b8302a", "bald", CHESTNUT, "smile", "worried", moustache(CHESTNUT), both(line("M31 74V100", WHITE, 5)), broad=True, shirt="#b8302a")),
        "Vera Quill": pulp("#6d9c5a", person(OLIVE, "#21596b", "bob", BLACK, "lips", "arched", fedora("#a52b3a"), box(56, 18, 8, 9, WHITE), EARRINGS)),
        "Baroness Krake": pulp("#a3221c", person(PALE, "#2b1d36", "long", "#e9e6ef", "lips", "cross", PATCH, tricorn("#2b1d36"), both(box(18, 77, 15, 5, GOLD, corner=2)), shirt="#a3221c")),
        "Sky Pirate": pulp("#b5763a", person(TAN, "#45382e", "cropped", BLACK, "frown", "cross", beard(BLACK, 72), goggles("#2f2a28"), scarf("#a3221c"))),
        "Pterodactyl": pulp("#e8b545", at(3, 4, .9, PTERODACTYL)),
    },
    "risus-paladin": {
        "Sister Ysolt": marsh("#6b6a32", person(BROWN, "#e6dfc8", "cropped", BLACK, "set", "calm", hood("#efe9d6"), armour(STEEL), glow(50, 86, 26, "#ffc95c"), path("M50 77Q58 87 50 92Q42 87 50 77Z", "#ffb637"))),
        "Brother Cade": marsh("#5a3d2c", person(TAN, "#5d3a2a", "mop", BLACK, "set", "cross", beard(BLACK, 71), SCAR, armour("#7d8790"), shirt="#3a2a22")),
        "Fenn": marsh("#3d6638", person(OLIVE, "#4d6134", "parted", CHESTNUT, "smirk", "arched", STUBBLE, hood("#5b7a3c"), line("M55 58L72 52", "#d8c877", 0.9))),
        "Little Audrey": marsh("#3a6274", person(PALE, "#3d6a96", "bob", GINGER, "grin", "worried", FRECKLES, kettle(STEEL), shirt=GOLD)),
        "The Quenched Knight": marsh("#152c3a", person("#2d353d", "#1c242c", "bald", BLACK, "set", "calm", armour("#4a5560"), broad=True, shirt="#111") + GREAT_HELM),
        "Drowned Sentry": marsh("#1e4a48", person("#8fb0a0", "#34483f", "long", "#2c4a36", "oh", "worried", ghostly("#c9ffe2"), kettle("#8a5a3a"), line("M82 104V24", "#4a3526", 2), path("M82 8L86 25H78Z", "#9a6238"), shirt="#22302a")),
        "Marsh Lights": wash(0, 0, 100, 100, "#0c1c20", "#1c4440") + WISPS,
    },
    "drowned-bell": {
        "Inspector Yau": neon("#35c9f0", person(FAIR, "#b08d5a", "bob", BLACK, "set", "cross", tie("#22304d"), dot(67, 86, 3.2, GOLD))),
        "Little Heron": neon("#4fe8b0", person(FAIR, "#eef0ea", "buns", BLACK, "grin", "calm", line("M33 34Q50 27 67 34", "#e0303f", 2.6), line("M0 88L34 74M66 74L100 62", "#c9a24f", 3), shirt="#e0303f")),
        "Doc Marisol": neon("#ffb347", person(BROWN, "#2f7f86", "waves", "#38201c", "smirk", "arched", EARRINGS, STETHOSCOPE)),
        "Uncle Ember": neon("#ff7a3d", person(TAN, "#8e2230", "sides", WHITE, "smile", "worried", path("M45 63Q50 65 55 63L50 84Z", WHITE), moustache(WHITE), GLASSES, glow(77, 72, 20, "#ffc04d"), box(73, 72, 8, 16, "#ffe08a"), path("M77 58Q85 70 77 75Q70 70 77 58Z", "#ff8a2a"), shirt=GOLD)),
        "Ferryman Bo": neon("#6fb7ff", person(OLIVE, "#3a5a7a", "cropped", GREY, "grin", "calm", STUBBLE, path("M16 36L50 11L84 36Q50 31 16 36Z", "#d9b66a"))),
        "Dock Rats": neon("#b4e04a", crowd(DOCKER, person(OLIVE, "#4b4260", "cropped", BLACK, "smirk", "cross", bandana("#3d6ea8")))),
        "Grey Suits": neon("#a9a6ff", crowd(SUIT, SUIT)),
        "Winch": neon("#ff9b3d", person(TAN, "#31404d", "bald", BLACK, "frown", "cross", STUBBLE, SCAR, *(line(f"M{x} {y}a4 2.8 0 1 0 .1 0", STEEL, 1.7) for x, y in ((29, 73), (35, 78), (42, 81), (50, 82), (58, 81), (65, 78), (71, 73))), broad=True)),
        "Miss Tally": neon("#ff4fa3", person(PALE, "#292438", "bun", BLACK, "lips", "cross", GLASSES, line("M38 13L63 23", GOLD, 1.3), bow("#ff4fa3"))),
        "Captain Brine": neon("#2fe0c8", person("#8dbcb0", "#1d3550", "cropped", "#d2e6df", "frown", "cross", beard("#d2e6df", 82), ghostly("#eaffb0"), cap("#c9d6d0", "#1d3550"), line("M66 20Q73 32 68 42Q66 48 71 55", "#3d8a4d", 2.2), broad=True)),
        "The Tide Widow": neon("#7a6bff", person("#cfdcf0", "#101a38", "long", "#0c1430", "lips", "arched", ghostly("#6ff3ff"), path("M33 28L30 12L40 21L43 8L50 18L57 8L60 21L70 12L67 28Q50 19 33 28Z", "#79d8d0"), *(dot(50 + x, 84 - x * x / 16, 1.6, WHITE) for x in range(-12, 13, 4)), shirt="#24407a")),
        "Low Gear": neon("#ffd23f", person(OLIVE, "#22202a", "parted", BLACK, "smirk", "calm", SHADES, STUBBLE, line("M55 58L66 60", "#e8d6a8", .9), shirt="#d8323f")),
        "Couriers": neon("#ff6bb0", crowd(COURIER, COURIER)),
        "Noodle Van": neon("#ff5a6a", at(5, 4, .9, VAN)),
        "Salvage Truck": neon("#2fe0c8", at(5, 4, .9, TRUCK)),
        "Scooters": neon("#ffd23f", at(5, 4, .9, ROAD, group(at(22, 6, .72, SCOOTER), opacity=.55), SCOOTER)),
    },
}
