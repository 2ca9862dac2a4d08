import json

from django.urls import reverse

from encounters.archive.exporting import export_campaign
from encounters.archive.importing import import_campaign
from tests.encounters.notebook.book import Book
from tests.encounters.pictures.choosing import Form, fetch, picture_file
from tests.seating import seat_player


def with_a_picture(book, caption):
    reply = Form(book.client, "notebook-picture", book.campaign.id).pick(picture_file()).send(caption=caption)
    return book.write(json.loads(reply.headers["HX-Trigger"])["picture-chosen"]["text"])


def test_a_picture_is_the_gms_until_it_is_shown_with_its_caption_as_typed(book):
    caption = r"The *map* [torn] \ &amp; <b>"
    assert with_a_picture(book, caption).page.img["alt"] == caption
    player, key = seat_player(book.campaign), book.campaign.pictures.get().key
    assert fetch(player, book.campaign, key).status_code == 404
    book.press("Show")
    assert fetch(player, book.campaign, key).status_code == 200
    assert book.campaign.handouts.get().title == caption


def test_a_page_keeps_its_picture_when_its_handout_goes_and_takes_it_into_archives(book, gm, tmp_path):
    with_a_picture(book, "Map").press("Show")
    address = reverse("handout-change", args=[book.campaign.id, book.campaign.handouts.get().key])
    book.client.post(address, {"do": "delete"})
    assert not book.campaign.handouts.exists()
    export_campaign(book.campaign.id, tmp_path / "mill.boxcars")
    assert Book(book.client, import_campaign(tmp_path / "mill.boxcars", gm)).read().page.img["alt"] == "Map"


def test_with_no_picture_chosen_the_dialog_asks_and_keeps_the_caption(book):
    reply = Form(book.client, "notebook-picture", book.campaign.id).send(caption="Map")
    assert reply.status_code == 422 and "Choose a picture." in reply.text and 'value="Map"' in reply.text
