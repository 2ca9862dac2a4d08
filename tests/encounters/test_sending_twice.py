"""A form that makes something makes one, however often it is sent."""

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Character
from encounters.archive import jobs
from encounters.models import Fight
from tests.fixtures import archive_of
from tests.screen import fields_of, soup, words


def form_of(client, url, label):
    """The address and the fields that the first such button sends."""
    button = next(each for each in soup(client.get(url)).select("form button") if words(each).startswith(label))
    form = button.find_parent("form")
    return button.get("formaction") or form.get("action") or url, fields_of(form)


@pytest.mark.parametrize(
    ("page", "label", "model"),
    [
        ("/campaigns/new/", "Create", Campaign),
        ("/", "The Great Cheese Barge", Campaign),
        ("{campaign}settings/", "Copy fresh", Campaign),
        ("{campaign}characters/", "Duplicate", Character),
        ("{campaign}fights/", "Duplicate", Fight),
        ("{campaign}fights/", "New fight", Fight),
        ("{fight}rename/", "Duplicate", Fight),
    ],
)
def test_one_is_made_for_each_time_that_the_page_is_opened(gm_client, campaign, fight, page, label, model):
    url = page.format(campaign=campaign.get_absolute_url(), fight=fight.get_absolute_url())
    before = model.objects.count()
    for made in (1, 2):
        address, fields = form_of(gm_client, url, label)
        first, second = (gm_client.post(address, fields | {"name": "Again"}) for _ in range(2))
        assert first.url == second.url
        assert model.objects.count() == before + made


def test_a_form_that_was_changed_in_between_makes_another(gm_client):
    address, fields = form_of(gm_client, reverse("campaign-new"), "Create")
    for name in ("Ford", "Bridge"):
        gm_client.post(address, fields | {"name": name})
    assert sorted(Campaign.objects.values_list("name", flat=True)) == ["Bridge", "Ford"]


@pytest.mark.django_db(transaction=True)
def test_an_archive_is_imported_once(gm_client, settings, tmp_path, monkeypatch):
    settings.DATA_FOLDER = tmp_path
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 60)
    address, fields = form_of(gm_client, reverse("campaign-import"), "Import")
    for _ in range(2):
        file = SimpleUploadedFile("a.boxcars", archive_of("risus").read_bytes())
        reply = gm_client.post(address, fields | {"archive": file}, follow=True)
        assert reply.redirect_chain[-1][0] == Campaign.objects.get().get_absolute_url()


@pytest.mark.parametrize("label", ["Invite a GM", "New sign-in link"])
def test_a_gms_link_survives_a_second_sending_and_a_reload_until_it_is_used(gm, gm_client, other_gm_client, label):
    User.objects.filter(id=gm.id).update(is_superuser=True)
    address, fields = form_of(gm_client, reverse("gms"), label)
    replies = [gm_client.post(address, fields | {"username": "kim"}, follow=True) for _ in range(2)]
    page = replies[0].redirect_chain[-1][0]
    [link] = {soup(reply).select_one("#link")["value"] for reply in (*replies, gm_client.get(page))}
    elsewhere = Client()
    elsewhere.force_login(gm)
    assert not soup(elsewhere.get(page)).select("#link")
    assert Client().post(link).status_code == 302
    assert not soup(gm_client.get(page)).select("#link")
    assert Client().post(link).status_code == 410
