"""A what-if lives in the page's address, so it can be reloaded, and two tabs can't disturb each other."""

import re
from urllib.parse import urlencode

from django.http import QueryDict

from rulebook._selfplay.balancing import Aim
from rulebook._selfplay.fights import Style
from rulebook._selfplay.what_if import WhatIf

_AMOUNT = re.compile(r"([\w-]+)\.(-?[0-9]{1,4})")


def read_what_if(query: QueryDict) -> WhatIf:
    """What makes no sense is left out. The page says what it supposes."""
    more, steps = (
        {found[1]: int(found[2]) for found in map(_AMOUNT.fullmatch, query.getlist(name)) if found}
        for name in ("more", "steps")
    )
    absent, arrived, off = (frozenset(query.getlist(name)) for name in ("absent", "arrived", "off"))
    heroes, foes = (Style.PLAIN if query.get(name) == Style.PLAIN else Style.CAREFUL for name in ("heroes", "foes"))
    return WhatIf(more, steps, absent, arrived, off, heroes, foes)


def read_aim(query: QueryDict) -> Aim | None:
    return next((aim for aim in Aim if aim == query.get("aim")), None)


def query_for(what_if: WhatIf, aim: Aim | None = None) -> str:
    fields = {
        "more": [f"{key}.{amount}" for key, amount in sorted(what_if.more.items())],
        "steps": [f"{key}.{amount}" for key, amount in sorted(what_if.steps.items())],
        "absent": sorted(what_if.absent),
        "arrived": sorted(what_if.arrived),
        "off": sorted(what_if.off),
        "heroes": [Style.PLAIN.value] * (what_if.heroes is Style.PLAIN),
        "foes": [Style.PLAIN.value] * (what_if.foes is Style.PLAIN),
        "aim": [aim.value] if aim else [],
    }
    return "?" + urlencode(fields, doseq=True)
