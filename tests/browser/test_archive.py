from playwright.sync_api import expect

from tests.fixtures import archive_of


def choose_and_import(page, path):
    page.get_by_label("Campaign archive").set_input_files(path)
    page.get_by_role("button", name="Import").click()


def test_a_campaign_is_exported_deleted_and_imported_again(page, tmp_path):
    page.get_by_role("link", name="Import").click()
    choose_and_import(page, archive_of("risus"))
    expect(page.locator(".messages")).to_contain_text("is imported")
    name, party = page.locator(".campaign-name").inner_text(), page.get_by_role("article").all_inner_texts()

    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Delete…").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export it first").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    page.get_by_label("Type the campaign's name").fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Welcome to Boxcars")).to_be_visible()

    (tmp_path / "cut.boxcars").write_bytes(saved.read_bytes()[:-100])
    page.get_by_role("link", name="Import").click()
    choose_and_import(page, tmp_path / "cut.boxcars")
    expect(page.locator("form .error")).to_contain_text("cut short")
    choose_and_import(page, saved)
    expect(page.locator(".messages")).to_contain_text(f"{name} is imported")
    assert party and page.get_by_role("article").all_inner_texts() == party
