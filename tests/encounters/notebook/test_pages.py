"""Saving, finding and keeping the notebook's pages."""

import pytest
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.models._notebook import LONGEST_PAGE
from encounters._notebook import pages
from encounters.archive.exporting import export_campaign
from encounters.archive.importing import import_campaign
from encounters.copying import copy_fresh
from encounters.examples import EXAMPLES, create_example
from tests.encounters.notebook.book import Book
from tests.screen import HTMX, soup, words


def titles(book):
    return [words(option) for option in book.read().panel.select("#notebook-page option")]


def test_the_campaigns_notes_are_the_first_page_by_either_route(book):
    first = Book(book.client, book.campaign, "notes")
    book.client.post(reverse("campaign-notes", args=[book.campaign.id]), {"notes": "The troll hates poetry."})
    assert words(first.read().page) == "The troll hates poetry."
    first.seen = "The troll hates poetry."
    first.write("The troll *loves* poetry.")
    assert Campaign.objects.get().notes == "The troll *loves* poetry."
    assert not book.campaign.pages.exists()


def test_notes_stored_with_windows_line_breaks_are_not_doubled_by_an_edit(book):
    Campaign.objects.update(notes="One\r\nTwo\r\nThree")
    first = Book(book.client, book.campaign, "notes")
    first.seen = "One\nTwo\nThree"
    assert first.save("One!\nTwo\nThree").json() == {"text": "One!\nTwo\nThree"}


def test_a_page_is_named_by_its_first_line_and_opens_when_the_notes_are_blank(book):
    book.write("\n# The *Old* Mill\n\nIt turns by itself.")
    assert titles(book) == ["GM notes", "The Old Mill"]
    assert "It turns by itself." in Book(book.client, book.campaign, "gone").read().page.text


def test_two_tabs_lose_nothing(book):
    other = Book(book.client, book.campaign)
    other.seen = book.write("# Mill\n\nA miller.\n\n# Pond\n\nA pike.").seen
    book.write("# Mill\n\nA miller, asleep.\n\n# Pond\n\nA pike.")
    assert other.write(other.seen + " It bites.").seen == "# Mill\n\nA miller, asleep.\n\n# Pond\n\nA pike. It bites."


def test_a_page_is_deleted_only_as_it_was_seen_and_comes_back_for_a_tab_that_writes_on(book):
    book.write("One\nTwo")
    assert book.client.post(book.url("delete", book.key), {"seen": "One"}).status_code == 409
    assert book.client.post(book.url("delete", book.key), {"seen": "One\r\nTwo"}).status_code == 204
    assert titles(book) == ["GM notes"]
    assert book.write("One\nTwo\nThree").seen == "One\nTwo\nThree"


@pytest.mark.parametrize(("key", "length", "why"), [("notes", 20_001, "20,000"), ("a", LONGEST_PAGE + 1, "200,000")])
def test_a_text_that_is_too_long_says_so_and_changes_nothing(book, key, length, why):
    page = Book(book.client, book.campaign, key).write("Short")
    response = page.save("x" * length)
    assert response.status_code == 409 and why in response.text
    assert words(page.read().page) == "Short"


def test_a_nul_from_a_pdf_is_saved_as_a_mark_that_can_be_seen(book):
    assert book.write("The \0ght").seen == "The \ufffdght"


def test_a_full_notebook_takes_no_more_pages_but_can_be_edited(book, monkeypatch):
    monkeypatch.setattr(pages, "MOST_PAGES", 1)
    book.write("One")
    assert Book(book.client, book.campaign, "second").save("Two").status_code == 409
    assert book.write("One more").seen == "One more"


def test_search_finds_scenes_on_every_page_whatever_the_case_or_accents(book):
    book.write("# Mill\n\n## Loft\n\nSacks.\n\nThe **Café** key is here.\n\n## Pond\n\nNo key.")
    Book(book.client, book.campaign, "notes").write("The cafe has a KEY too.")

    def found(query):
        return soup(book.client.get(book.url("find"), {"q": query, "page": book.key}, headers=HTMX))

    results = found("key cafe").select("button")
    assert [(words(each.b), each["data-go"]) for each in results] == [("Loft Mill", "6"), ("GM notes", "0")]
    assert [each.text for each in results[0].select("mark")] == ["Café", "key"]
    assert "No scene" in found("pike").text


def test_another_gm_finds_nothing(book, other_gm_client):
    book.write("A secret")
    for address in (book.url("read"), book.url("find"), book.url("edit"), book.url("text", book.key)):
        assert other_gm_client.get(address).status_code == 404


def test_an_archive_and_a_fresh_copy_keep_the_pages_and_their_links(book, gm, tmp_path):
    book.write("# Mill\n\n## Loft\n\nRat: Biter (2)\n\n[[Ann]]\n\n1. Rain\n2. Snow").press("Make a fight")
    book.press("Roll")
    Book(book.client, book.campaign, "second").write("# Pond")
    export_campaign(book.campaign.id, tmp_path / "mill.boxcars")
    for other in (
        import_campaign(tmp_path / "mill.boxcars", gm),
        copy_fresh(Campaign.objects.get(id=book.campaign.id)),
    ):
        copy = Book(book.client, other)
        assert titles(copy) == ["GM notes", "Mill", "Pond"]
        assert copy.page.select_one(".fight-link a")["href"] == other.fights.get().get_absolute_url()
        assert copy.buttons("Ann")


def test_all_of_the_example_adventure_can_be_played(gm_client, gm):
    campaign = create_example(gm, *EXAMPLES["risus-classic"]).campaign
    book = Book(gm_client, campaign, campaign.pages.get().key).read()
    assert not book.page.select(".unknown, .warning")
    for label, count in (("Call for", 3), ("Show to the table", 4), ("Roll d6", 1), ("Make a fight", 2)):
        assert [book.press(label, at).status_code for at in range(len(book.buttons(label)))] == [204] * count
    assert campaign.fights.get(name="The aqueduct").combatants.count() == 8
