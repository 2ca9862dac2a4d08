"""Covers and backdrops, 160 by 90. A page shows mostly the lower half."""
# ruff: noqa: E501
# fmt: off

from math import sin
from random import Random

from tests.art.shapes import at, box, dot, glow, group, inked, line, oval, path, plain, rays, wash


def sky(*colours):
    return wash(0, 0, 160, 90, *colours)


def hills(y, height, colour, seed):
    points = "".join(f"L{x} {y - height * (sin(x / 19 + seed) + .5 * sin(x / 9 + seed * 3)):.2f}" for x in range(-2, 164))
    return path(f"M-2 92{points}V92Z", colour)


def peaks(y, height, colour, seed, snow=None):
    dice, drawn = Random(seed), []
    for x in range(-10, 180, 24):
        x, tall = x + dice.uniform(-7, 7), height * dice.uniform(.6, 1)
        drawn.append(at(x, y - tall, tall / 30, path("M0 0L9 9L13 11L60 70V200H-60V70L-12 13L-7 9Z", colour), path("M0 0L9 9L13 11L8 12L5 9L2 15L-2 10L-6 14L-7 9Z", snow) if snow else "", path("M0 0L2 15L-3 26L8 70H60L13 11L9 9Z", "#000", .12)))
    return "".join(drawn)


def scattered(count, seed, draw, top=0, bottom=90):
    dice = Random(seed)
    return "".join(draw(round(dice.uniform(0, 160), 1), round(dice.uniform(top, bottom), 1), round(dice.uniform(.4, 1), 2)) for _ in range(count))


def specks(count, colour, bottom=90, size=.3):
    return scattered(count, 3, lambda x, y, near: dot(x, y, size * near, colour, near), 0, bottom)


def pines(count, y, size, colour):
    tree = path("M0-14L2.5-8H1.3L4-3H2.3L5.5 2H.6V9H-.6V2H-5.5L-2.3-3H-4L-1.3-8H-2.5Z", colour)
    return scattered(count, y, lambda x, y, near: at(x, y, size * (.5 + near / 2), tree), y, y + 3)


def water(y, near, far, *lights):
    ripples = (scattered(45, n, lambda x, down, size, light=light: line(f"M{x} {down}h{size * 7}", light, .35, size * .6), y + 1) for n, light in enumerate(lights))
    return wash(0, y, 160, 90 - y, far, near) + "".join(ripples)


def city(y, height, colour, seed, *lights):
    dice, x, drawn = Random(seed), -2, []
    while x < 160:
        width, tall = dice.randint(5, 10), int(height * dice.uniform(.35, 1))
        drawn.append(box(x, y - tall, width, tall, colour))
        drawn += [box(x + across, y - up, .8, .9, dice.choice(lights), .8) for across in range(1, width - 1, 2) for up in range(2, tall - 1, 2) if dice.random() < .3]
        if dice.random() < .3:
            light = dice.choice(lights)
            drawn += [glow(x + 2, y - tall * .6, 9, light), box(x + 1.2, y - tall * .8, 1.6, tall * .4, light, corner=.5)]
        x += width + dice.choice((0, 1))
    return "".join(drawn)


def cloud(x, y, size, colour, opacity=1):
    return at(x, y, size, path("M-14 0Q-16-5-9-5Q-8-11-1-9Q4-14 8-7Q15-8 15 0Z", colour, opacity))


def moon(x, y, radius, colour):
    return glow(x, y, radius * 4.5, colour) + dot(x, y, radius, colour)


def reeds(colour):
    return scattered(70, 8, lambda x, y, size: line(f"M{x} 91q0 {-7 * size} {y / 15 - 3} {-14 * size}", colour, .4) + oval(x + y / 15 - 3, 91 - 14 * size, .45, 1.4, colour))


def lamp(x, y, colour="#ffc95c", size=1):
    return glow(x, y, 11 * size, colour) + oval(x, y, .9 * size, 1.1 * size, colour)


def walker(x, y, size, colour):
    return at(x, y, size, dot(0, -9, 1.3, colour), path("M-1.3-8H1.3L3 0H-3.4Z", colour))


def stick(x, y, arms):
    return at(x, y, 1, line(f"M0-7V-3L-1.5 0M0-3L1.5 0{arms}", "#23283a", .45), dot(0, -8.6, 1.7, "#fff"))


