"""House rules, made on the rules page as a GM makes them."""

import json
import re
from html import unescape

import pytest

from campaign import games
from campaign.models import Campaign
from campaign.play import planning, undo
from mechanics.actions import Command
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast
from tests.exchange.files import exported, imported, upload


def text_of(response):
    return " ".join(unescape(re.sub("<[^>]+>", " ", response.content.decode())).split())


def agree(client, cast, preview):
    assert preview.status_code == 200, text_of(preview)
    hidden = re.findall(
        r'name="(rules|seen|once|made_from)" value="([^"]*)"', preview.content.decode()
    )
    return client.post(cast.url("change_rules"), {name: unescape(value) for name, value in hidden})


def row(client, cast, table, key="", *, hidden=False, **cells):
    data = {f"input-{name}": value for name, value in cells.items()}
    url = f"{cast.url('rule_row', table)}?row={key}"
    return client.post(url, data | ({"hidden": "on"} if hidden else {}))


def level_two(client, cast, dc):
    return row(
        client, cast, "levels", "2", name="Level 2", dc=dc, loss_on_success=0, loss_on_failure=3
    )


def paste(client, cast, table, lines, **more):
    return client.post(cast.url("paste_rows", table), {"lines": lines, **more})


def test_a_changed_dc_is_previewed_marked_played_and_undone(cast, gm, ann):
    preview = level_two(gm, cast, 19)
    assert "for “Level 2”, DC changes from 12 to 19." in text_of(preview)
    assert not cast.campaign.rules_version
    agree(gm, cast, preview)
    agree(gm, cast, preview)
    assert cast.campaign.events.filter(action="change_rules").count() == 1
    assert "Level 2 House rule 19 0 3" in text_of(ann.get(cast.url("rules")))
    assert "DC changes from 12 to 19" in text_of(ann.get(cast.url("timeline")))
    before = cast.readings()["trauma"]
    [event] = cast.do("threat", cast.akra, [15], entry="corpse")
    assert (event.rolls[0]["target"], cast.readings()["trauma"]) == ("DC 19", before - 3)

    change = cast.campaign.events.get(action="change_rules")
    undo.undo(cast.viewer(), change)
    assert "House rule" not in text_of(ann.get(cast.url("rules")))
    assert cast.do("threat", cast.akra, [15], entry="corpse")[0].rolls[0]["target"] == "DC 12"
    copy = imported(exported(cast.viewer()), cast.gm)
    assert exported(copy) == exported(cast.viewer())


def test_a_pasted_table_adds_changes_and_hides(cast, gm, ann):
    lines = "1. The drowned choir | Unnatural | Level 4\nThe sight of a corpse\ttrauma\t1\n"
    agree(gm, cast, paste(gm, cast, "threats", lines, only="on"))
    page = text_of(ann.get(cast.url("rules")))
    assert "The drowned choir House rule Unnatural Level 4" in page
    assert "Not used: Betrayed by a stranger;" in page
    [event] = cast.do("threat", cast.akra, [20], entry="own_the_drowned_choir")
    assert event.rolls[0]["target"] == "DC 20"
    assert "Undergoing torture" not in text_of(gm.get(cast.url("action", "threat")))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Fine\nBad | Nerves", "Line 2: Aspect cannot be “Nerves”"),
        ("Same\nsame", "Line 2: “same” is in the list twice."),
        ("A | trauma | 1 | more", "It has 4 cells"),
    ],
)
def test_a_bad_pasted_line_is_named_and_kept(cast, gm, lines, message):
    refused = paste(gm, cast, "threats", lines)
    assert refused.status_code == 422
    assert message in text_of(refused)
    assert lines in refused.content.decode()


def test_a_disorder_table_is_pasted_into_highwayman(db):
    cast = Cast.assemble("highwayman")
    cast.do("add_entries", tier="minor", lines=["01-10 Hums: Always the same tune.", "2. Stares"])
    added = [(each.name, each.effect) for each in cast.state.table.shared.entries[-2:]]
    assert added == [("Hums", "Always the same tune."), ("Stares", "")]


def test_removing_rows_says_what_becomes_of_those_who_hold_them(cast, gm):
    agree(gm, cast, paste(gm, cast, "issues", "Night terrors: Wakes screaming."))
    agree(gm, cast, paste(gm, cast, "threats", "The choir"))
    cast.do("add_disorder", cast.akra, kind="own_night_terrors")
    cast.do("threat", cast.bram, ask=True, entry="own_the_choir")
    planning.add(
        cast.viewer(), "Vespers", [Command("threat", str(cast.akra.id), {"entry": "own_the_choir"})]
    )

    preview = gm.get(cast.url("reset_rows", "threats"))
    assert "“Threat”, which was waiting for Bram, is dropped." in text_of(preview)
    assert "“Vespers” could no longer be played." in text_of(preview)
    agree(gm, cast, preview)
    assert "It cannot be played as it stands" in text_of(gm.get(cast.url("plan")))
    preview = gm.get(cast.url("reset_rows", "issues"))
    assert "Akra keeps Night terrors, though the rules no longer list it." in text_of(preview)
    agree(gm, cast, preview)
    [held] = cast.state.characters[str(cast.akra.id)].disorders
    assert (held.key, held.name, held.note) == ("custom_minor", "Night terrors", "Wakes screaming.")
    assert not cast.campaign.rules_version


