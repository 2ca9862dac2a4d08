"""Schticks that play themselves, from a pasted sheet to a foe's last act, with real dice."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import card, new_campaign, newest, press, settle
from tests.browser.table import join
from tests.browser.test_feng_shui_fight import expect_shot, roll_real
from tests.browser.test_own_rules import click_words, rule_box
from tests.browser.test_pasting import paste_box
from tests.browser.test_risus_fight import use_real_dice

MEI = """Mei (hero)
Martial Arts 13, Defense 13, Toughness 6, Speed 7, Chi 3
Schtick: Reads the room: +2 attack against featured foes.
Schtick: Bends like a reed: When you are hit, you may spend 1 Chi to take 5 fewer wounds.
Schtick: Still water (1 Chi): +2 Defense until the next keyframe."""
SAPPER = """Sapper (featured foe)
Martial Arts 13, Defense 13, Toughness 6, Speed 6
Schtick: Wired coat: It blows up when he dies."""


def paste_the_hero(gm):
    gm.get_by_role("link", name="Characters", exact=True).click()
    paste_box(gm).fill(MEI)
    gm.get_by_label("Play the 3 that read as rules").check()
    press(gm, "Add to the party")
    expect(gm.get_by_text("1 added to the party.")).to_be_visible()


def write_the_foes_last_act(gm):
    paste_box(gm).fill(SAPPER)
    press(gm, "Add to the bestiary")
    gm.get_by_role("link", name="Sapper").click()
    gm.get_by_role("link", name="Write its rule").click()
    expect(rule_box(gm)).to_have_value('When you go down, remind "Wired coat: It blows up when he dies".')
    rule_box(gm).fill("When the foe goes down, all enemies take a Smakdown of 12.")
    expect(gm.locator("#rule-reading mark")).to_have_text("Smakdown")
    click_words(gm, "Smackdown", "Try it")
    expect(gm.locator("#rule-trial")).to_contain_text("Foe goes down. Hero takes 6 wounds")
    press(gm, "Save")
    expect(gm.get_by_text("Plays itself")).to_be_visible()


def attack(page, swerve, shots=None):
    if shots:
        page.locator("#action").get_by_label(str(shots), exact=True).check()
        settle(page)
    roll_real(page, swerve)


def think_better_of_undo(gm):
    asked = []
    gm.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    press(gm, "Undo")
    return asked[0]


def test_a_standing_bonus_a_reaction_a_keyframe_and_a_last_act(gm, new_page):
    new_campaign(gm, "Gunpowder Alley", "Fast and loose")
    paste_the_hero(gm)
    write_the_foes_last_act(gm)
    gm.get_by_role("link", name="Fights", exact=True).click()
    press(gm, "New fight")
    gm.locator("#add-foes").click()
    press(gm, "Sapper")
    gm.keyboard.press("Escape")
    press(gm, "Start the fight")
    phone = join(gm, new_page(PHONE), "Mei")
    both = (gm, phone)
    use_real_dice(gm, "GM", "Mei")
    roll_real(gm, ["2", "2"])
    expect_shot(gm, "Mei", 9)

    # Her guard goes up on shot 9, and lasts until shot 9 of the next sequence.
    expect(phone.locator("#go")).to_be_enabled()
    press(phone, "Still water", card(phone, "Mei"))
    for each in both:
        expect(card(each, "Mei")).to_contain_text("Def 15")
        expect(card(each, "Mei")).to_contain_text("Chi 2/3")

    # Without her bonus, 13 − 2 would miss.
    expect(phone.locator("#action .odds")).to_contain_text("78% to hit")
    use_real_dice(phone, "Mei")
    attack(phone, "-2", shots=9)
    for each in both:
        expect(newest(each)).to_contain_text("Mei hits Sapper for 1 wound.")
        expect(newest(each)).to_contain_text("13 + 2 Reads the room − 2 swerve = 13")

    # The wounds wait for her answer.
    expect(gm.locator("#action")).to_contain_text("Defense 15")
    gm.get_by_label("Ask Mei").uncheck()
    settle(gm)
    attack(gm, "+8", shots=9)
    expect(phone.locator(".question")).to_contain_text("Mei is about to take 7 wounds from Sapper.")
    expect(card(gm, "Mei")).to_contain_text("0/35 wounds")
    assert "Undo this? Mei hits Sapper" in think_better_of_undo(gm)
    press(phone, "Bends like a reed", phone.locator(".question"))
    for each in both:
        expect(newest(each)).to_contain_text("Sapper hits Mei for 2 wounds.")
        expect(card(each, "Mei")).to_contain_text("Chi 1/3")

    # On shot 11 the guard still turns a blow. Then the count passes 9.
    roll_real(gm, ["1", "6"])
    expect_shot(gm, "Sapper", 11)
    gm.get_by_label("Ask Mei").uncheck()
    settle(gm)
    attack(gm, "+1")
    for each in both:
        expect(newest(each)).to_contain_text("Sapper misses Mei.")
        expect(newest(each)).to_contain_text("Still water")
        expect(card(each, "Mei")).to_contain_text("Def 13")

    attack(phone, "+31")
    for each in both:
        expect(newest(each)).to_contain_text("Sapper goes down. Mei takes 6 wounds from Wired coat.")
        expect(card(each, "Mei")).to_contain_text("8/35 wounds")
    expect(phone.locator("body")).not_to_contain_text("all enemies")

    press(gm, "Undo")
    for each in both:
        expect(card(each, "Mei")).to_contain_text("2/35 wounds")
        expect(card(each, "Sapper")).to_contain_text("1/35 wounds")
