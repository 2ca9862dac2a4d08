from html import unescape

import pytest
from pytest import approx

ATTACK = {"ask": "attack", "value": 14, "defense": 13, "damage": 10, "toughness": 7}
PLAIN, PLUS_2, MINUS_2 = (0.6857142857, 4.2285714286), (0.8428571429, 6.1619047619), (0.4285714286, 2.4571428571)


def ask(client, format="json", **more):
    return client.get("/odds/", ATTACK | more | {"format": format})


@pytest.mark.parametrize(
    ("more", "answer"),
    [
        ({"a_rule": "+2 attack against bosses.", "kind": "boss"}, PLUS_2),
        ({"a_rule": "+2 attack against bosses."}, PLAIN),
        ({"a_rule": "The foe gets +2 attack against heroes.", "kind": "hero"}, PLUS_2),
        ({"b_rule": "+2 Defense against Guns attacks."}, MINUS_2),
        ({"b_rule": "+2 Defense against ranged attacks.", "skill": "sorcery"}, MINUS_2),
        ({"b_rule": "+2 Defense against ranged attacks.", "skill": "Martial Arts"}, PLAIN),
        ({"table_rule": "-2 attack with Guns."}, MINUS_2),
        ({"table_rule": "+2 attack and +2 Defense."}, PLAIN),
        ({"a_rule": "Your damage is doubled and the opponent's Toughness is doubled."}, (PLAIN[0], 6.2857142857)),
        ({"a_rule": "If the Outcome is 4 or more, +3 damage."}, (PLAIN[0], 4.9)),
        ({"a_rule": "When you hit, if a die shows 5 or more, deal +3 wounds."}, (PLAIN[0], PLAIN[1] + PLAIN[0])),
        ({"a_rule": '"Aim" starts at 2. +1 attack for every 1 of "Aim". When you hit, reset "Aim".'}, PLUS_2),
        ({"a_rule": "+2 attack on your first attack of the fight. When a sequence starts, heal 2 wounds."}, PLUS_2),
        ({"a_rule": 'If "uphill", +2 attack. Spend 1 Chi to get +2 attack.'}, PLAIN),
        ({"b_rule": "When you are hit, you may spend 1 Chi to take no wounds."}, PLAIN),
        ({"skill": "Mutant", "kind": "boss"}, PLAIN),
    ],
)
def test_the_odds_count_the_rules(client, more, answer):
    found = ask(client, **more).json()
    assert (found["hit"], found["mean_wounds"]) == approx(answer, abs=1e-9)


def test_fortune_and_jams_go_with_a_rule(client):
    more = {"fortune": 1, "reload": 4}
    assert ask(client, a_rule="+2 attack.", **more).json() == approx(ask(client, value=16, **more).json())


@pytest.mark.parametrize(
    ("more", "why"),
    [
        ({"a_rule": "+2 atack."}, "a_rule: “atack” doesn’t fit"),
        ({"b_rule": "When the fight starts, +2 Defense until the end of the fight."}, "before the roll"),
        ({"table_rule": "+2 attack on odd shots."}, "no shot"),
        ({"a_rule": "If your Speed is 8 or more, +2 attack."}, "nobody’s Speed"),
        ({"a_rule": "When you hit, the opponent takes 3 wounds."}, "can’t work out this attack exactly"),
        ({"a_rule": "+100d6 attack."}, "can’t work out this attack exactly"),
        ({"kind": "dragon"}, "(kind)"),
    ],
)
def test_what_cannot_be_answered_exactly_is_refused_with_the_reason(client, more, why):
    answer = ask(client, **more)
    assert answer.status_code == 400 and why in answer.json()["error"]


def test_the_page_sets_the_rule_beside_the_plain_attack(client):
    assert '"lab-rules">' in ask(client, "html", kind="featured").text
    page = ask(client, "html", a_rule="+2 attack.", skill="<b>Kicks").text
    assert '"lab-rules" open>' in page and "<b>Kicks" not in page
    assert all(text in unescape(page) for text in ("With the rule", "Without", "84", "Mean wounds, misses included"))
