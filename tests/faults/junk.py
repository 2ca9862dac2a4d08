"""Ways to spoil a request.

Each kind of junk goes into all of a form's fields at once. Since one refused field can hide what another would do, each
field is also spoiled alone: with one kind in turn or, if ALL_JUNK=1, with every kind, which takes minutes.
"""

import json
import os
from itertools import count

from tests.faults.crawling import KEY

HUGE_NUMBER = "9" * 30
JUNK = ("a\0b", HUGE_NUMBER, "", "-1", "x" * 25_000, "2147483648")
# For what a button carries as JSON.
TYPED_JUNK = (None, -1, 10**30, "a\0b", "x" * 300, ["nobody"], {"nobody": -1})
ON_EVERY_STAGE = ("once", "touched", "last", "stamp", "amends", "kind", "fight", "sheet")
# The routes that give their fields to no game's code, so one turn does for all games. Any other has a turn in each.
SAME_IN_EVERY_GAME = {
    *("home", "sign-in", "sign-out", "account", "gms", "gm-change", "campaign-new", "campaign-import", "odds-lab"),
    "example-add",  # its address says which game
    *("campaign-edit", "campaign-archive", "campaign-delete", "campaign-notes", "campaign-look", "campaign-gms"),
    *("invite", "public-address", "table-share", "sheet-share", "seat-share", "seat-remove", "hero-assign"),
    *("seat-link", "seat-wait", "seat-answer", "join", "private-notes", "discord", "discord-mention"),
    *("history-log", "history-csv", "history-recap-edit", "session-edit", "fight-rename", "fight-notes"),
    *("notebook-text", "notebook-edit", "notebook-find", "notebook-delete", "notebook-picture"),
    *("picture", "link-picture", "picture-upload", "portrait", "fight-backdrop"),
    *("handout-new", "handout-edit", "handout-change"),
}
ALL_JUNK = os.environ.get("ALL_JUNK") == "1"


def fields_in(request):
    return [(part, name) for part in ("query", "data") for name in getattr(request, part) if "csrf" not in name]


def all_spoiled(request, junk):
    """But for the fields that say which form it is."""
    part = "query" if request.method == "GET" else "data"
    names = [name for name in getattr(request, part) if name not in ("kind", "question", "opened_with")]
    return request.with_fields(part, {name: [junk] for name in names})


class Spoiler:
    """Remembers which sorts of field have had their turn. `foreign` are another campaign's keys, and then its ids."""

    def __init__(self, foreign):
        self.foreign, self.tried, self.turns = list(foreign), set(), count()

    def variants(self, request, game_id):
        scope = None if request.route in SAME_IN_EVERY_GAME else game_id
        if not fields_in(request) and request.method == "POST" and self._is_new(scope, request.route):
            yield request  # a bare button, which the crawl doesn't press
        new = [each for each in fields_in(request) if self._is_new(scope, *_sort_of(request, *each))]
        if new:
            yield from (all_spoiled(request, junk) for junk in JUNK)
        for part, name in new:
            was = "".join(getattr(request, part)[name][:1])
            foreign = [KEY.sub(key, was) for key in self.foreign[:2]] if KEY.search(was) else self.foreign
            values = self._some([*JUNK, *foreign]) + (foreign[:1] if KEY.search(was) and not ALL_JUNK else [])
            yield from (request.with_fields(part, {name: [value]}) for value in values)
        offer = request.offer or {"action": {}}
        for name in offer["action"]:
            if self._is_new(scope, request.route, offer["kind"], name):
                for value in self._some([*TYPED_JUNK, self.foreign[0], [self.foreign[0]]]):
                    changed = offer | {"action": offer["action"] | {name: value}}
                    yield request.with_fields("data", {"offer": [json.dumps(changed)]})

    def _some(self, values):
        return values if ALL_JUNK else [values[next(self.turns) % len(values)]]

    def _is_new(self, *sort):
        is_new = sort not in self.tried
        self.tried.add(sort)
        return is_new


def _sort_of(request, part, name):
    """Fields of one sort are read by the same code, so one of them stands for all."""
    route, general = request.route, KEY.sub("*", name)
    if route in ("hero-new", "foe-new", "own-hero-new", "sheet-edit"):
        return "editor", request.is_htmx and ALL_JUNK, general
    if name.startswith("action."):
        return route == "play-act" or not ALL_JUNK, request.data["kind"][0], general
    if route.startswith("play-") and (name in ON_EVERY_STAGE or name.startswith(("extras.", "reply."))):
        return route if route in ("play-act", "play-answer") else "stage", general
    return route if name != "as" else "preview", request.method, part, general