def test_a_preview_that_play_has_overtaken_is_shown_again(cast, gm):
    agree(gm, cast, paste(gm, cast, "issues", "Night terrors"))
    preview = gm.get(cast.url("reset_rows", "issues"))
    cast.do("add_disorder", cast.akra, kind="own_night_terrors")
    again = text_of(agree(gm, cast, preview))
    assert "moved on since this preview" in again
    assert "Akra keeps Night terrors" in again
    assert cast.campaign.rules_version


def test_a_level_that_a_threat_uses_cannot_be_removed(cast, gm):
    agree(gm, cast, paste(gm, cast, "levels", "Dread | 14 | 1 | 2"))
    agree(gm, cast, paste(gm, cast, "threats", "The choir | Trauma | Dread"))
    assert "Threats, “The choir”: Level cannot be" in text_of(
        gm.get(cast.url("reset_rows", "levels"))
    )


def test_a_note_is_shown_to_players_as_text(cast, gm, ann):
    agree(
        gm, cast, gm.post(cast.url("rule_note", "snapping"), {"note": "<b>No fleeing</b> {name}"})
    )
    assert "House rule <b>No fleeing</b> {name}" in text_of(ann.get(cast.url("rules")))


@pytest.mark.parametrize("key", [key for key, game in RULESETS.items() if game.tables])
def test_every_table_of_every_game_can_be_changed(db, key):
    cast = Cast.assemble(key)
    gm = Browserless(cast.gm)
    for table in RULESETS[key].tables:
        assert cast.url("rule_table", table.key) in gm.get(cast.url("rules")).content.decode()
        assert gm.get(cast.url("rule_table", table.key)).status_code == 200
        if not table.released:
            continue
        first = next(iter(table.released))
        cells = {name: getattr(table.released[first], name) for name in table.columns}
        name, value = next(iter(cells.items()))
        cells[name] = value + ("!" if isinstance(value, str) else 1)
        agree(gm, cast, row(gm, cast, table.key, first, **cells))
        assert games.source_of(cast.campaign).house.tables[table.key] == {
            first: {name: cells[name]}
        }
    assert gm.get(cast.url("character", cast.akra)).status_code == 200


def test_downloaded_house_rules_begin_another_campaign(cast, gm, ann):
    agree(gm, cast, level_two(gm, cast, 19))
    file = gm.get(cast.url("download_rules")).content
    assert json.loads(file)["tables"] == {"levels": {"2": {"dc": 19, "loss_on_failure": 3}}}
    ann.post(
        "/campaigns/new/", {"name": "Mine", "ruleset": "from a file", "rules_file": upload(file)}
    )
    assert Campaign.objects.get(name="Mine").rules_version == cast.campaign.rules_version


def house(**parts):
    return {"format": "frayed-house-rules", "version": 1, "game": "bright-future", **parts}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not JSON"),
        ("[" * 100_000, "not JSON"),
        (" " * 300_001, "300 KB at most"),
        (house(version=3), "newer release"),
        (house(game="strands"), "and this campaign plays Bright Future"),
        (house(tables={"nothing": {"a": {"b": 1}}}), "has no table “nothing”"),
        (house(tables={"levels": {"1": {"dc": "high"}}}), "DC must be a number"),
        (house(tables={"levels": {"1": {"name": 5}}}), "Name must be text"),
        (house(tables={"levels": {"9": {"name": "Nine"}}}), "There is no such row"),
        (house(tables={"issues": {"custom_minor": {"hidden": True}}}), "cannot be changed"),
        (house(notes={"threats": "a\0"}), "must be text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(cast, gm, content, message):
    refused = gm.post(cast.url("upload_rules"), {"rules": upload(content)})
    assert refused.status_code == 422
    assert message in text_of(refused)


def test_a_plan_that_names_a_removed_row_does_not_show_its_key(cast, gm):
    agree(gm, cast, paste(gm, cast, "threats", "The choir"))
    threat = Command("threat", str(cast.akra.id), {"entry": "own_the_choir"})
    planning.add(cast.viewer(), "Vespers", [threat])
    agree(gm, cast, gm.get(cast.url("reset_rows", "threats")))
    plan = text_of(gm.get(cast.url("plan")))
    assert "something no longer listed" in plan
    assert "cannot be that now" in plan
    assert "own_" not in plan
