import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

PASSWORD = "a long way round"


def save_account(client, name):
    return client.post(reverse("account"), {"username": name, "password1": PASSWORD, "password2": PASSWORD})


@pytest.mark.parametrize(("taken", "wanted"), [("Sam", "sam"), ("Élan", "éLAN"), ("Sam", "\uff33am")])
def test_a_name_that_differs_only_in_case_is_refused(gm, gm_client, taken, wanted):
    User.objects.filter(id=gm.id).update(is_superuser=True)
    User.objects.create_user(taken)
    assert f"{taken} already exists" in gm_client.post(reverse("gms"), {"username": wanted}).text
    assert f"{taken} already exists" in save_account(gm_client, wanted).text
    assert set(User.objects.values_list("username", flat=True)) == {"gm", taken}


def test_a_gm_may_change_the_case_of_their_own_name(gm, gm_client):
    save_account(gm_client, "GM")
    assert User.objects.get(id=gm.id).username == "GM"


def test_namesakes_who_are_already_there_set_passwords_and_sign_in_as_themselves(db):
    for user in [User.objects.create_user(name) for name in ("Sam", "sam")]:
        client, later = Client(), Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        assert save_account(client, user.username).status_code == 302
        later.post(reverse("sign-in"), {"username": user.username, "password": PASSWORD})
        assert later.session["_auth_user_id"] == str(user.id)
