"""An evening at the TV: a portrait, a handout and a fall, with a crowd in the fight and one foe in disguise."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.steps import card, new_campaign, newest, press, roll, type_dice
from tests.browser.test_accessibility import AXE, VIOLATIONS
from tests.browser.test_risus_fight import make_hero, start_fight, use_real_dice
from tests.pictures import halves, saved

FULL_HD, OTHER_SCREENS = (1920, 1080), ((1280, 720), (3840, 2160), (1024, 768))
# Whatever reaches past the screen or a box around it, lies over another part, or is too small to read from a sofa.
FAULTS = """() => {
  const box = (element) => element.getBoundingClientRect();
  const holds = (a, b) => b.left > a.left - 1 && b.top > a.top - 1 && b.right < a.right + 1 && b.bottom < a.bottom + 1;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const named = (fault) => (element) => `${fault}: ${element.textContent.trim() || element.className}`;
  const isCut = (element) => {
    for (let around = element.parentElement; around !== document.body; around = around.parentElement) {
      if (around.matches("[id], [data-fit], article") && !holds(box(around), box(element))) return true;
    }
    return !holds(new DOMRect(0, 0, innerWidth, innerHeight), box(element));
  };
  const parts = all("article, .result, .shown, #turns, #heading");
  return [
    ...all("h1, article, article :is(h3, .gauge), .told :is(p, h2, .die), .shown *, .now b, #turns li:first-child")
      .filter(isCut).map(named("cut off")),
    ...parts.filter((one) => parts.some((other) => other !== one && meet(box(one), box(other)))).map(named("overlaps")),
    ...all("h3, .sentence").filter((text) => parseFloat(getComputedStyle(text).fontSize) < innerHeight / 80)
      .map(named("tiny")),
    ...(document.documentElement.scrollHeight > innerHeight ? ["scrolls"] : []),
  ];
}"""
RUNNING = "document.getAnimations().length"


def upload(gm, button, colour):
    picture = saved(halves((600, 400), colour))
    file = {"name": picture.name, "mimeType": "image/png", "buffer": picture.read()}
    gm.locator("#dialog [name=file]").set_input_files(file)
    press(gm, button, gm.locator("#dialog"))
    expect(gm.locator("#dialog")).to_be_hidden()


def give_portrait(gm, name, colour):
    """Its key."""
    press(gm, f"More for {name}", exact=True)
    press(gm, "Portrait")
    upload(gm, "Save", colour)
    return card(gm, name).locator("img.face").get_attribute("src").partition("=")[2]


def assert_fits(tv, *sizes):
    for width, height in (*sizes, FULL_HD):
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("new Promise(requestAnimationFrame)")
        tv.wait_for_function(f"() => !{RUNNING}")
        assert tv.evaluate(FAULTS) == [], (width, height)


def test_a_portrait_a_handout_and_a_fall_on_the_tv(server, gm, new_page):
    new_campaign(gm, "The Long Ford", "Classic")
    make_hero(gm, "Ada", ("Sailor", 4), ("Cook", 3))
    start_fight(gm, "Major Stahl: Officer (2)")
    gm.locator("#add-foes").click()
    gm.locator("#dialog [name=count]").fill("28")
    gm.locator("#foe-line").fill("Conscript of the Border Guard: Cold Feet (3)")
    gm.keyboard.press("Enter")
    expect(gm.locator("#dialog")).to_be_hidden()
    press(gm, "More for Major Stahl")
    gm.get_by_label("Alias").fill("The Stranger")
    press(gm, "Apply")
    secret = give_portrait(gm, "Major Stahl", "grey")

    gm.locator("#invite").click()
    press(gm, "Table view")
    expect(gm.locator("#dialog-title")).to_have_text("Table view")
    tv, heard = new_page({"width": 1920, "height": 1080}), []
    tv.on("requestfinished", lambda request: heard.append(request.url.encode() + request.response().body()))
    tv.goto(server.url + urlsplit(gm.locator("#link").input_value()).path)
    gm.keyboard.press("Escape")
    expect(tv.locator(".now b")).to_have_text("Ada")
    expect(tv.get_by_role("article")).to_have_count(30)

    portrait = give_portrait(gm, "Ada", "red")
    expect(card(tv, "Ada").locator("img")).not_to_have_js_property("naturalWidth", 0)
    address = card(tv, "Ada").locator("img").evaluate("image => image.src")
    gm.locator("#show").click()
    gm.get_by_label("Title").fill("The ford at dawn")
    upload(gm, "Show to the table", "green")
    expect(tv.get_by_role("img", name="The ford at dawn")).to_have_js_property("naturalWidth", 600)
    assert_fits(tv)

    use_real_dice(gm, "Ada", "GM")
    gm.get_by_label("Narration").press_sequentially("Stahl")
    expect(gm.locator("#gives-away")).to_contain_text("don’t know of Major Stahl")
    gm.get_by_label("Narration").fill("With the oar!")
    expect(gm.locator("#gives-away")).to_be_empty()
    roll(gm)
    type_dice(gm, "6 6 6 6", "1 2")
    expect(tv.locator(".moment h2")).to_have_text("Boxcars!")
    expect(tv.locator("#announcer")).to_contain_text("Ada beats The Stranger")
    assert_fits(tv)
    press(gm, "Take it down")

    tv.emulate_media(reduced_motion="reduce")
    roll(gm)
    type_dice(gm, "1", "6 5 5 5")
    expect(tv.locator(".moment[data-arrived] .fallen")).to_have_text("The Stranger")
    assert tv.evaluate(RUNNING) == 0
    assert_fits(tv, *OTHER_SCREENS)
    tv.evaluate(AXE)
    assert tv.evaluate(VIOLATIONS, [None, None]) == []

    everything = b"".join(heard).decode(errors="replace") + tv.content()
    assert portrait in everything
    assert [line for line in everything.splitlines() if secret in line or "Stahl" in line] == []
    fetch = "address => fetch(address).then(reply => reply.status)"
    assert [tv.evaluate(fetch, address.replace(portrait, key)) for key in (portrait, secret)] == [200, 404]

    # The GM's own page, 650 pixels high, with all of that on it.
    expect(gm.locator("#go")).to_be_in_viewport(ratio=1)
    expect(newest(gm).locator(".chance")).to_be_hidden()
    gm.get_by_label("Arithmetic").check()
    gm.reload()
    expect(newest(gm).locator(".chance")).to_be_visible()
