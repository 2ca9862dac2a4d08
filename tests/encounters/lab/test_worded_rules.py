from html import unescape
from urllib.parse import urlencode

import pytest
from pytest import approx

from rulebook.games import GAMES

RISUS = GAMES["risus"]
QUESTIONS = {"check": "a=A (2)&target=10", "round": "a=A (2)&b=B (2)", "fight": "a=A (2)&b=B (2)"}


def ask(client, question, **more):
    return client.get(f"/odds/?ask={question}&{QUESTIONS[question]}&{urlencode(more)}")


def test_each_rule_reaches_its_own_side(client):
    assert ask(client, "check", a_rule="+1 die.", format="json").json() == {"success": 0.625}
    ours, theirs, both = (
        ask(client, "fight", format="json", **{name: "+3 to your total."}).json()["win"]
        for name in ("a_rule", "b_rule", "table_rule")
    )
    assert ours > 0.5 and (theirs, both) == approx((1 - ours, 0.5))


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_page_shows_the_rule_and_what_it_changes(client, question):
    assert '"lab-rules">' in ask(client, question).text
    page = ask(client, question, a_rule='Reroll 1s. When you win, remind "<b>Gloat</b>".').text
    assert '"lab-rules" open>' in page and "with the rule" in page and "<b>Gloat" not in page


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("name", ["a_rule", "b_rule", "table_rule"])
def test_a_rule_that_does_not_read_is_refused_and_kept(client, question, name):
    answer, page = (ask(client, question, format=wanted, **{name: "Rerol 1s."}) for wanted in ("json", "html"))
    assert (answer.status_code, page.status_code) == (400, 400)
    assert answer.json()["error"] == f"{name}: “Rerol” doesn’t fit here. Did you mean “reroll”?"
    assert f" ({name}): “Rerol” doesn’t fit" in unescape(page.text)
    assert "Rerol 1s.</textarea>" in unescape(page.text)


@pytest.mark.parametrize("preset", ["Classic", "Pulp"])
def test_the_lab_answers_every_link_from_a_preview(client, preset):
    rules, language = RISUS.catalogue.preset(preset), RISUS.language
    texts = [(rule.text, rule.sits) for rule in language.shelf if rule.topic in ("Scoring", "Harm")]
    links = list(filter(None, (language.preview(text, rules, sits).lab for text, sits in texts)))
    assert links and {client.get(f"/odds/?{link}&format=json").status_code for link in links} == {200}
