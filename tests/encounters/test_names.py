"""Names sort as people expect, and none disturbs the text around it."""

import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from campaigns._isolating import isolated, isolated_html
from rulebook._text import natural_order
from rulebook.table import Shelf
from tests.encounters.history.playing import Table
from tests.making import make_campaign, make_character, make_fight
from tests.screen import soup, words

IN_ORDER = ["dora", "Élan", "Eve", "Guard", "Guard 2", "guard 3", "Guard 10", "Øyvind", "Pia", "Zed"]
SARA, DAVID = "שרה", "דוד"


def marked(text):
    """With braces for the invisible characters that isolate a name."""
    return text.replace("\u2067", "{").replace("\u2069", "}")


def test_names_that_fold_alike_or_hold_odd_digits_still_have_one_order():
    names = ["sam", "Sam", "07", "7", "²", "9" * 200, ""]
    assert sorted(names, key=natural_order) == sorted(names[1:] + names[:1], key=natural_order)


def test_foes_and_campaigns_are_listed_in_natural_order(gm, gm_client, campaign):
    for name in reversed(IN_ORDER):
        foe = make_character(campaign, "Foe: Thug (2)", shelf=Shelf.BESTIARY)
        campaign.characters.filter(id=foe.id).update(name=name)
        type(campaign).objects.filter(id=make_campaign(gm).id).update(name=name)

    def listed(selector, route, *arguments):
        page = soup(gm_client.get(reverse(route, args=[campaign.id, *arguments])))
        return [words(each).removesuffix(" bestiary") for each in page.select(selector)]

    assert listed(".gallery > li b", "roster") == IN_ORDER
    assert listed(".options span", "characters-copy") == listed("[name=target] option", "characters-copy") == IN_ORDER
    rows = gm_client.get(reverse("bestiary-csv", args=[campaign.id])).text.splitlines()[1:]
    assert [row.split(",")[0].strip('"') for row in rows] == IN_ORDER
    assert listed("#bestiary b", "fight-add", make_fight(campaign).key) == IN_ORDER


def test_gms_are_listed_in_natural_order(gm, gm_client, campaign):
    User.objects.filter(id=gm.id).update(is_superuser=True)
    for name in ("Zed", "kim10", "Élan", "kim2"):
        User.objects.create_user(name)
    for address in (reverse("gms"), reverse("players", args=[campaign.id])):
        text = soup(gm_client.get(address)).get_text()
        assert text.index("Élan") < text.index("kim2") < text.index("kim10") < text.index("Zed")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Eve\u202e attacks Bo.", "Eve attacks Bo."),
        ("Eve\u2069\u2067 attacks", "Eve attacks"),
        (f"{SARA}: 3 → 2", f"{{{SARA}}}: 3 → 2"),
        (f"{SARA}, {DAVID} and Bo", f"{{{SARA}}}, {{{DAVID}}} and Bo"),
        (f"{SARA} {DAVID} 2", f"{{{SARA} {DAVID} 2}}"),
        (f"{SARA}, {DAVID}: 3 {SARA}!", f"{{{SARA}, {DAVID}: 3 {SARA}!}}"),
        (f"{SARA} 2 ", f"{{{SARA} 2}} "),
        (f", Guns 14, {SARA} 10", f", Guns 14, {{{SARA}}} 10"),
        ("Z" + "\u0301" * 40 + "ed", "Z" + "\u0301" * 3 + "ed"),
        ("Vie\u0323\u0302t 👩\u200d🚀", "Vie\u0323\u0302t 👩\u200d🚀"),
    ],
)
def test_a_name_keeps_to_itself(text, shown):
    assert marked(isolated(text)) == shown


def test_what_a_form_sends_back_stays_as_typed():
    fields = f'<input value="{SARA}\u202e"><textarea>\n{SARA}\u202e</textarea>'
    shown = isolated_html(f'{fields}<button data-confirm="Remove {SARA}?">{SARA}</button>')
    assert marked(shown) == f'{fields}<button data-confirm="Remove {{{SARA}}}?">{{{SARA}}}</button>'


def test_pages_and_downloads_isolate_a_name(campaign, gm_client, dice):
    table = Table(campaign, gm_client, dice)
    campaign.characters.update(name=f"{SARA}\u202e")
    table.check(6, 6, 6)
    table.note(f"{SARA}\u202e leaves, alone")
    sentences = [*table.texts(".sentence", "history-log"), table.rows()[0]["What happened"]]
    assert {*map(marked, sentences)} == {f"{{{SARA}}} succeeds with Sailor."}
    assert f"{{{SARA}}} leaves" in marked(gm_client.get(table.url("history-recap-file", 1)).text)


def test_a_note_runs_the_way_that_most_of_its_words_do(campaign, gm_client, dice):
    table = Table(campaign, gm_client, dice)
    table.note(f"{SARA}, <Bo> {DAVID}!\n{SARA} kicks the door.")
    assert table.texts(".narration [dir=rtl]", "history-log") == [f"{SARA}, <Bo> {DAVID}!"]
