"""A form that was opened before someone else's change saves only what its own user changed."""

import pytest
from django.urls import reverse

from encounters.audit import discrepancies
from tests.making import dice_left, make_campaign, make_character, sheet_named, table_of
from tests.screen import HTMX, fields_of, soup, words
from tests.seating import seat_player


class Tab:
    """One open form. What is typed stays in it until a reply draws it again."""

    def __init__(self, client, url, selector="form:has([name=opened_with])"):
        self.client, self.url, self.selector = client, url, selector
        self._show(client.get(url))

    def __getitem__(self, name):
        return self.values[name][-1]

    def line(self, index, field="name", items="cliches"):
        names = [name for name in self.values if name.startswith(f"sheet.{items}.") and name.endswith(".name")]
        return names[index].removesuffix("name") + field

    def type(self, changes):
        self._show(self._post(changes, headers=HTMX))

    def save(self, changes=None):
        """Whether it was saved. None clears a tick box."""
        response = self._post(changes or {})
        if response.status_code in (204, 302):
            return True
        self._show(response)
        return False

    def _post(self, changes, **options):
        data = {name: value for name, value in (self.values | changes).items() if value is not None}
        # As a browser ends its lines.
        data = {
            name: [str(each).replace("\r\n", "\n").replace("\n", "\r\n") for each in value]
            if isinstance(value, list)
            else value
            for name, value in data.items()
        }
        return self.client.post(self.form.get("hx-post", self.url), data, **options)

    def _show(self, response):
        page = soup(response)
        self.form = page.select_one(self.selector)
        for unsent in self.form.select("input[disabled]"):
            unsent.decompose()
        self.values, self.errors = fields_of(self.form), " ".join(map(words, page.select(".error")))


@pytest.fixture
def ada(campaign):
    return make_character(campaign, "Ada: Sailor (4), Cook (2)")


@pytest.fixture
def opened(gm_client, campaign):
    return lambda route, *args: Tab(gm_client, reverse(route, args=[campaign.id, *args]))


@pytest.fixture
def editors(opened, ada):
    return opened("sheet-edit", ada.key), opened("sheet-edit", ada.key)


@pytest.fixture
def players_notes(campaign, ada):
    player = seat_player(campaign, ada)
    return lambda: Tab(player, reverse("sheet-texts", args=[campaign.id, ada.key]))


def cliches(campaign):
    return [(each.name, each.rating) for each in sheet_named(campaign, "Ada").cliches]


def switch(campaign, name):
    return next(f"on.{each.id}" for each in campaign.game.catalogue.switches if each.name == name)


@pytest.mark.parametrize("redraws", [0, 2])
def test_the_editor_keeps_what_a_player_wrote_meanwhile(editors, players_notes, ada, redraws):
    editor, _ = editors
    assert players_notes().save({"notes": "Owes Bo a boat"})
    for _ in range(redraws):
        editor.type({"gm_notes": "A spy"})
    assert editor.save({"gm_notes": "A spy"})
    ada.refresh_from_db()
    assert (ada.notes, ada.gm_notes) == ("Owes Bo a boat", "A spy")


def test_a_player_keeps_what_the_gm_wrote_meanwhile(editors, players_notes, ada):
    players_notes().save({"description": "Tall\nand grim"})
    notes = players_notes()
    assert editors[0].save({"sheet.hook": "Vain"})
    Tab(editors[0].client, editors[0].url).save({"description": "Short"})
    assert notes.save({"notes": "Owes Bo a boat"})
    ada.refresh_from_db()
    assert (ada.description, ada.notes) == ("Short", "Owes Bo a boat")


