"""Every number of a chase."""

from rulebook.rules import Setting, Switch

MANOEUVRE_SHOTS = Setting("manoeuvre-shots", "Shots for a manoeuvre", 3)
SEAT_SHOTS = Setting("seat-shots", "Shots to get in or out, take the wheel or jump across", 3)
SQUEAL_OVER = Setting("squeal-over", "What a blank Squeal adds to Handling", 2)
CRUNCH_OVER = Setting("crunch-over", "What a blank Crunch adds to Frame", 2)
DRIVERLESS = Setting("driverless", "What a vehicle with no driver defends at", 0)
ATTACK_POINTS = Setting("vehicle-attack-points", "Points that an attack on a vehicle adds to its Outcome", 5)
IMPAIRED = Setting("chase-impaired", "Chase Points: −1 at", 25, low=1, high=999)
BADLY_IMPAIRED = Setting("chase-badly-impaired", "Chase Points: −2 at", 30, low=1, high=999, _not_below=IMPAIRED)
WORST_IMPAIRMENT = Setting("chase-worst-impairment", "Worst impairment, with the driver's own", 2, low=2, high=4)
OUT = Setting("chase-out", "Chase Points: out at", 35, low=1, high=999)
BOSS_OUT = Setting("chase-boss-out", "Chase Points: out at, with a boss at the wheel", 50, low=1, high=999)
WRECKED = Setting("wrecked", "Condition Points: wrecked at", 35, low=1, high=999)
CRASH_DAMAGE = Setting("crash-damage", "Damage of a crash", 15)

HEADING = Switch(
    "chases",
    "Chases",
    "These numbers come from fan tools, not from the book. Change any that your book gives differently.",
    (
        *(MANOEUVRE_SHOTS, SEAT_SHOTS, SQUEAL_OVER, CRUNCH_OVER, DRIVERLESS, ATTACK_POINTS),
        *(IMPAIRED, BADLY_IMPAIRED, WORST_IMPAIRMENT, OUT, BOSS_OUT, WRECKED, CRASH_DAMAGE),
    ),
    always_on=True,
    lab="ask=chase&driving=15&against=13&power=10&resist=6",
)
