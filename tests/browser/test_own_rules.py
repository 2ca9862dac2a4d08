"""Rules in plain words, from the editor to a fight that a GM and a phone play with real dice."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import card, new_campaign, newest, press, roll, settle, type_dice
from tests.browser.table import join
from tests.browser.test_risus_fight import dice_of, make_hero, start_fight, use_real_dice

GRIT = '"Grit" starts at 2. Spend 1 "Grit" to get {}.'
SIXES = "If every die shows 6, roll again and add"


def rule_box(page):
    return page.get_by_label("The rule", exact=True)


def click_words(page, *labels):
    for label in labels:
        page.locator("#rule-draft:not([aria-busy])").get_by_role("button", name=label, exact=True).click()


def expect_preview(page, row, before, after):
    expect(page.locator("#rule-aside").get_by_role("row", name=row).get_by_role("cell")).to_have_text([before, after])


def save(page, name):
    page.get_by_role("button", name="Save the rule").click()
    expect(page.get_by_text(f"“{name}” is saved")).to_be_visible()


def grit_chip(page):
    return page.locator("#action label.chip", has_text="Grit")


def attack_with_grit(phone, chance):
    grit_chip(phone).click()
    settle(phone)
    expect(phone.locator("#go")).to_contain_text(f"Roll 4 dice · {chance}")
    use_real_dice(phone, "Ada")
    roll(phone)


def expect_cards(pages, *, grit, ada, troll):
    for page in pages:
        expect(card(page, "Ada")).to_contain_text(f"Grit {grit}")
        expect(dice_of(page, "Ada")).to_have_accessible_name(f"{ada} of 3")
        expect(dice_of(page, "Bog Troll")).to_have_accessible_name(f"{troll} of 3")


def test_a_typed_rule_and_a_clicked_one_are_played_edited_and_undone(page, new_page):
    gm = page
    new_campaign(gm, "The Long Ford", "Classic")
    editor = gm.context.new_page()
    editor.goto(gm.url)

    # One rule is typed, with a slip.
    editor.get_by_role("link", name="House rules").click()
    editor.get_by_role("link", name="Write a rule").click()
    editor.get_by_label("Name").fill("True grit")
    editor.get_by_label("Heroes").check()
    rule_box(editor).fill(GRIT.format("+1 die").replace("Spend", "Spnd"))
    expect(editor.locator("#rule-reading mark")).to_have_text("Spnd")
    click_words(editor, "spend")
    expect(editor.locator("#rule-reading")).to_contain_text("for 1 Grit: you roll 1 more die")
    expect_preview(editor, "Wins the exchange", "45%", "74%")
    save(editor, "True grit")

    # The other takes no key at all, on a small screen.
    editor.set_viewport_size(PHONE)
    editor.get_by_role("link", name="Write a rule").click()
    click_words(editor, "if…", "every die shows…", "6", "roll again and add", "Full stop")
    expect(rule_box(editor)).to_have_value(f"{SIXES}.")
    expect_preview(editor, "Reaches a target of 20", "0%", "0.46%")
    assert editor.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    save(editor, SIXES)

    make_hero(gm, "Ada", ("Sailor", 3))
    start_fight(gm, "Bog Troll: Heap of Muscle (3)")
    phone = join(gm, new_page(PHONE), "Ada")
    both = (gm, phone)
    expect_cards(both, grit=2, ada=3, troll=3)
    for each in both:
        expect(each.locator("#action .odds")).to_contain_text("45% to win with 3 dice")
        expect(each.locator("#action .remarks")).to_contain_text(SIXES)
        expect(grit_chip(each)).to_contain_text("74%")
        each.evaluate("window.neverReloaded = true")

    # The player spends from her own counter. Three sixes of four are not every die.
    attack_with_grit(phone, "74%")
    type_dice(phone, "6 6 6 5")
    for each in both:
        expect(newest(each)).to_contain_text("Ada beats Bog Troll, who loses a die.")
        expect(newest(each)).to_contain_text("Sailor 3 + 1 True grit = 4 dice")
        expect(newest(each)).not_to_contain_text(SIXES)
    expect_cards(both, grit=1, ada=3, troll=2)

    # The troll has no grit, but its 12 rolls on past Ada's 13.
    expect(gm.locator("#action .odds")).to_contain_text("16% to win with 2 dice")
    use_real_dice(gm, "Ada", "GM")
    roll(gm)
    type_dice(gm, "6 6", "3 4 6")
    expect(gm.locator(".question")).to_contain_text("Again: 2d6")
    type_dice(gm, "1 2")
    for each in both:
        expect(newest(each)).to_contain_text("Bog Troll beats Ada, who loses a die.")
        expect(newest(each)).to_contain_text(SIXES)
        expect(newest(each)).to_contain_text("Won by 2.")
        expect(grit_chip(each)).to_contain_text("77%")
    expect_cards(both, grit=1, ada=2, troll=2)

    # An edit in the other tab reaches both pages, and doesn't refill the counter.
    editor.get_by_role("link", name="True grit", exact=True).click()
    rule_box(editor).fill(GRIT.format("+2 dice"))
    save(editor, "True grit")
    editor.close()
    for each in both:
        expect(grit_chip(each)).to_contain_text("92%")
    expect_cards(both, grit=1, ada=2, troll=2)
    attack_with_grit(phone, "92%")
    expect(gm.locator(".question")).to_contain_text("Sailor: 4d6")  # with real dice on both sides, the GM types them
    type_dice(gm, "1 2 2 3", "3 4")
    expect(newest(gm)).to_contain_text("Sailor 2 + 2 True grit = 4 dice")
    expect_cards(both, grit=0, ada=2, troll=1)
    expect(grit_chip(phone)).to_have_count(0)

    # Undo takes back the rolls on each side of the edit, and leaves the edit.
    for grit, ada, troll in ((1, 2, 2), (1, 3, 2), (2, 3, 3)):
        press(gm, "Undo")
        expect_cards(both, grit=grit, ada=ada, troll=troll)
    for each in both:
        expect(grit_chip(each)).to_contain_text("91%")

    # Redone, the first roll is what it was under the old words.
    press(gm, "Redo")
    expect_cards(both, grit=1, ada=3, troll=2)
    expect(phone.locator(".entry.done.topic-roll")).to_contain_text("Sailor 3 + 1 True grit = 4 dice")
    assert gm.evaluate("window.neverReloaded") and phone.evaluate("window.neverReloaded")
