from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns import accounts, cookies
from campaigns._merging import merged
from campaigns._once import key_for, take_turns
from campaigns.access import owner_only, public, signed_in
from campaigns.addresses import reach
from campaigns.forms import AccountForm, NewGmForm
from rulebook._text import natural_order


class SignIn(LoginView):
    template_name = "campaigns/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """A player who opens the bare address lands here, and is shown the way back to their seat."""
        return super().get_context_data(**kwargs) | {"seats": cookies.seats_of(self.request)}


sign_in = public(SignIn.as_view())
sign_out = public(LogoutView.as_view())


@public
@never_cache
def sign_in_by_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST uses the link up, so a chat program's preview of it doesn't."""
    if request.method == "POST" and (user := accounts.use_link(token)):
        login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect("home" if user.is_superuser or user.has_usable_password() else "account")
    link = accounts.find_link(token)
    if not link and request.user.is_authenticated:
        return redirect("home")
    return render(request, "campaigns/sign_in_link.html", {"link": link}, status=200 if link else 410)


@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    # A copy, so that a name that is refused doesn't show in the page's header.
    form = merged(AccountForm(request.POST or None, instance=User.objects.get(id=user.id)))
    if form.is_valid():
        request.user = form.set_password_and_save(form.save(commit=False))
        update_session_auth_hash(request, request.user)
        messages.success(request, f"Saved. You can now sign in as {form.instance.username} with that password.")
        return redirect("home")
    return render(request, "campaigns/account.html", {"form": form})


@owner_only
def gms(request: HttpRequest, owner: User) -> HttpResponse:
    if request.method != "POST":
        return _gms_page(request, NewGmForm(), request.GET.get("link", ""))
    form, key = NewGmForm(request.POST), key_for(request, request.POST.get("username"))
    with transaction.atomic():
        take_turns(request)
        if not accounts.find_link(_token(request, key)):
            if not form.is_valid():
                return _gms_page(request, form)
            accounts.invite(User.objects.create_user(form.cleaned_data["username"]), _token(request, key))
    return _invited(request, key)


@require_POST
@owner_only
def change_gm(request: HttpRequest, owner: User, user_id: int) -> HttpResponse:
    user = get_object_or_404(User, id=user_id, is_superuser=False)
    if "remove" not in request.POST:
        key = key_for(request)
        with transaction.atomic():
            take_turns(request)
            accounts.invite(user, _token(request, key))
        return _invited(request, key)
    accounts.close_account(user, owner)
    messages.success(request, f"{user.username}'s account is closed.")
    return redirect("gms")


def _token(request: HttpRequest, key: str) -> str:
    """Tokens aren't stored, but this browser session can work out its own again, and so survive a reload."""
    return salted_hmac("invitation", f"{request.session.session_key}/{key}", algorithm="sha256").hexdigest()[:32]


def _invited(request: HttpRequest, key: str) -> HttpResponse:
    """A caller that sent no one-time key reads the link from the reply."""
    if "once" not in request.POST:
        return _gms_page(request, NewGmForm(), key)
    return redirect(reverse("gms", query={"link": key}))


def _gms_page(request: HttpRequest, form: NewGmForm, key: str = "") -> HttpResponse:
    token = _token(request, key)
    link = accounts.find_link(token)
    url = reach(request).origin + reverse("sign-in-link", args=[token]) if link else ""
    context = {
        "form": form,
        "gms": sorted(User.objects.all(), key=lambda gm: (not gm.is_superuser, natural_order(gm.username))),
        "invited": link and link.user,
        "url": url,
    }
    return render(request, "campaigns/gms.html", context)