BARGE = path("M-30 0H32L27 8H-27Z", "#c9423a") + box(-30, -1, 62, 2, "#ffe9a8") + box(-26, -10, 16, 9, "#3f78b8") + box(-27, -11.5, 18, 2, "#fff") + dot(-21, -6, 1.6, "#fff") + dot(-15, -6, 1.6, "#fff") + box(-22, -17, 2.6, 5.5, "#444") + path("M-5-1V-12Q8-19 21-12V-1Z", "#ffd23f") + path("M-5-12Q8-7 21-12Q8-19-5-12Z", "#ffe680") + dot(0, -5, 1.6, "#e9a91d") + dot(9, -4, 2.1, "#e9a91d") + dot(16, -7, 1.3, "#e9a91d") + stick(26, -1, "M0-6L4-8M0-6L-2-4") + stick(8, -13, "M-3-9L0-6L3-9") + cloud(-27, -19, .3, "#fff")
MILL = path("M-5 0L-3-16H3L5 0Z", "#f4e7d0") + path("M-4-16L0-21L4-16Z", "#c9423a") + "".join(group(box(0, -1.5, 13, 3, "#fff"), transform=f"translate(0 -16) rotate({turn})") for turn in (25, 115, 205, 295))
TREE = box(-.8, -6, 1.6, 6, "#8a5a3a") + path("M-4-5Q-8-9-4-12Q-2-18 3-14Q9-12 5-6Q1-3-4-5Z", "#5fae5a")
LOCK = box(-18, -9, 36, 22, "#9a6b42") + line("M-12-9V13M-6-9V13M0-9V13M6-9V13M12-9V13", "#23283a", .3) + box(-28, -11, 56, 2.4, "#fff") + box(-31, -9, 13, 22, "#bbb6ad") + box(18, -9, 13, 22, "#bbb6ad") + stick(0, -11, "M-3-4L0-6L4-6M4-12V0") + box(21, -21, 11, 6, "#ffe28a") + line("M26.5-15V-11M23.5-19H29.5M23.5-17H28", "#23283a", .45)
MEADOW = sky("#a8dcf7", "#eef9ff", "#fff") + inked(dot(112, 13, 6, "#ffe066"), cloud(28, 22, 1, "#fff"), cloud(76, 15, .7, "#fff"), hills(47, 5, "#c4e59a", 1), at(128, 48, 1, MILL), hills(56, 3, "#9bd27a", 4), *(at(x, y, 1, TREE) for x, y in ((10, 57), (22, 59), (106, 57), (150, 59))), box(-1, 63, 162, 30, "#86c8ee"), width=.35) + plain(scattered(26, 2, lambda x, y, _: line(f"M{x} {y}q1.2 1.4 2.4 0q1.2 1.4 2.4 0", "#fff", .45), 66))

WINTER = sky("#1b232e", "#66788a", "#c3ccd4") + moon(120, 20, 5, "#eef2f5") + peaks(52, 32, "#566575", 4, "#dfe6ec") + peaks(66, 26, "#394552", 9, "#aab7c3")
VIADUCT = box(0, 57, 160, 2.5, "#161b22") + "".join(path(f"M{x} 59h20V90h-2V70a8 8 0 0 0-16 0V90h-2Z", "#161b22") for x in range(0, 160, 20))
TRAIN = "".join(box(x, 51.5, 15, 5, "#0c0f13", corner=.8) + "".join(box(x + n, 52.7, 1.8, 1.6, "#ffd98a") for n in (1.5, 5, 8.5, 12)) for x in (30, 46, 62)) + path("M78 57V50.5H83V52.5H90V49.5H92V52.5H94L96 57Z", "#0c0f13") + lamp(95, 54) + "".join(dot(90 - n * 4.5, 47 - n * .9, 1.6 + n * .45, "#e6ebef", .5 - n * .05) for n in range(9))
SHED = box(-15, -13, 30, 14, "#20252c") + path("M-19-12L-11-21H11L19-12Z", "#eef2f5") + box(6, -25, 2.6, 5, "#20252c") + glow(-6, -6, 18, "#ffd98a") + box(-10, -9, 7, 5, "#ffd98a") + line("M-6.5-9V-4", "#20252c", .5) + box(4, -9, 5, 10, "#0c0f13") + box(-22, -7, 2, 8, "#20252c") + box(-66, -6.5, 45, 1.5, "#fff") + "".join(box(x, -6.5, 4, 1.5, "#b3202a") for x in range(-66, -22, 8)) + walker(-32, 3, 1, "#0c0f13")

