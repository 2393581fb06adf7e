import threading

from playwright.sync_api import expect

from campaign.exchange import progress
from campaign.exchange.campaign_file.world_import import WorldImport
from campaign.serving import long_work
from tests.exchange.files import exported
from tests.site.test_long_work import queue_of


def test_odds_and_a_download_that_had_to_wait_come_by_themselves(browse, cast, monkeypatch):
    monkeypatch.setattr(long_work, "_SECONDS_IN_A_TURN", 0)
    gm = browse(cast.gm, cast.url("settings"))
    ann = browse(cast.ann)
    with gm.page.expect_download(timeout=60_000) as download, queue_of(long_work.MOST_THREADS):
        gm.press("Download the campaign")
        expect(gm.page.get_by_role("heading", name="Waiting for a turn")).to_be_visible()
        ann.visit(cast.url("character_action", cast.akra, "check"))
        ann.field("Ability").select_option("Wisdom")
        ann.fill({"DC": 10})
        expect(ann.page.locator("#odds")).to_contain_text("waiting for its turn")
    assert download.value.path().read_text() == exported(cast.viewer())
    expect(ann.page.locator("#odds")).to_contain_text("Success")
    expect(ann.page.locator("#odds")).not_to_contain_text("waiting")


def test_an_import_shows_how_far_it_has_come(browse, cast, monkeypatch, tmp_path):
    shown = threading.Event()
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_NOTES", 0)
    monkeypatch.setattr(WorldImport, "finish", lambda world: shown.wait(60))
    (file := tmp_path / "campaign.json").write_text(exported(cast.viewer()))
    page = browse(cast.outsider, "/campaigns/import/").page
    page.get_by_label("File").set_input_files(file)
    # Playwright cannot look at a page that is being left, so the page has to tell.
    page.locator("[data-progress]").evaluate("""box => {
        new MutationObserver(() => console.info(box.innerText)).observe(box, {childList: true});
    }""")
    with page.expect_console_message(timeout=30_000) as told:
        page.get_by_role("button", name="Import").click(no_wait_after=True)
    shown.set()
    events = cast.campaign.last_seq
    assert f"Importing events: {events} of {events}." in told.value.text
    expect(page.get_by_text("Imported.")).to_be_visible()
