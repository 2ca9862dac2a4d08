"""Uses a page with a stage as its script would, through Django's test client."""

from functools import cached_property

from bs4 import BeautifulSoup

HTMX = {"HX-Request": "true"}


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(element):
    return " ".join(element.get_text().split())


def fields_of(*forms):
    """What a browser would post."""
    values = {}
    for field in (field for form in forms for field in form.select("input[name], select[name], textarea[name]")):
        if field.get("type") in ("checkbox", "radio") and not field.has_attr("checked"):
            continue
        if field.name == "select":
            value = (field.select_one("[selected]") or field.select_one("option"))["value"]
        elif field.name == "textarea":
            value = field.get_text().removeprefix("\n")
        else:
            value = field.get("value", "on" if field.get("type") == "checkbox" else "")
        values.setdefault(field["name"], []).append(value)
    return values


class Screen:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.reload()

    def reload(self):
        self._show(self.client.get(self.url))

    @cached_property
    def page(self):
        """Parsing takes half as long as drawing, and many replies are never looked at."""
        return soup(self.response)

    def text(self, selector="#stage"):
        return " ".join(words(element) for element in self.page.select(selector))

    def card(self, name):
        return self.page.find("article", attrs={"aria-label": name})

    @property
    def actor(self):
        return self.page.select_one(".card.acting")["aria-label"]

    @property
    def newest(self):
        return words(self.page.select_one(".entry"))

    @property
    def errors(self):
        return self.text("#stage .error")

    def fill(self, **values):
        """`action__attacker__pump=2` is the control `action.attacker.pump`."""
        self.typed |= {name.replace("__", "."): value for name, value in values.items()}
        self.typed["touched"] = "1"
        return self

    def form_data(self, **extra):
        return fields_of(*self.page.select("form[data-sends]")) | self.typed | extra

    def post(self, verb, data):
        return self._show(self.client.post(self.address(verb), data, headers=HTMX))

    def address(self, path):
        stage = self.page.select_one("#stage")
        return f"{stage['data-play']}{path}/{stage['data-query']}"

    def redraw(self):
        return self.post("preview", self.form_data())

    def roll(self, **values):
        return self.fill(**values).post("act", self.form_data())

    def click(self, label, within=None):
        """The first button whose text starts with `label`."""
        buttons = (within or self.page).select("button[data-do]")
        button = next((each for each in buttons if words(each).startswith(label)), None)
        assert button, f"no {label!r} among {[words(each) for each in buttons]}"
        extra = {button["name"]: button["value"]} if button.has_attr("name") else {}
        if question := button.find_parent(attrs={"data-question": True}):
            extra["question"] = question["data-question"]
        return self.post(button["data-do"], self.form_data(**extra))

    def pick(self, name, row):
        return self.click(row, self.card(name))

    def answer(self, **values):
        key = self.page.select_one("[data-question]")["data-question"]
        replies = {f"reply.{key}.{name.replace('__', '.')}": value for name, value in values.items()}
        return self.post("answer", self.form_data(question=key, **replies))

    def menu(self, name):
        key = self.card(name).select_one("[data-menu]")["data-menu"]
        return soup(self.client.get(self.address(f"menu/{key}"), headers=HTMX))

    def dialog(self, path, **data):
        """Sends a dialog's form, and redraws as the page would."""
        response = self.client.post(self.address(path), data, headers=HTMX)
        self.redraw()
        return response

    def correct(self, name, row, to, **data):
        rows = self.card(name).select(".row")
        ref = next(each for each in rows if words(each).startswith(row)).select_one("[data-correct]")["data-correct"]
        return self.dialog("correct", ref=ref, to=to, **data)

    def _show(self, response):
        assert response.status_code in (200, 422), response.status_code
        self.response, self.typed = response, {}
        vars(self).pop("page", None)
        return self