SUNSET = sky("#d9532b", "#f4a63e", "#fde3a0") + rays(112, 52, "#fff3c9", .16) + dot(112, 52, 15, "#fff0bd")
ZEPPELIN = path("M-28-2L-42-12L-38 0L-42 12L-28 2Z", "#a3221c") + oval(0, 0, 38, 11, "#f1e2c0") + path("M-38 0A38 11 0 0 0 38 0Q0 10-38 0Z", "#7c4423", .35) + line("M-38 0H38M-38 0Q0-13 38 0M-38 0Q0 13 38 0M-18-9.5Q-21 0-18 9.5M0-11V11M18-9.5Q21 0 18 9.5", "#7c4423", .25, .7) + path("M-6 10.5H14L11 15.5H-4Z", "#3a2418") + "".join(box(x, 12, 1.6, 1.5, "#ffd98a") for x in range(-2, 11, 3))
FLYER = path("M-9-2Q-4-4-1-1L1-3L5-2.5L2-1Q6-4 11-1Q5-1 1 2L-1 1.5Q-4-2-9-2Z", "#3a1c14")
PLATEAU = path("M104 90L110 62L113 47L150 45L154 58L162 66V90Z", "#7c3a26") + path("M111 48Q114 42 120 44Q126 39 133 43Q143 39 152 46Z", "#3f5f35") + box(128, 46, 2.2, 40, "#fdf0d0", .8)
CLOUDS = scattered(16, 5, lambda x, y, size: cloud(x, y, size * 1.5, "#f8cf8c"), 74, 82) + hills(74, 1.5, "#f8cf8c", 1) + scattered(18, 6, lambda x, y, size: cloud(x, y, size * 1.4, "#fff0c9"), 90, 96)

FEN = sky("#0d1d22", "#2c5550", "#8fae86", "#8fae86") + specks(70, "#e9f3d8", 38) + moon(42, 24, 6, "#eef3cf") + hills(55, 2.5, "#2a4a44", 2) + pines(30, 55, .6, "#1f3a37") + water(60, "#0d1f21", "#486f63", "#b9d3a6")
CHAPEL = '<path fill-rule="evenodd" fill="#10201f" d="M-24 0V-19L-8-34L-3-29L0-31L6-22L9-23V-42L15-52L21-42V-14L26-10L30 0ZM-12 0V-11Q-8-20-4-11V0ZM-8-28a3 3 0 1 0 .1 0ZM13.5-32V-38Q15-41 16.5-38V-32Z"/>'
MIST = wash(0, 52, 160, 20, "#cfe3c400", "#cfe3c444", "#cfe3c400")

