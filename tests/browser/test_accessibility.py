"""axe on every kind of page and dialog, in both themes and at both widths."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.models import Character, Invitation, User
from campaign.play import safety, words
from campaign.serving.signed_links import owner_path, reset_path
from tests.browser.person import LAPTOP, PHONE
from tests.cast import Cast
from tests.drafts import a_draft, part_urls

# A theme changes only colours, so the second is given only the rules that look at them.
_INSPECT = """async () => {
  const root = document.documentElement, found = [];
  const colours = {runOnly: ["color-contrast", "link-in-text-block"]};
  for (const [theme, rules] of [["light", {}], ["dark", colours]]) {
    root.dataset.bsTheme = theme;
    const {violations} = await axe.run({...rules, preload: false, resultTypes: ["violations"]});
    found.push(...violations.map(({id, nodes}) => `${theme}: ${id} at ${nodes[0].target}`));
  }
  for (const frame of [root, document.querySelector("dialog")]) {
    if (frame.scrollWidth > frame.clientWidth) found.push(`${frame.tagName} scrolls sideways`);
  }
  return found;
}"""


class Audit:
    def __init__(self):
        self.findings = []

    def here(self, person):
        page = person.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        title = person.front.get_by_role("heading").first.inner_text()
        for screen in PHONE, LAPTOP:
            page.set_viewport_size(screen)
            self.findings += [f"{title}, {screen['width']}, {f}" for f in page.evaluate(_INSPECT)]

    def pages(self, person, *paths, status=200):
        for path in paths:
            assert person.visit(path) == status, path
            person.wait_for_the_answer()
            self.here(person)

    def dialog(self, person, *presses):
        person.press(*presses)
        person.dialog.wait_for()
        self.here(person)
        person.close_dialog()


@pytest.fixture
def audit():
    return Audit()


def test_the_audit_notices_a_missing_label_poor_contrast_and_a_wide_page(browse, audit):
    visitor = browse()
    visitor.page.get_by_text("Username").evaluate("label => label.remove()")
    visitor.page.locator("h1").evaluate("h1 => h1.style = 'width: 600px; color: #222'")
    audit.here(visitor)
    assert "Log in, 1280, light: label at #id_username" in audit.findings
    assert "Log in, 1280, dark: color-contrast at h1" in audit.findings
    assert "Log in, 375, HTML scrolls sideways" in audit.findings


def test_pages_for_visitors(browse, cast, audit):
    invitation = reverse("invitation", args=[Invitation.objects.get().token])
    visitor = browse()
    visitor.press("Log in")
    audit.here(visitor)
    paths = [owner_path(), invitation, reset_path(cast.bob), reverse("forgot_password")]
    audit.pages(visitor, *paths)
    audit.pages(visitor, reverse("sign_up"), status=403)
    audit.pages(visitor, "/nowhere/", status=404)
    fault = {"status": 500, "content_type": "text/html", "body": render_to_string("500.html")}
    visitor.page.route("**/fault/", lambda route: route.fulfill(**fault))
    audit.pages(visitor, "/fault/", status=500)
    assert audit.findings == []


def test_a_guests_pages_and_the_qr_codes(browse, cast, audit):
    Character.objects.filter(id=cast.bram.id).update(player=None, claimable=True)
    gm = browse(cast.gm, cast.url("campaign"))
    gm.press("Invite players")
    audit.here(gm)
    nia = browse(path=gm.field("Invitation link").input_value())
    audit.here(nia)
    nia.fill({"Your name": "Nia"})
    nia.press("Play Bram")
    audit.pages(nia, reverse("account"))
    nia.press("Sign in another device")
    audit.here(nia)
    audit.pages(gm, nia.field("Sign-in link").input_value())
    assert audit.findings == []


def test_the_game_editor(browse, cast, audit):
    draft = a_draft(cast.gm)
    gm = browse(cast.gm, part_urls(draft)[4])
    gm.press("Try it")
    audit.here(gm)
    audit.pages(gm, reverse("game_draft", args=[draft.id]), reverse("own_games"))
    assert audit.findings == []


def test_account_and_setting_up_pages(browse, cast, audit):
    User.objects.filter(id=cast.gm.id).update(is_superuser=True)
    gm = browse(cast.gm, reverse("account"))
    audit.here(gm)
    names = "all_accounts", "tokens", "discord_mentions", "import_campaign", "new_campaign"
    names += "site", "site_mail", "disk_use", "deleted_campaigns"
    audit.pages(gm, *map(reverse, names))
    audit.pages(gm, *map(cast.url, ("people", "discord", "calendar", "settings")))
    audit.dialog(gm, "Delete")
    audit.pages(gm, cast.url("import_characters"))
    party = {"name": "party.csv", "mimeType": "text/csv", "buffer": b"name,level,hat\nVex,3,red\n"}
    gm.page.locator("[type=file]").set_input_files(party)
    gm.press("Preview")
    gm.sees("Vex")
    audit.here(gm)
    assert audit.findings == []


@pytest.fixture
def snap(cast):
    """A history with every kind of mark in it. Gives the event in which Akra snapped."""
    [event] = cast.do("threat", cast.akra, [2, 5], entry="tortured", roll="advantage")
    cast.do("snap_response", cast.akra, response="blame")
    cast.do("blame", cast.akra, [1], bond="Mara")
    cast.do("rest", cast.akra)
    cast.do("long_term", cast.akra, issues=["absence"])
    cast.do("end_session", title="The crypt", recap="Nobody slept.")
    cast.do("threat", cast.bram, ask=True, entry="corpse")
    words.comment(cast.viewer(cast.bob), event, "Ouch.")
    return event


def test_a_players_pages(browse, cast, snap, audit):
    safety.raise_x_card(cast.viewer(cast.bob))
    ann = browse(cast.ann)
    audit.here(ann)
    audit.dialog(ann, "More choices")
    audit.pages(
        ann,
        *map(cast.url, ("campaign", "new_character", "timeline", "chronicle", "rules")),
        cast.url("character", cast.akra),
        cast.url("chart", cast.akra),
        cast.url("bond", cast.akra, cast.akra.bonds.get()),
        cast.url("recap", 1),
        cast.url("safety"),
    )
    audit.dialog(ann, "Rule things out")
    audit.pages(ann, cast.url("screen"), status=403)
    assert audit.findings == []


def test_the_gms_pages(browse, cast, snap, audit):
    gm = browse(cast.gm, cast.url("plan"))
    gm.press("Threat")
    gm.fill({"The scene's name": "The altar"})
    gm.tick("The sight of torture")
    gm.sees("Success")
    audit.here(gm)
    gm.press("Add to the plan")
    gm.sees("Forecast")
    audit.here(gm)
    audit.pages(gm, cast.url("digest"), cast.url("event", snap))
    audit.dialog(gm, "Strike")
    audit.pages(gm, cast.url("screen"))
    audit.dialog(gm, "Undo")
    audit.dialog(gm, "Narrate")
    gm.press("Threat", within=gm.card("Bram"))
    gm.press("Type the dice")
    gm.type_dice([21])
    audit.here(gm)
    gm.type_dice([1])
    audit.here(gm)
    assert audit.findings == []


def test_folded_choices_and_a_partys_result(browse, audit):
    cast = Cast.assemble("strands")
    gm = browse(cast.gm, cast.url("screen"))
    gm.press("Hit")
    gm.tick("Health")
    gm.fill({"Stress": 3})
    gm.press("Go ahead")
    audit.here(gm)
    audit.dialog(gm, "Answer", "More than the hit needs")
    audit.dialog(gm, "Undo")
    assert audit.findings == []


@pytest.mark.parametrize(
    ("game", "sheet", "action"),
    [
        ("buried-secrets", {"stress": 8, "harm_2": ["Cracked ribs"]}, "End the game session"),
        ("willpower", {"wp": 1}, "Willpower check"),
        ("highwayman", {"psychosis": 17.5}, "Combat"),
        ("strands", {"health": 2}, "Hit"),
    ],
)
def test_each_games_own_drawings(browse, audit, game, sheet, action):
    cast = Cast.assemble(game, sheet=sheet)
    gm = browse(cast.gm, cast.url("screen"))
    audit.here(gm)
    audit.dialog(gm, action)
    audit.pages(gm, cast.url("character", cast.akra))
    assert audit.findings == []
