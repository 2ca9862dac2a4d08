import pytest

from rulebook.fights import Leave, Pause
from rulebook.lines import plain
from rulebook.risus.actions._team_proposals import AcceptTeam, DropProposal, ProposeTeam
from rulebook.risus.actions.fighting import Skip
from rulebook.viewer import Viewer
from tests.rulebook.risus.tables import CLASSIC, controls, fight, foe, hero, refused

ADA = Viewer(gm=False, mine=frozenset({"Ada"}))


@pytest.fixture
def evening():
    heroes = hero("Ada", "Sailor (2), Cook (4)"), hero("Bo", "Thief (3)"), hero("Cy", "Monk (2)")
    proposal = ProposeTeam(who="Ada", cliche="Sailor", partners=("Bo", "Cy"))
    return fight(CLASSIC, *heroes, foe("Ogre", "Brute (5)")).do(proposal)


def proposals(evening):
    return {plain(notice.text): notice.offers for notice in evening.board().notices}


def test_the_gm_accepts_with_one_press_and_the_proposer_brings_the_cliche_they_chose(evening):
    assert evening.table.fight.turn == "Ada" and not evening.fighter("Ada").leader
    accept, _ = proposals(evening)["Ada proposes a team with Bo and Cy, led by Bo."]
    assert accept.at_once
    evening.do(accept.action)
    assert (evening.fighter("Ada").leader, evening.fighter("Ada").cliche) == ("Bo", "Sailor")
    assert not evening.table.fight.team_proposals


def test_a_declined_team_cant_be_accepted_from_another_tab(evening):
    [(accept, decline)] = proposals(evening).values()
    assert evening.do(decline.action).sentence == "The GM declines the team that Ada proposed."
    with refused("no longer proposed"):
        evening.do(accept.action)


def test_a_proposal_goes_on_without_someone_who_has_left_but_an_old_button_forms_nothing(evening):
    [(accept, _)] = proposals(evening).values()
    evening.do(Leave(who="Bo"))
    assert list(proposals(evening)) == ["Ada proposes a team with Cy, led by Ada."]
    with refused("has changed"):
        evening.do(accept.action)
    assert not proposals(evening.do(Leave(who="Cy")))


def test_a_proposal_lapses_when_the_next_round_is_over(evening):
    for _ in range(8):
        assert proposals(evening)
        evening.do(Skip(who=evening.table.fight.turn))
    assert not proposals(evening) and not evening.board(ADA).cards[0].offers


def test_a_team_formed_by_hand_settles_its_proposal(evening):
    assert not evening.team("Ada", "Bo", "Cy").table.fight.team_proposals


def test_a_hero_has_one_proposal_at_a_time_and_may_withdraw_it(evening):
    evening.do(ProposeTeam(who="Ada", partners=("Cy",))).do(ProposeTeam(who="Bo", partners=("Cy",)))
    assert [text.split()[0] for text in proposals(evening)] == ["Ada", "Bo"]
    assert not evening.board(ADA).notices
    [withdraw] = evening.board(ADA).cards[0].offers
    assert evening.do(withdraw.action.as_player(evening.table, ADA)).sentence == "Ada no longer proposes a team."
    assert len(proposals(evening)) == 1


@pytest.mark.parametrize(
    "action", [ProposeTeam(who="Bo", partners=("Ada",)), DropProposal(who="Bo"), AcceptTeam(who="Ada")]
)
def test_a_player_neither_accepts_nor_speaks_for_another(evening, action):
    with refused("Only the GM"):
        action.as_player(evening.table, ADA)


def test_no_team_is_proposed_with_a_foe_or_alone_or_during_a_pause(evening):
    assert [c.value for c in controls(evening.panel(ProposeTeam(), ADA))["partners"].choices] == ["Bo", "Cy"]
    with refused("one side"):
        evening.do(ProposeTeam(who="Ada", partners=("Ogre",)))
    with refused("at least two"):
        evening.do(ProposeTeam(who="Ada", partners=("Ada",)))
    with refused("paused"):
        evening.do(Pause()).do(ProposeTeam(who="Ada", partners=("Bo",)))
