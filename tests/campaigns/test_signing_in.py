import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import new_sign_in_path, the_owner
from campaigns.models import SignInLink


@pytest.fixture
def link(db):
    return new_sign_in_path(the_owner())


def is_signed_in(client):
    return client.get("/").status_code == 200


def test_a_link_works_once_and_looking_at_it_does_not_count(client, link):
    assert Client().get(link).status_code == 200
    client.post(link)
    latecomer = Client()
    assert latecomer.post(link).status_code == 410
    assert (is_signed_in(client), is_signed_in(latecomer)) == (True, False)


def test_a_link_expires(client, link):
    SignInLink.objects.update(expires=timezone.now())
    client.post(link)
    assert not is_signed_in(client)


def test_the_owner_sets_a_password_and_signs_in_with_it(client, link):
    client.post(link)
    client.post(
        reverse("account"), {"username": "kit", "password1": "nine red ferries", "password2": "nine red ferries"}
    )
    later = Client()
    later.post(reverse("sign-in"), {"username": "kit", "password": "nine red ferries"})
    assert (is_signed_in(client), is_signed_in(later)) == (True, True)


def test_a_weak_password_is_refused(client, link):
    client.post(link)
    assert "too short" in client.post(reverse("account"), {"username": "gm", "password1": "a", "password2": "a"}).text
    assert not the_owner().has_usable_password()


@pytest.mark.parametrize(("public_url", "from_another_address"), [("", 429), ("https://table.test", 302)])
def test_a_forwarded_address_gets_a_count_of_its_own_only_behind_a_proxy(
    django_user_model, settings, public_url, from_another_address
):
    def sign_in(password, forwarded=""):
        """As uvicorn passes it on."""
        origin = {"REMOTE_ADDR": forwarded, "HTTP_X_FORWARDED_FOR": forwarded} if forwarded else {}
        return Client().post(reverse("sign-in"), {"username": "kit", "password": password}, **origin).status_code

    settings.PUBLIC_URL, settings.PASSWORD_HASHERS = public_url, ["django.contrib.auth.hashers.MD5PasswordHasher"]
    django_user_model.objects.create_user("kit", password="nine red ferries")
    assert [sign_in("wrong", "192.0.2.1") for _ in range(8)] == [200] * 7 + [429]
    assert sign_in("nine red ferries", "192.0.2.1") == 429
    assert sign_in("nine red ferries", "192.0.2.2") == from_another_address
    assert sign_in("nine red ferries") == 302, "at this computer"