def test_two_texts_for_one_box_are_both_kept_and_shown_before_saving(editors, players_notes, campaign, ada):
    editor, _ = editors
    players_notes().save({"notes": "Owes Bo a boat"})
    editor.type({"notes": "Hates eels"})
    assert not editor.save({"sheet.hook": "Vain"})
    assert "also changed elsewhere" in editor.errors
    assert editor["notes"] == "Hates eels\nOwes Bo a boat"
    assert editor.save()
    ada.refresh_from_db()
    assert (ada.notes.splitlines(), sheet_named(campaign, "Ada").hook) == (["Hates eels", "Owes Bo a boat"], "Vain")


@pytest.mark.parametrize("redraws", [0, 2])
def test_two_editors_keep_each_others_changes_and_new_lines(editors, campaign, ada, redraws):
    one, other = editors
    assert one.save(
        {"sheet.name": "Ada Lee", "sheet.hook": "Vain", "gm_notes": "A spy", one.line(0): "Pirate", one.line(2): "Poet"}
    )
    mine = {other.line(1, "rating"): 3, other.line(2): "Thief"}
    for _ in range(redraws):
        other.type(mine)
    assert other.save(mine)
    ada.refresh_from_db()
    sheet = sheet_named(campaign, "Ada Lee")
    assert [(each.name, each.rating) for each in sheet.cliches] == [
        ("Pirate", 4),
        ("Cook", 3),
        ("Poet", 2),
        ("Thief", 2),
    ]
    assert (sheet.hook, ada.gm_notes) == ("Vain", "A spy")
    assert discrepancies(campaign) == []


def test_a_line_that_appeared_in_a_redraw_is_not_taken_for_a_change(editors, opened, campaign, ada):
    one, other = editors
    one.save({one.line(2): "Poet"})
    other.type({"sheet.hook": "Vain"})
    third = opened("sheet-edit", ada.key)
    third.save({third.line(2): "Bard", third.line(2, "double_pump"): "true"})
    other.type({"sheet.hook": "Very vain"})
    assert other.save()
    last = sheet_named(campaign, "Ada").cliches[2]
    assert (last.name, last.double_pump) == ("Bard", True)


def test_a_tick_that_a_redraw_brought_can_be_cleared(editors, campaign):
    one, other = editors
    tick = one.line(0, "double_pump")
    one.save({tick: "true"})
    other.type({"sheet.hook": "Vain"})
    assert other[tick] == "true"
    assert other.save({tick: "false"})
    assert not sheet_named(campaign, "Ada").cliches[0].double_pump


def test_an_editor_sent_twice_adds_its_line_once(editors, campaign):
    one, _ = editors
    for _ in range(2):
        assert one.save({one.line(2): "Poet", one.line(0, "rating"): 3, "notes": "Hates eels"})
    assert cliches(campaign) == [("Sailor", 3), ("Cook", 2), ("Poet", 2)]


def test_two_numbers_for_one_box_ask_even_after_a_redraw(editors, campaign):
    one, other = editors
    rating = one.line(0, "rating")
    one.save({rating: 3, one.line(1): "Chef"})
    other.type({rating: 5})
    assert not other.save()
    assert "changed to “3”" in other.errors
    assert cliches(campaign) == [("Sailor", 3), ("Chef", 2)]
    assert other.save()
    assert cliches(campaign) == [("Sailor", 5), ("Chef", 2)]


def test_a_line_removed_elsewhere_stays_removed(editors, campaign):
    one, other = editors
    one.save({one.line(0): ""})
    assert other.save({"sheet.hook": "Vain"})
    assert cliches(campaign) == [("Cook", 2)]


@pytest.mark.parametrize("redraws", [0, 2])
def test_changing_a_line_that_was_removed_elsewhere_asks(editors, campaign, redraws):
    one, other = editors
    mine = {other.line(0, "gear"): 1}
    one.save({one.line(0): ""})
    for _ in range(redraws):
        other.type(mine)
    assert not other.save(mine)
    assert "removed elsewhere" in other.errors
    assert other.save()
    assert cliches(campaign) == [("Cook", 2), ("Sailor", 4)]
    assert discrepancies(campaign) == []


