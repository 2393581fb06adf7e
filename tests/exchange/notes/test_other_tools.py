"""Notes as Obsidian, its plug-ins and Notion really write them."""

import pytest

from campaign.exchange.notes import limits
from campaign.exchange.notes.remarks import Cause
from campaign.world import limits as world_limits
from mechanics.errors import Refused
from tests.exchange.notes.vaults import (
    downloaded,
    imported,
    led_to,
    page,
    previewed,
    remarks,
    unzipped,
    zipped,
)
from tests.pictures import picture_file

ONE, TWO = "1a" * 16, "2b" * 16
LONG = "\n\n".join(f"## Day {day}\n{'Rain. ' * 500}End." for day in range(96))


@pytest.mark.parametrize(
    ("path", "note", "name", "text"),
    [
        ("Odile Marsh.md", "# Aims\nA\n# Foes\nB", "Odile Marsh", "# Aims\nA\n# Foes\nB"),
        ("Odile Marsh.md", "# Early life\nA", "Odile Marsh", "# Early life\nA"),
        ("odile-marsh.md", "# Aims\nA\n# Foes\nB", "odile-marsh", "# Aims\nA\n# Foes\nB"),
        ("odile-marsh.md", "# Odile Marsh\nA\n# Foes\nB", "Odile Marsh", "A\n# Foes\nB"),
        ("Odile.md", "# Odile Marsh\nA", "Odile Marsh", "A"),
        ("03 Odile.md", "# Odile\nA", "Odile", "A"),
        ("2024-05-01.md", "# The heist\nA", "The heist", "A"),
        ("npc-7.md", "# Keeper Notes\nA", "npc-7", ""),
    ],
)
def test_a_heading_names_its_note_only_if_it_is_the_notes_title(cast, path, note, name, text):
    imported(cast, {path: note})
    made = cast.campaign.pages.get(imported_from=path)
    assert (made.name, made.text) == (name, text)


def test_a_long_note_comes_whole_in_linked_parts(cast):
    note = f"First.[^a] %%Shh%%\n\n{LONG}\n\n[^a]: A footnote."
    preview = imported(cast, {"Log.md": note})
    assert remarks(preview) == {Cause.LONG: ["Log.md: 4 parts"]}
    parts = [page(cast, "Log"), *(page(cast, f"Log (part {number})") for number in (2, 3, 4))]
    assert led_to(cast, parts[1]) == {parts[0].id, parts[2].id}
    assert parts[1].text.startswith("Continued from [[Log]].\n\n## Day ")
    assert "[^a]: A footnote." in parts[0].text
    assert [each.gm_text for each in parts] == ["Shh", "", "", ""]
    paragraphs = [each for part in parts for each in part.text.split("\n\n")]
    assert [each for each in paragraphs if each.startswith("## Day")] == LONG.split("\n\n")
    assert imported(cast, {"Vault/Log.md": note}).unchanged == 4
    changed = imported(cast, {"Vault/Log.md": note.replace("Day 95", "Last")})
    assert ([each.name for each in changed.updated], changed.made) == (["Log (part 4)"], [])


def test_a_long_secret_stays_in_the_gms_part_of_every_part(cast):
    imported(cast, {"Log.md": f"Open\n# GM notes\n{LONG}"})
    parts = cast.campaign.pages.filter(name__startswith="Log").order_by("name")
    assert [each.text for each in parts] == ["Open", "", "", ""]
    assert sum(each.gm_text.count("End.") for each in parts) == 96


def test_parts_count_towards_the_worlds_pages(cast, monkeypatch):
    room = world_limits.Allowance(cast.campaign.pages.count() + 1, 60)
    monkeypatch.setattr(world_limits, "FOR_GMS", room)
    with pytest.raises(Refused, match="more than the limit"):
        previewed(cast, {"Log.md": LONG})


def test_a_world_past_its_number_of_pages_can_still_compare_its_notes(cast, monkeypatch):
    imported(cast, {"Ida.md": "A baker."})
    monkeypatch.setattr(world_limits, "FOR_GMS", world_limits.Allowance(0, 0))
    assert imported(cast, {"Ida.md": "A baker."}).unchanged == 1


def test_notions_download_is_read_without_its_ids(cast):
    link = f"[the inn](Who%20is%20she%20{ONE}/The%20Inn%20{TWO}.md) [all](Table%20{TWO}.csv)"
    inner = {
        f"Who is she {ONE}.md": f"# Who is she?\n\n<aside>\n💡 A baker.\n\n</aside>\n\n{link}",
        f"Who is she {ONE}/The Inn {TWO}.md": f"# The Inn\n\n![x](The%20Inn%20{TWO}/sign.png)",
        f"Who is she {ONE}/The Inn {TWO}/sign.png": picture_file().read(),
    }
    imported(cast, {"Export-1-Part-1.zip": zipped(inner).read()})
    she, inn = page(cast, "Who is she?"), page(cast, "The Inn")
    assert (she.text, she.other_names) == ("💡 A baker.\n\n[[the inn]] all", "")
    assert led_to(cast, she) == {inn.id}
    assert inn.picture


def test_inner_zips_keep_to_the_limits_and_go_one_deep(cast, monkeypatch):
    inner = zipped({"a.md": "x" * 9000}).read()
    with pytest.raises(Refused, match="no notes here"):
        previewed(cast, {"b.zip": zipped({"a.zip": inner}).read()})
    with pytest.raises(Refused, match="damaged"):
        previewed(cast, {"a.zip": inner[:-9]})
    monkeypatch.setattr(limits, "VAULT", 5000)
    with pytest.raises(Refused, match="Unpacked, this vault"):
        previewed(cast, {"a.zip": bytes(9000)})


@pytest.mark.parametrize(
    ("note", "text"),
    [
        ("<p>One.</p><h3>Cellar</h3>Two.", "One.\n\n### Cellar\n\nTwo."),
        ("<ul>\n<li>[[Akra]]</li><li><b>A</b> &amp; *b*</li></ul>", "- [[Akra]]\n- **A** & *b*"),
        ("<table><tr><th>A</th></tr><tr><td>1</td></tr></table>", "| A |\n| --- |\n| 1 |"),
        (
            '<p><a href="https://a.example">A</a> `<p>` <Ida></p>',
            "[A](https://a.example) `<p>` <Ida>",
        ),
        ("<details><summary>Menu</summary>Eels</details>", "Menu\n\nEels"),
        ("---\nAge: 34\n---\n`= this.age`, `=this.file.name`, `= 1`", "34, Inn, `= 1`"),
        ("---\na: '`= this.a`'\n---\n`= this.a`.`= this.b``$= dv.x()`", "= this.a."),
    ],
)
def test_html_and_inline_queries_become_what_obsidian_shows(cast, note, text):
    imported(cast, {"Inn.md": note})
    assert page(cast, "Inn").text == text


def test_html_too_deep_to_convert_is_kept_for_the_gm(cast):
    preview = imported(cast, {"Inn.md": "Open\n\n" + "<div>" * 2000 + "Deep"})
    assert Cause.TANGLED_HTML in remarks(preview)
    assert page(cast, "Inn").text == "Open"
    assert page(cast, "Inn").gm_text.endswith("<div>Deep")


def test_footnotes_and_task_boxes_come_in_and_go_out_as_they_are(cast, gm):
    note = "Old.[^1]\n\n- [ ] Find her\n- [x] Pay\n\n[^1]: Since 1820."
    imported(cast, {"People/Ida.md": note})
    assert page(cast, "Ida").text == note
    assert unzipped(downloaded(gm, cast))["People/Ida.md"].decode().endswith(f"{note}\n")
