"""What a player may do and see."""

import re

import msgspec
import pytest

from rulebook.dice import GivenDice
from rulebook.feng_shui.actions.attack import Attack
from rulebook.feng_shui.actions.check import CallForCheck, Check
from rulebook.feng_shui.actions.effects import Boost
from rulebook.feng_shui.actions.gear import Cost, Reload, Switch
from rulebook.feng_shui.actions.hazard import Hazard
from rulebook.feng_shui.actions.healing import Heal, Recover, Refill
from rulebook.feng_shui.actions.initiative import Initiative
from rulebook.feng_shui.actions.running import RunAway
from rulebook.feng_shui.sheet import Load, Place
from rulebook.fights import Join
from rulebook.play import Asked, Reply, resolve
from rulebook.refusal import Refusal
from rulebook.table import Presence
from rulebook.viewer import Viewer
from tests.rulebook.feng_shui.cast import (
    BOOK,
    GAME,
    controls,
    fight,
    foe,
    follow_ups,
    gun,
    gunner,
    hero,
    mooks,
    panel,
    party,
    play,
    player,
    swerve,
    told,
)

ADA = player("ada", veiled=("brute", "goons"))
STRIKE = Attack(who="ada", targets=("brute",))


def question(table, action):
    with pytest.raises(Asked) as asked:
        resolve(GAME, table, action, GivenDice())
    return asked.value.question


def test_a_player_attacks_only_with_their_own_hero_on_their_own_shot():
    table = fight(hero(), hero("bo"), foe(), brute=12)
    with pytest.raises(Refusal, match="isn't your shot"):
        STRIKE.as_player(table, ADA)
    table.fight.keeps_order = False
    assert STRIKE.as_player(table, ADA).who == "ada"
    with pytest.raises(Refusal, match="Only the GM can act for Bo"):
        Attack(who="bo", targets=("brute",)).as_player(table, ADA)


def test_a_player_cannot_touch_the_foes_numbers_or_resources():
    sly = Attack(who="ada", targets=("brute",), defense=0, toughness=0, dodge=("brute",), save_as="Cheat")
    assert sly.as_player(fight(hero(), foe()), ADA) == STRIKE


@pytest.mark.parametrize("action", [Initiative(), Hazard(), Refill(), Recover(who=("ada",), heal=True)])
def test_the_gms_actions_are_refused_to_players(action):
    with pytest.raises(Refusal, match="Only the GM"):
        action.as_player(fight(hero(), foe()), ADA)


def test_the_gm_is_asked_about_a_dodge_for_a_foe_marked_ask_first():
    table = fight(hero(), foe())
    table.fighters["brute"].ask_first = True
    action = STRIKE.as_player(table, ADA)
    assert question(table, action).who == ""
    assert "misses" in told(play(table, action, swerve(2), [Reply(choice="1")]))


def test_the_gm_can_ask_a_player_who_is_here_whether_they_dodge():
    table, action = fight(hero(), foe()), Attack(who="brute", targets=("ada",), ask=("ada",))
    assert "ask" not in controls(panel(table, action))
    assert "ask" in controls(panel(table, action, Viewer(attended=frozenset(["ada"]))))
    asked = question(table, action)
    form = asked.panel(asked.draft, ADA)
    assert (asked.who, form.odds, {button.note for button in form.buttons}) == ("ada", None, {""})
    assert play(table, action, swerve(-1), [Reply()]).table.fighters["ada"].shot == 10


def test_a_player_may_clear_a_jam_at_once():
    table = fight(gunner(weapons=[gun(load=Load.JAMMED)]), foe(), brute=12)
    assert Reload(who="ada", weapon="pistol", shots=0).as_player(table, ADA) == Reload(who="ada", weapon="pistol")


def test_by_the_book_the_gm_prices_a_players_switch():
    table = fight(gunner(weapons=[gun(place=Place.STOWED)]), foe(), under=BOOK)
    action = Switch(who="ada", weapon="pistol", shots=0).as_player(table, ADA)
    assert play(table, action, replies=[Cost(shots=2)]).table.fighters["ada"].shot == 8


def test_the_gm_says_who_chases_a_player_who_runs():
    table = fight(hero(), foe())
    action = RunAway(who="ada").as_player(table, ADA)
    assert told(play(table, action, swerve(0), [Reply(choice="brute")])) == "Brute stops Ada from running away."


def test_a_veiled_card_and_the_form_against_it_have_no_numbers():
    table = fight(hero(), foe(wounds=27, weapons=[gun("golden gun")]), mooks(7))
    table.fighters["brute"].alias = "A stranger"
    draft = GAME.default_action(table, ADA, None)
    board, form = GAME.board(table, draft, ADA), draft.panel(table, ADA)
    for card in board.cards[1:]:
        assert not re.search(r"\d|golden|sheet", msgspec.json.encode(card).decode())
    assert [card.rows[0].label for card in board.cards[1:]] == ["Badly hurt", "At full strength"]
    assert "Goons" in [token.label for slot in board.track for token in slot.tokens]
    assert (form.odds, controls(form)["fortune"].note, len(form.headline[1])) == (None, "", 2)


def test_the_late_fortune_button_does_not_say_how_bad_a_miss_was():
    result = play(fight(hero(), foe(defense=30)), STRIKE, swerve(0))
    assert follow_ups(result, STRIKE, ADA)["Add a Fortune die"].note == ""
    assert not follow_ups(result, STRIKE, player("bo"))


@pytest.mark.parametrize("kind", [Heal, Boost])
def test_a_player_cannot_reach_someone_who_is_missing_from_their_table(kind):
    with pytest.raises(Refusal, match="isn't here"):
        kind(who="ada", target="lurker").as_player(fight(hero(), foe()), ADA)


def test_a_joiner_is_not_put_on_a_hidden_foes_shot():
    table = fight(hero(), foe(), hero("late", speed=20), brute=15)
    table.fighters["brute"].hidden = True
    table.fighters["late"].presence, table.fighters["late"].sequence = Presence.WAITING, 0
    assert play(table, Join(who=("late",)), [1]).table.fighters["late"].shot == 10


def test_a_new_sequences_sentence_does_not_name_a_hidden_foe():
    table = fight(hero(), foe(weapons=[gun()]), under=BOOK)
    table.fighters["brute"].hidden, table.fighters["brute"].fired = True, ["pistol"]
    assert told(play(table, Initiative(early=True), [1, 1, 1])) == "Sequence 2 begins."


def test_a_called_check_waits_on_each_sheet_until_it_is_rolled():
    table = play(party(hero(), hero("bo")), CallForCheck(heroes=("ada", "bo"), skill="Speed", difficulty=9)).table
    assert len(GAME.board(table, Check(), Viewer()).notices) == 1
    (notice,) = GAME.board(table, Check(), ADA).notices
    easier = msgspec.structs.replace(notice.offers[0].action, difficulty=0)
    result = play(table, easier.as_player(table, ADA), swerve(2))
    assert told(result) == "Ada fails at Speed."
    assert [bool(sheet.call) for sheet in result.table.sheets.values()] == [False, True]
