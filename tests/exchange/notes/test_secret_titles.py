"""Which of a note's sections go to the GM's part."""

import pytest

from campaign.exchange.notes.secret_titles import is_secret
from campaign.play import pages
from tests.exchange.notes.vaults import downloaded, imported, page, unzipped

ROLES = ["GM", "DM", "Keeper", "Handler", "Warden", "Referee", "Storyteller", "Game Master"]
TITLES = ["{}", "{} Notes", "🔒 {} Notes 🔒", "**{}’s notes:**", "True motive ({} only)", "3. {}"]
TITLES += ["For the {}", "Notes for {}s", "<u>{}&nbsp;info</u>", "Cellar - {}", "_{}-only_"]


@pytest.mark.parametrize("role", ROLES)
def test_every_word_for_a_gm_makes_a_title_secret_however_it_is_decorated(role):
    titles = [each.format(word) for each in TITLES for word in (role, role.upper())]
    assert [each for each in titles if not is_secret(each)] == []


def test_someone_in_the_story_is_no_gm():
    titles = ["The inn's keeper", "The Warden", "Innkeeper notes", "Keeper of the Flame", "Admiral"]
    titles += ["Her dog handler", "The Secret Garden", "Notes", "Segments", "Inn-keeper"]
    assert [each for each in titles if is_secret(each)] == []


@pytest.mark.parametrize(
    "section",
    [
        "## Keeper Notes\nkiller",
        "## Handler Notes\n### Who\nkiller",
        "> [!handler]\n> killer",
        "> [!note] 🔒 Warden only\n> killer",
        "## 🔒 GM Notes\nkiller",
        "## True motive (GM only)\nkiller",
        "## Secrets\nShe lies.\n---\nkiller",
        "GM Notes\n--------\nkiller",
        "**Referee's notes**\n\nkiller",
        "**GM note:** she is the\nkiller",
        "<details><summary>GM only</summary>killer</details>",
        "<details><summary>GM only\n\nkiller\n\n</details>",
        "<details>\n<summary><b>Keeper</b></summary>\n\n- killer\n\n</details>",
        "<details open>\n\n<summary>\nSpoilers\n</summary>\n\nkiller\n</details>",
        "<h2>Storyteller notes</h2><p>killer</p>",
        '<div class="box keeper"><p>killer</p></div>',
        '<p>Hello</p><div class="secret">\n\nkiller\n\n</div>',
        "<p>Hello <!-- killer --></p>",
        "%%She lies.[^1]%%\n\n[^1]: killer",
    ],
)
def test_a_gms_section_goes_to_the_gms_part(cast, section):
    shared = "## The inn's keeper\n**Warden:** Hask"
    imported(cast, {"Inn.md": f"Open\n\n{section}\n\n{shared}"})
    inn = page(cast, "Inn")
    assert "killer" in inn.gm_text
    assert "killer" not in inn.text
    assert inn.text.startswith("Open")
    assert inn.text.endswith(shared)


def test_secrets_added_to_a_download_are_the_gms_and_those_that_players_read_stay(cast, gm):
    known = "## Secrets\nAll know.\n\n> **GM note:** Bring dice.\n\nKeeper\n---\nOdile"
    made = pages.create(cast.viewer(), pages.NewPage("Ida", text=known))
    note = unzipped(downloaded(gm, cast))["People/Ida.md"] + b"\n## Secrets\nA killer."
    imported(cast, {"People/Ida.md": note}, update_shared=True)
    made.refresh_from_db()
    assert (made.text, made.gm_text) == (known, "**Secrets**\nA killer.")
