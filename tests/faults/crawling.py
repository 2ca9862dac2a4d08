"""Finds pages, dialogs, panels and forms by following what the pages themselves offer."""

import json
import re
from collections import Counter, deque
from dataclasses import dataclass, field, replace
from functools import cached_property
from urllib.parse import parse_qs, quote, urljoin, urlsplit

from django.urls import resolve

from tests.screen import HTMX, fields_of, soup

KEY = re.compile(r"[0-9a-f]{12}")
FIELDS = ["input", "select", "textarea"]
# The attributes that hold an address for a script to use, and the method that it uses.
SCRIPTED = {
    "hx-get": "GET",
    "data-portrait": "GET",
    "data-ask-at": "GET",
    "data-thread-at": "GET",
    "data-dismiss": "POST",
    "data-answer-at": "POST",
}
# By an element's id: the method, and what its script adds to its `data-address`.
ADDRESSED = {
    "inbox": ("GET", ""),
    "seat-requests": ("GET", ""),
    "live": ("GET", "?call="),
    "notebook-delete": ("POST", ""),
}
# The fields that scripts add to a post, by the start of its route.
ADDED = {
    "notebook-": {"once": ["pressed"], "fight": [""]},
    "notebook-text": {"seen": [""]},
    "notebook-delete": {"seen": [""]},
    "campaign-notes": {"seen": [""]},
    "fight-notes": {"seen": [""]},
    "seat-answer": {"answer": ["yes"]},
}
VISITS = {"fight": 2, "sheet-edit": 2, "play-menu": 2}  # where one page differs much from the next


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict = field(default_factory=dict)
    data: dict = field(default_factory=dict)
    is_htmx: bool = False

    @classmethod
    def to(cls, method, url, fields=None, is_htmx=False):
        parts = urlsplit(url)
        query, fields = parse_qs(parts.query, keep_blank_values=True), fields or {}
        if method == "GET":
            return cls(method, parts.path, query | fields, {}, is_htmx)
        return cls(method, parts.path, query, fields, is_htmx)

    @cached_property
    def route(self):
        return resolve(self.path).url_name

    @property
    def url(self):
        pairs = [f"{name}={quote(value)}" for name, values in self.query.items() for value in values]
        return f"{self.path}?{'&'.join(pairs)}"

    @property
    def offer(self):
        """The action that its button carries."""
        return json.loads(self.data["offer"][0]) if "offer" in self.data else None

    @property
    def kind(self):
        """What tells it from the other requests to its route."""
        if self.offer:
            return (self.offer["kind"],)
        return (*self.data.get("kind", ()),) if self.route in ("play-act", "play-preview") else ()

    def with_fields(self, part, fields):
        return replace(self, **{part: getattr(self, part) | fields})

    def send(self, client):
        headers = HTMX if self.is_htmx else {}
        if self.method == "GET":
            return client.get(self.url, headers=headers)
        return client.post(self.url, self.data, headers=headers)


@dataclass
class Crawl:
    """Sends nothing that changes a campaign, and notes the requests that would."""

    client: object
    only: set | None = None  # the routes to visit, if not all
    requests: list = field(default_factory=list)
    visits: Counter = field(default_factory=Counter)
    answered: set = field(default_factory=set)  # routes

    def pages(self, *starts):
        """Yields each request that was sent, with its page."""
        queue, known = deque(Request.to("GET", start) for start in starts), set()
        while queue:
            request = queue.popleft()
            if (identity := KEY.sub("*", repr(request)) if request.method == "POST" else request.url) in known:
                continue
            known.add(identity)
            self.requests.append(request)
            if not self._is_worth_a_visit(request):
                continue
            response = request.send(self.client)
            assert response.status_code < 500, request
            if is_answered(response):
                self.answered.add(request.route)
            if response.status_code == 302:
                queue.append(Request.to("GET", response.headers["Location"]))
            elif response.headers["Content-Type"].startswith("text/html"):
                yield request, (page := soup(response))
                queue.extend(_as_sent(each) for each in _offered(page, request) if each.path.startswith("/"))

    def _is_worth_a_visit(self, request):
        opens_panel = request.route == "play-preview" and "offer" in request.data
        if (request.method == "POST" and not opens_panel) or (self.only and request.route not in self.only):
            return False
        sort = "a player's view" if "as" in request.query else (request.route, request.kind, bool(request.query))
        self.visits[sort] += 1
        return self.visits[sort] <= VISITS.get(request.route, 1)


