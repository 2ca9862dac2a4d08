from characters.models import Character
from tests.making import sheet_named

RUN_TOGETHER = "Ann\nNun (4)\nSpy (2)\nBadger (2)\nHook: Digs"
TWO = "Ann\nNun (4)\n\nLater Years\nSpy (2)\nHook: Geese"


def cliches(campaign, name):
    return [cliche.name for cliche in sheet_named(campaign, name).cliches]


def test_a_character_is_split_at_any_line_and_put_back(box, campaign):
    assert box.type(RUN_TOGETHER).all(".paste-starts") == []
    assert box.press("Split Ann").tick("Badger (2)").names == ["Ann", "Badger"]
    assert box.tick("Badger (2)").names == ["Ann"]
    box.press("Split Ann").tick("Badger (2)").type(f"Bo: Cook (1)\n\n{RUN_TOGETHER}").press("All to the party")
    assert (cliches(campaign, "Ann"), cliches(campaign, "Badger")) == (["Nun", "Spy"], ["Badger"])


def test_the_other_line_that_could_be_the_name_is_picked_with_one_tick(box):
    assert box.type("River Folk\nOld Tom\nPoler (3)").tick("Old Tom").names == ["Old Tom"]


def test_half_a_wrapped_cliche_that_was_taken_for_a_name_is_put_back_with_one_tick(box, campaign):
    box.type("Ann\nNun (4)\nSpy (3)\nCook Who Burns\nEvery Pie (2)").tick("“Cook Who Burns” runs on")
    box.press("Add to the party")
    assert cliches(campaign, "Ann") == ["Nun", "Spy", "Cook Who Burns Every Pie"]


def test_a_split_outlasts_a_fix(box):
    box.type(RUN_TOGETHER).press("Split Ann").tick("Badger (2)").press("Fix Badger")
    assert box.send().names == ["Ann", "Badger"]


def test_joining_loses_nothing_and_can_be_taken_back(box, campaign):
    assert box.type(TWO).tick("Join to Ann").names == ["Ann"]
    assert box.tick("Later Years is joined").names == ["Ann", "Later Years"]
    box.tick("Join to Ann").press("Add to the party")
    assert (cliches(campaign, "Ann"), sheet_named(campaign, "Ann").hook) == (["Nun", "Spy"], "Geese")
    assert Character.objects.get().notes == "Later Years"


def test_joined_halves_fill_each_other_s_gaps_and_a_clash_is_flagged(feng_shui_box):
    box = feng_shui_box.type("Kit\nGuns 14, Defense 13\n\nIn a Fight\nDefense 15, Toughness 9, Speed 4")
    box.tick("Join to Kit")
    assert "Guns 14, Defense 13, Toughness 9, Speed 4" in box.page.text
    assert box.all(".pasted .warning") == ["Given twice, so kept in the notes: “Defense: 15”"]


def test_a_new_name_is_saved_as_typed_and_settles_the_doubt(box):
    assert box.type("Nun (4), Spy (2)").all(".pasted .warning")
    assert not box.rename("Nun", " <i>Agent (7)\0 ").all(".pasted .warning")
    box.press("Add to the party")
    assert Character.objects.get().name == "<i>Agent (7)"


def test_a_new_name_is_checked_for_length_and_for_namesakes(box):
    box.type("Ann: Nun (4)").press("Add to the party")
    assert "Ann is already in the party" in box.type("Bo: Spy (2)").rename("Bo", "Ann").page.text
    assert "limit for a name" in box.type("Cy: Spy (2)").rename("Cy", "x" * 201).press("Add to the party").page.text
    assert Character.objects.count() == 1


def test_rows_of_a_table_are_not_offered_for_splitting_or_joining(box):
    page = box.type("Name,Clichés\nAnn,Nun (4)\nBo,Spy (2)").page.text
    assert "Split" not in page and "Join" not in page


def test_half_a_wrapped_cliche_that_was_taken_for_a_credit_is_put_back_with_one_tick(box, campaign):
    box.type("Nine\nCreated by Mad\nScientists (4)").tick("“Created by Mad” runs on").press("Add to the party")
    assert cliches(campaign, "Nine") == ["Created by Mad Scientists"]