HARBOUR = sky("#0d0824", "#43185e", "#d63c83", "#d63c83") + specks(60, "#fff", 30, .22) + hills(40, 5, "#2a1349", 5) + city(60, 32, "#24134a", 1, "#b58cff", "#ff6bb0") + city(62, 21, "#120a28", 7, "#3fe0f5", "#ff4fa3", "#ffd35c") + water(62, "#0a0720", "#3a1760", "#ff4fa3", "#3fe0f5", "#ffd35c")
BELL = glow(0, 0, 46, "#2fe0c8") + line("M0-60V-17", "#0a0718", 1) + line("M-3-14a3 3.5 0 1 1 6 0", "#1b6f68", 1.4) + path("M-15 16Q-11 11-11-2Q-11-15 0-15Q11-15 11-2Q11 11 15 16Z", "#2c9c8c") + path("M3-15Q11-13 11-2Q11 11 15 16H7Q7-6 3-15Z", "#06262e", .4) + line("M-11 1H11M-12 9H12M-14 14H14", "#b8ffe9", .5, .8) + "".join(dot(x, y, .7, "#b8ffe9") for x in (-6, -2, 2, 6) for y in (-7, -3)) + line("M-11 17V27M-4 17V31M3 17V25M10 17V30", "#8ffff0", .4, .7)
FERRY = glow(0, -4, 44, "#ffb347") + path("M-34-3H34L29 5H-29Z", "#0f5a4c") + box(-30, -10, 60, 7, "#e9e2d0") + box(-25, -17, 50, 6, "#e9e2d0") + box(-32, -11, 64, 1.2, "#0f5a4c") + box(-27, -18, 54, 1.2, "#0f5a4c") + path("M-3-18L-2-26H4L5-18Z", "#d8323f") + "".join(box(x, -8.5, 3, 3, "#ffb347") for x in range(-27, 27, 5)) + "".join(box(x, -15.5, 3, 2.8, "#ffb347") for x in range(-22, 22, 5)) + "".join(lamp(x, -25 + abs(x) * .42, "#ff5a6a", .55) for x in (-30, -23, -16, -9, 10, 17, 24, 31))
COAST = sky("#0d0824", "#35205e", "#c2477f", "#c2477f") + specks(90, "#fff", 40, .22) + water(56, "#0a0720", "#3a1760", "#ff4fa3", "#3fe0f5") + path("M132 40L20 24V44Z", "#fff2b0", .16) + path("M-2 90V44Q22 44 40 58Q80 70 116 60Q134 54 150 64L162 90Z", "#150c2c") + path("M129 59L130.5 41H133.5L135 59Z", "#e9e2d0") + box(129.7, 48, 4.6, 3, "#d8323f") + lamp(132, 39.5, "#fff2b0", 1.6) + path("M20 92Q110 78 84 71Q72 66 126 60Q86 66 98 70Q140 82 78 92Z", "#3a2a5c") + line("M50 92Q124 80 91 70.5Q79 66 126 60", "#ffd35c", .3) + "".join(lamp(x - size * 2, y, "#ff4f6a", size * .6) + lamp(x + size * 2, y, "#ff4f6a", size * .6) for x, y, size in ((82, 83, 1.3), (100, 75, .8), (89, 68, .5)))

# A fight's backdrop goes by the fight's name.
SCENES = {
    "risus-classic": {
        "cover": MEADOW + inked(at(68, 60, 1.25, BARGE), width=.3),
        "Stand-off at Ninth Lock": MEADOW + inked(at(122, 68, 1, LOCK), at(44, 73, 1, BARGE), width=.35),
    },
    "risus-serious": {
        "cover": WINTER + pines(40, 76, 1, "#2a333d") + VIADUCT + TRAIN + pines(22, 88, 1.4, "#0c0f13") + specks(260, "#fff"),
        "The customs shed": WINTER + pines(50, 66, 1, "#1b2229") + hills(72, 1.5, "#ccd5dd", 3) + at(112, 78, 1.1, SHED) + hills(87, 1.5, "#eef2f5", 6) + specks(260, "#fff"),
    },
    "risus-pulp": {
        "cover": SUNSET + peaks(78, 24, "#c9703a", 3) + PLATEAU + CLOUDS + at(56, 42, 1.05, ZEPPELIN) + at(116, 30, .8, FLYER) + at(134, 35, .5, FLYER),
        "On top of the gasbag": SUNSET + peaks(74, 22, "#c9703a", 3) + CLOUDS + at(132, 58, .35, ZEPPELIN) + at(30, 56, .9, FLYER) + at(72, 101, 2.4, ZEPPELIN) + walker(62, 75.5, 1.1, "#3a1c14") + walker(80, 75.5, 1.1, "#3a1c14") + line("M63 69L73 64M79 69L69 64", "#3a1c14", .45),
    },
    "risus-paladin": {
        "cover": FEN + at(126, 61, .6, CHAPEL) + MIST + path("M-2 72L40 67L92 66L98 68L40 72L-2 80Z", "#0b1718") + "".join(walker(x, 68, size, "#0b1718") for x, size in ((46, 1), (56, 1.35), (67, 1.5), (80, 1.5))) + line("M82 59L87 53", "#0b1718", .5) + lamp(87, 55, size=2) + reeds("#081213"),
        "The sunken chapel": FEN + glow(100, 68, 36, "#7fe6ff") + at(108, 78, 1, CHAPEL) + MIST + "".join(lamp(x, y, "#8ff5d2", .7) for x, y in ((20, 70), (48, 76), (66, 67), (146, 72))) + reeds("#081213"),
    },
    "drowned-bell": {
        "cover": HARBOUR + at(80, 45, 1.05, BELL),
        "Last Ferry to Lantern Island": HARBOUR + at(92, 79, .95, FERRY),
        "The Coast Road": COAST,
    },
}
