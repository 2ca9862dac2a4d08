"""What the campaign's library sets on a sheet. Which attack a weapon uses, and where it is, are its holder's own."""

from rulebook._listing import Listing
from rulebook.feng_shui.sheet import Schtick, Weapon

_WEAPON = {
    "damage": "Damage",
    "concealment": "Concealment",
    "reload": "Reload",
    "reload_cost": "Reload shots",
    "mook_bonus": "To hit mooks",
    "gun": "Gun",
}

LISTINGS = (
    Listing("schticks", Schtick, {"fortune": "Fortune cost", "shots": "Shot cost"}),
    Listing("weapons", Weapon, _WEAPON, is_weapons=True),
)