def is_answered(response):
    """By the view itself, with something to act on."""
    to_sign_in = response.status_code == 302 and response.headers["Location"].startswith("/sign-in/?")
    return not to_sign_in and response.status_code not in (401, 403, 404, 405, 410)


def _as_sent(request):
    for start, fields in ADDED.items() if request.method == "POST" else ():
        if request.route.startswith(start):
            request = replace(request, data=fields | request.data)
    return request


def _offered(page, request):
    here, elements = request.path, page.find_all()  # much quicker than selectors
    controls = [each for each in elements if each.name in ("a", "button", "form")]
    for each in controls:
        if each.name == "form":
            yield from () if each.has_attr("data-sends") else _submissions(each, here)
        elif address := each.get("hx-post"):
            values = {name: [value] for name, value in json.loads(each.get("hx-vals", "{}")).items()}
            yield Request.to("POST", address, values | _own_field(each), is_htmx=True)
        elif (address := each.get("data-dialog") or each.get("hx-get") or each.get("href")) and "://" not in address:
            yield Request.to("GET", urljoin(here, address), is_htmx=each.name != "a")
    yield from _fetched(elements, here)
    if stage := page.find(id="stage"):
        yield from _on_stage(controls, stage["data-play"], stage["data-query"]) if stage.get("data-play") else ()
    elif request.route == "play-menu":  # its buttons work the stage beneath it
        yield from _on_stage(controls, here.partition("menu/")[0], "?" + request.url.partition("?")[2])


def _fetched(elements, here):
    """What a page asks for by itself, and what its scripts send."""
    for each in elements:
        for name in each.attrs:
            if name in SCRIPTED and not (name == "hx-get" and each.name in ("a", "button", "form")):
                yield Request.to(SCRIPTED[name], urljoin(here, each[name]), is_htmx=True)
        if each.get("id") in ADDRESSED:
            method, query = ADDRESSED[each["id"]]
            yield Request.to(method, each["data-address"].partition("?")[0] + query, is_htmx=True)
        if each.name == "img" and "/picture/" in each.get("src", ""):
            yield Request.to("GET", each["src"])


def _having(attribute, elements):
    return [each for each in elements if each.has_attr(attribute)]


def _submissions(form, here):
    fields = _all_fields(form)
    if address := form.get("hx-post") or form.get("hx-get"):
        yield Request.to("POST" if form.has_attr("hx-post") else "GET", address, fields, is_htmx=True)
    if editor := form.find(id="rule-editor"):  # its script sends these
        for name in ("data-address", "data-try-address"):
            yield Request.to("POST", editor[name], fields | {"opened": [""]}, is_htmx=True)
    for warning in _having("hx-post", form.find_all("p")):
        yield Request.to("POST", warning["hx-post"], fields, is_htmx=True)
    for picker in _having("data-upload", form.find_all(class_="picker")):
        yield Request.to("POST", picker["data-upload"], _all_fields(picker), is_htmx=True)
    is_plain = form.has_attr("method") or not address
    method = "POST" if form.has_attr("hx-post") else form.get("method", "GET").upper()
    for button in [{}, *(each for each in form.find_all("button") if not each.has_attr("data-do"))]:
        target = urljoin(here, button.get("formaction") or form.get("action") or address or here)
        yield Request.to(method, target, fields | _own_field(button), is_htmx=not is_plain)


def _on_stage(controls, play, query):
    fields = _all_fields(*_having("data-sends", controls))
    for element in _having("data-sends", controls) + _having("data-do", controls):
        form = element if element.name == "form" else element.find_parent("form")
        question = {"question": [form["data-question"]]} if form and form.has_attr("data-question") else {}
        verb = element.get("data-sends") or element["data-do"]
        yield Request.to("POST", f"{play}{verb}/{query}", fields | question | _own_field(element), is_htmx=True)
    if fields.get("kind"):
        yield Request.to("POST", f"{play}preview/{query}", fields | {"touched": ["1"]}, is_htmx=True)
    menus = _having("data-menu", controls)
    for button in menus[:1] + menus[-1:]:
        yield Request.to("GET", f"{play}menu/{button['data-menu']}/{query}", is_htmx=True)
    for button in _having("data-correct", controls)[:1]:
        yield Request.to("GET", f"{play}correct/{query}", {"ref": [button["data-correct"]]}, is_htmx=True)


def _all_fields(*forms):
    """As a browser would send them, and with no value for the boxes that aren't ticked."""
    named = [each["name"] for form in forms for each in form.find_all(FIELDS, attrs={"name": True})]
    return {name: [] for name in named} | fields_of(*forms)


def _own_field(element):
    return {element["name"]: [element.get("value", "")]} if element.get("name") else {}
