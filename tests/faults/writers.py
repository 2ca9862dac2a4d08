"""A GM's tabs, each of which makes one kind of write and knows what the database should then hold."""

import json
import re
from contextlib import suppress

import httpx

from campaigns._pictures.reading import read_picture
from campaigns.keys import new_key
from tests.pictures import halves, saved
from tests.screen import HTMX, fields_of, soup

AT_A_TIME = 3  # writes between two kills


class Writer:
    """Each write has a number, which `stored` finds again."""

    ANSWER, HEADERS = 200, HTMX
    ROWS = ""  # a query for all that a write changes

    def __init__(self, table, client):
        self.client, self.home, self.sql = client, table.home, table.server.sql
        self.count, self.form = 0, None

    def form_for(self, number):
        """The address, and the arguments that post to it."""
        raise NotImplementedError

    def stored(self):
        """The numbers, in order, once it is seen that each write is whole."""
        raise NotImplementedError

    def write(self, stall=""):
        self.form = self.form_for(self.count)
        self.count += 1
        self.send(stall)

    def write_until_cut_off(self, stall=""):
        with suppress(httpx.TransportError):
            for _ in range(AT_A_TIME):
                self.write(stall)

    def send(self, stall=""):
        address, arguments = self.form
        headers = self.HEADERS | ({"X-Stall": stall} if stall else {})
        response = self.client.request("POST", address, headers=headers, **arguments)
        assert response.status_code == self.ANSWER, response.text

    def send_again(self):
        """The last form, whether or not it was answered. Returns whether it had been stored."""
        wanted, stored, rows = list(range(self.count)), self.stored(), self.sql(self.ROWS)
        assert stored in (wanted, wanted[:-1]), (self, stored)
        self.send()
        assert self.stored() == wanted, self
        assert stored != wanted or self.sql(self.ROWS) == rows, self
        return stored == wanted


class NotebookPage(Writer):
    """Each save adds a line."""

    ROWS = "SELECT key, text FROM campaigns_notebookpage"
    KEY = "a" * 12

    def form_for(self, number):
        data = {"seen": self._text(number), "text": self._text(number + 1)}
        return f"{self.home}notebook/pages/{self.KEY}/text/", {"data": data}

    def stored(self):
        rows = self.sql(self.ROWS)
        count = sum(text.count("\n") for _, text in rows)
        assert rows == ([(self.KEY, self._text(count))] if count else [])
        return list(range(count))

    def _text(self, lines):
        return "".join(f"Line {number}\n" for number in range(lines))


def _picture(number):
    return saved(halves((80 + number, 40)))


class Upload(Writer):
    ROWS = "SELECT key, small, whole FROM campaigns_picture ORDER BY id"

    def form_for(self, number):
        files = {"file": ("map.png", _picture(number).getvalue())}
        return f"{self.home}picture/upload/", {"files": files}

    def stored(self):
        rows = self.sql(self.ROWS)
        pictures = [read_picture(_picture(number)) for number in range(len(rows))]
        assert rows == [(each.key, each.small, each.whole) for each in pictures]
        return list(range(len(rows)))


class Handout(Writer):
    """Shows the first picture that was uploaded, under a new title each time."""

    ANSWER = 204
    ROWS = "SELECT key, title, picture, shown FROM campaigns_handout ORDER BY id"

    def form_for(self, number):
        data = {"title": f"Handout {number}", "picture": read_picture(_picture(0)).key}
        return f"{self.home}handouts/new/", {"data": data}

    def stored(self):
        rows = self.sql(self.ROWS)
        assert all(picture and shown for _, _, picture, shown in rows)
        assert self.sql("SELECT showing FROM campaigns_campaign") == [(rows[-1][0] if rows else "",)]
        return [int(title.removeprefix("Handout ")) for _, title, _, _ in rows]


class NewRule(Writer):
    ANSWER, HEADERS = 302, {}
    ROWS = "SELECT key FROM campaigns_rulerevision ORDER BY id"
    TOLD = "SELECT search_text FROM campaigns_entry WHERE kind = 'rules' ORDER BY number"
    WORD = "new"

    def form_for(self, number):
        data = {"text": self._text(number), "name": f"{self.WORD}-{number}", "sits": "everyone", "once": new_key()}
        return f"{self.home}rules/words/new/", {"data": data}

    def stored(self):
        """Each save makes a revision, an entry for the campaign and one for the fight. Play is by the last revision."""
        told = [text for (text,) in self.sql(self.TOLD)]
        assert len(told) == 2 * len(self.sql(self.ROWS)), told
        numbers = self._numbers_in(told[::2])
        assert self._numbers_in(told[1::2]) == numbers
        assert self._numbers_in(rule["text"] for rule in self._rules()) == self._in_force(numbers)
        return numbers

    def _in_force(self, numbers):
        return numbers

    def _text(self, number):
        return f'When you attack, remind "{self.WORD} {number}".'

    def _numbers_in(self, texts):
        return [int(number) for text in texts for number in re.findall(rf"{self.WORD} (\d+)", text)]

    def _rules(self):
        [(settings,)] = self.sql("SELECT CAST(rule_settings AS text) FROM campaigns_campaign")
        revisions = self.sql("SELECT key, CAST(rules_data AS text) FROM campaigns_rulerevision ORDER BY id")
        key, rules = revisions[-1] if revisions else (None, "[]")
        assert (json.loads(settings).get("revision") or {}).get("key") == key
        return json.loads(rules)


class AnotherRule(NewRule):
    WORD = "another"


class EditedRule(NewRule):
    """Writes one rule, and then rewrites it."""

    WORD = "edit"

    def form_for(self, number):
        if number == 0:
            return super().form_for(number)
        [key] = [rule["key"] for rule in self._rules() if self._numbers_in([rule["text"]])]
        address = f"{self.home}rules/words/{key}/edit/"
        form = soup(self.client.get(address)).find(id="rule-editor").find_parent("form")
        return address, {"data": fields_of(form) | {"text": self._text(number)}}

    def _in_force(self, numbers):
        return numbers[-1:]
