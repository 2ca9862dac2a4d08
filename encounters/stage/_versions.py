"""What tells an open page that it is out of date.

A GM's is the campaign's own count of changes. For anyone else that count, or a notice sent each time it moves, would
betray secret rolls. Theirs is a digest of what they may see, so it stands still when nothing of theirs has changed.
"""

import hashlib
from collections.abc import Iterator

import msgspec
from django.utils.crypto import salted_hmac

from campaigns import memory, statements
from campaigns._worded_rules import open_rules, worded_rules
from campaigns.audience import Audience, Role
from campaigns.models import Campaign, LinkKind
from encounters._pictures_seen import pictures_for
from encounters.play.carrying import newest_in_fight
from encounters.play.holds import open_questions
from encounters.play.scene import Place, load_scene, running_fight
from encounters.stage._full_sheets import full_sheets, party_sheets
from encounters.stage.cards import columns
from encounters.stage.recent_log import newest_seen
from encounters.visibility import SeenEntry, Sight, sight_of
from rulebook._fight_rules import fight_rules
from rulebook.table import Status


class _MovedOn(Exception):
    pass


def version_for(audience: Audience) -> str:
    """As of when `audience.campaign` was read. Blank if the campaign has moved on and that can't be told any more."""
    campaign, link = audience.campaign, audience.link
    if audience.is_gm or audience.previewing:
        return str(campaign.version)
    sheet_key = link.character_key if link and link.kind == LinkKind.SHEET else ""
    try:
        return memory.recall(campaign, ("live version", sheet_key), lambda: _digest(campaign, sheet_key))
    except _MovedOn:
        return ""


def _digest(campaign: Campaign, sheet_key: str) -> str:
    """Keyed, so that nobody can test guesses against it."""
    if not memory.readings_of(campaign):  # as for any older version, which each page would otherwise read whole in vain
        _stop_if_moved_on(campaign)
    if sheet_key:
        shared = campaign.characters.filter(key=sheet_key, removed=False)
        seen: object = full_sheets(campaign, shared), list(shared.values_list("portrait", flat=True))
    else:
        seen = list(_public(campaign))
    _stop_if_moved_on(campaign)
    return salted_hmac(
        "live version", msgspec.json.encode((campaign.name, campaign.look, seen), order="sorted"), algorithm="sha256"
    ).hexdigest()[:16]


def _stop_if_moved_on(campaign: Campaign) -> None:
    if not statements.ids(Campaign, id=campaign.id, version=campaign.version):
        raise _MovedOn


def _public(campaign: Campaign) -> Iterator[object]:
    """Cards as they are drawn, never as they are stored: a secret check marks a sheet in ways that no card shows."""
    sight = sight_of(Audience(campaign, Role.SPECTATOR, ""))
    yield campaign.players_roll, campaign.players_see_numbers, campaign.players_see_odds
    # Not the revision's key, which moves with a foe's secret ability too.
    yield campaign.rules.on, campaign.rules.settings, open_rules(worded_rules(campaign)), campaign.written_rules
    yield campaign.party
    yield memory.recall(campaign, memory.Steady("titles"), lambda: _titles(campaign))
    yield memory.recall(campaign, memory.Steady("pictures seen"), lambda: _pictures(sight))
    yield party_sheets(campaign)
    yield [each.key for each in open_questions(campaign) if not (each.secret or sight.party.isdisjoint(each.held))]
    fight = running_fight(campaign)
    scene = load_scene(campaign, Place(fight.key if fight else ""))
    yield [seen for _, seen in newest_seen(scene, sight)]  # all of it: a foe with no card can be hidden there too
    if fight:
        yield [(seen.key, seen.standing, seen.sentence) for seen in _last_seen(sight, fight.key)]
        table = sight.table(scene.table)
        yield table.fight and table.fight.keeps_order  # which may show only in a player's own form
        yield fight_rules(table)
        viewer = sight.viewer(table)
        board = campaign.game.board(table, None, viewer)
        yield board, columns(board.cards, table, viewer)


def _titles(campaign: Campaign) -> str:
    sessions = campaign.sessions.exclude(title="", notes="").order_by("id").values_list("title", "notes")
    claims = campaign.claims.order_by("id").values_list("hero_key", "seat__name")
    fights = campaign.fights.exclude(status=Status.PREPARED).order_by("id").values_list("name", "status")
    return hashlib.sha256(repr([list(sessions), list(claims), list(fights)]).encode()).hexdigest()


def _pictures(sight: Sight) -> str:
    campaign, keys = sight.audience.campaign, pictures_for(sight.audience).keys
    shown = campaign.handouts.exclude(shown=None).order_by("id")
    handouts = shown.values_list("title", "text", "picture", "shown", "raised")
    seen = [campaign.cover, campaign.showing, sorted(keys.portraits.items()), sorted(keys.backdrops.items()), *handouts]
    return hashlib.sha256(repr(seen).encode()).hexdigest()


def _last_seen(sight: Sight, fight_key: str) -> list[SeenEntry]:
    """In the fight or out of it."""
    campaign = sight.audience.campaign
    for newest in newest_in_fight(campaign, fight_key)[:1]:
        if newest.entry.number == campaign.last_number and (seen := newest.seen_by(sight)):
            return [seen]
    return [seen for _, seen in sight.newest(campaign.entries.all(), 1)]
