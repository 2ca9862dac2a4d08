"""What only a browser can do with a picture: drop, paste and crop."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import card, press
from tests.browser.table import join, start_example
from tests.pictures import BLUE, halves, is_near, opened, saved

HAND_OVER = """(target, [kind, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "picture.png", { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  target.dispatchEvent(kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options));
}"""


def test_a_dropped_picture_is_cropped_and_a_pasted_one_is_shown(server, gm, new_page):
    picture = list(saved(halves((800, 400))).read())
    start_example(gm, "The Winter Courier")
    pat = join(gm, new_page(PHONE), "Ilse Varga")

    card(gm, "Major Stahl").evaluate(HAND_OVER, ["drop", picture])
    expect(gm.locator("[name=side]")).to_have_value("400")
    frame = gm.locator(".cropper.ready .frame").bounding_box()
    gm.mouse.move(frame["x"] + 200, frame["y"] + 100)
    gm.mouse.down()
    gm.mouse.move(frame["x"], frame["y"] + 100)
    gm.mouse.up()
    face = card(pat, "Major Stahl").locator(".face")
    before = face.get_attribute("src")
    press(gm, "Save", gm.locator("#dialog"))
    expect(face).not_to_have_attribute("src", before)
    square = opened(pat.request.get(server.url + face.get_attribute("src")).body())
    assert is_near(square.getpixel((20, 200)), BLUE)

    gm.locator("body").evaluate(HAND_OVER, ["paste", picture])
    gm.get_by_label("Title").fill("The border")
    press(gm, "Show to the table")
    expect(pat.get_by_role("dialog", name="The border").get_by_role("img")).to_be_visible()
    pat.keyboard.press("Escape")
    expect(pat.locator("#dialog")).to_be_hidden()
    gm.locator("#show").click()
    press(gm, "Showing now")
    expect(pat.get_by_role("dialog", name="The border").get_by_role("img")).to_be_visible()
    press(gm, "Take it down")
    expect(pat.locator("#dialog")).to_be_hidden()
    pat.get_by_role("link", name="Handouts").click()
    expect(pat.get_by_role("button", name="The border")).to_be_visible()

    gm.get_by_role("link", name="Settings").click()
    gm.get_by_role("link", name="Choose…").click()
    gm.get_by_text("Neon").click()
    press(gm, "Save")
    expect(pat.locator("html")).to_have_attribute("data-look", "neon")

    gm.get_by_role("link", name="Characters").click()
    gm.get_by_label("Find a character").fill("indoors conscript")
    expect(gm.locator(".gallery > li:visible b")).to_have_text(["Border Guard"])

    # A portrait is saved by itself, so it leaves nothing unsaved in the editor.
    asked = []
    gm.on("dialog", lambda question: (asked.append(question.type), question.accept()))
    gm.locator(".gallery > li:visible").get_by_role("link", name="Edit").click()
    gm.wait_for_url("**/edit/")
    face = gm.locator(".naming .face")
    before = face.get_attribute("src")
    face.evaluate(HAND_OVER, ["drop", picture])
    expect(gm.locator("[name=side]")).to_have_value("400")
    press(gm, "Save", gm.locator("#dialog"))
    expect(face).not_to_have_attribute("src", before)
    gm.get_by_role("link", name="Characters").click()
    expect(gm.get_by_label("Find a character")).to_be_visible()
    assert asked == []