def test_removing_a_line_that_was_changed_elsewhere_asks(editors, campaign):
    one, other = editors
    one.save({one.line(0, "rating"): 5})
    assert not other.save({other.line(0): ""})
    assert "Save again to remove it" in other.errors
    assert other.save()
    assert cliches(campaign) == [("Cook", 2)]


def test_two_editors_of_a_feng_shui_sheet_keep_each_others_weapons_and_schticks(gm, gm_client):
    campaign = make_campaign(gm, "feng-shui")
    hero = make_character(campaign, "Mei\nGuns 14, Defense 13, Toughness 6, Speed 7, Fortune 6\nWeapons: Colt 10/2/4")
    one, other = (Tab(gm_client, reverse("sheet-edit", args=[campaign.id, hero.key])) for _ in range(2))
    assert one.save({one.line(0, "damage", "weapons"): 11, one.line(0, items="schticks"): "Quick", "sheet.speed": 8})
    assert other.save({other.line(0, items="weapons"): "Old Colt", other.line(0, items="schticks"): "Calm"})
    sheet = sheet_named(campaign, "Mei")
    assert [(each.name, each.damage) for each in sheet.weapons] == [("Old Colt", 11)]
    assert ([each.name for each in sheet.schticks], sheet.speed) == (["Quick", "Calm"], 8)


@pytest.mark.parametrize("redraws", [0, 2])
@pytest.mark.parametrize(("ticked", "tags"), [(["body"], {"body", "expert"}), (["mind"], {"mind", "expert"})])
def test_tags_outlast_a_rule_switched_on_while_the_editor_is_open(opened, campaign, ticked, tags, redraws):
    opened("rules").save({"preset": "Pulp"})
    hero = make_character(campaign, "Ulla\nReaver 4 [Body, Expert]\nSkald 3 [Mind]")
    expert = next(f"on.{each.id}" for each in campaign.game.catalogue.switches if "Expert" in each.name)
    assert opened("rules").save({expert: None})
    editor = opened("sheet-edit", hero.key)
    assert opened("rules").save({expert: "on"})
    editor.values[editor.line(0, "tags")] = ["", *ticked]
    for _ in range(redraws):
        editor.type({})
    assert editor.save()
    assert set(sheet_named(campaign, "Ulla").cliches[0].tags) == tags


def test_what_was_typed_for_a_rule_outlasts_its_being_switched_off(opened, campaign, ada):
    funky = switch(campaign, "Funky Dice")
    assert opened("rules").save({funky: "on"})
    editor = opened("sheet-edit", ada.key)
    assert opened("rules").save({funky: None})
    editor.type({editor.line(0, "sides"): 8})
    assert editor.save()
    assert sheet_named(campaign, "Ada").cliches[0].sides == 8


def test_house_rules_in_two_tabs_keep_both_changes(opened, campaign):
    one, other = opened("rules"), opened("rules")
    health, funky, pumps = (switch(campaign, name) for name in ("Health dice", "Funky Dice", "Pumps"))
    assert one.save({health: "on", pumps: None, "written_rules": "No phones."})
    assert other.save({funky: "on"})
    now = opened("rules")
    assert [name in now.values for name in (health, funky, pumps)] == [True, True, False]
    assert now["written_rules"] == "No phones."


def test_written_rules_from_two_tabs_are_both_kept(opened, campaign):
    one, other = opened("rules"), opened("rules")
    one.save({"written_rules": "No phones."})
    assert not other.save({"written_rules": "Bring snacks.", switch(campaign, "Funky Dice"): "on"})
    assert other.save()
    now = opened("rules")
    assert now["written_rules"].splitlines() == ["Bring snacks.", "No phones."]
    assert switch(campaign, "Funky Dice") in now.values


def test_older_settings_do_not_let_players_roll_again(opened, campaign):
    one, other, third = (opened("campaign-edit") for _ in range(3))
    one.save({"players_roll": None})
    assert other.save({"name": "The Short Ford"})
    assert not third.save({"name": "The Ferry"})
    assert ("“The Short Ford”" in third.errors, third["name"]) == (True, "The Ferry")
    campaign.refresh_from_db()
    assert (campaign.name, campaign.players_roll) == ("The Short Ford", False)


def test_a_new_password_does_not_bring_back_an_old_name(gm, gm_client):
    one, other = (Tab(gm_client, reverse("account")) for _ in range(2))
    password = {"password1": "eels in the ford", "password2": "eels in the ford"}
    assert one.save({"username": "Robin"} | password)
    assert other.save(password)
    gm.refresh_from_db()
    assert gm.username == "Robin"


def test_a_sessions_title_and_notes_come_from_two_tabs(opened, gm_client, campaign, fight):
    one, other = opened("session-edit", 1), opened("session-edit", 1)
    assert one.save({"title": "The Ford"})
    assert other.save({"notes": "It rained."})
    assert campaign.sessions.values_list("title", "notes").get() == ("The Ford", "It rained.")


def test_an_older_dialog_does_not_give_a_fight_its_old_name(opened, fight):
    one, other = opened("fight-rename", fight.key), opened("fight-rename", fight.key)
    one.save({"name": "Ambush"})
    other.save()
    fight.refresh_from_db()
    assert fight.name == "Ambush"


def test_giving_an_alias_does_not_reveal_a_foe_hidden_meanwhile(screen, campaign, fight):
    key = sheet_named(campaign, "Ogre").key
    one, other = (Tab(screen.client, screen.address(f"menu/{key}")) for _ in range(2))
    assert one.save({"hidden": "true"})
    assert other.save({"alias": "A shape"})
    ogre = table_of(campaign, fight).fighters[key]
    assert (ogre.hidden, ogre.alias) == (True, "A shape")


def test_order_and_sides_come_from_two_tabs(screen, campaign, fight, party):
    one, other = (Tab(screen.client, screen.address("arrange")) for _ in range(2))
    order = one.values["order"][::-1]
    assert one.save({"order": order, "keeps_order": "false"})
    assert other.save({f"sides.{party[1].key}": "Turncoats"})
    table = table_of(campaign, fight)
    assert (table.present(), table.fight.keeps_order) == (order, False)
    assert table.fighters[party[1].key].side == "Turncoats"


@pytest.fixture
def correction(screen):
    ref = screen.card("Ogre").select_one(".row [data-correct]")["data-correct"]
    return Tab(screen.client, f"{screen.address('correct')}&ref={ref}")


@pytest.mark.parametrize("number", [1, 3])
def test_setting_a_value_that_has_moved_asks_first(correction, screen, campaign, number):
    screen.correct("Ogre", "Brute", "-1")
    assert not correction.save({"to": number})
    assert "changed to “2”" in correction.errors
    assert correction.save()
    assert dice_left(campaign, "Ogre") == [number, 2]


def test_moving_a_value_that_has_moved_does_not_ask(correction, screen, campaign):
    screen.correct("Ogre", "Brute", "-1")
    assert correction.save({"to": "-1"})
    assert dice_left(campaign, "Ogre") == [1, 2]


def test_a_correction_sent_twice_does_not_clash_with_itself(correction, campaign):
    assert [correction.save({"to": 1}) for _ in range(2)] == [True, True]
    assert campaign.entries.filter(kind="correct").count() == 1


@pytest.mark.parametrize("record", [None, "[1]", '{"notes": 4}', "{"])
def test_a_post_without_a_record_is_saved_as_it_is(editors, players_notes, ada, record):
    players_notes().save({"notes": "Owes Bo a boat"})
    assert editors[0].save({"opened_with": record, "salt": None, "notes": "Hates eels"})
    ada.refresh_from_db()
    assert ada.notes == "Hates eels"
