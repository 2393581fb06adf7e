"""Markup and a formula go into every text field, and come out inert everywhere."""

import csv
import json
import re
from contextlib import suppress
from datetime import UTC, datetime
from random import Random

import pytest
from markdown_it import MarkdownIt

from campaign.models import User
from campaign.play import (
    actions,
    book_links,
    campaigns,
    free_rolls,
    letters,
    people,
    planning,
    safety,
    scratch_pad,
    staging,
    strikes,
    undo,
    words,
)
from campaign.web.plan.plan import plannable
from mechanics.actions import Command
from mechanics.creation import Newcomer
from mechanics.engine.dice import RolledDice
from mechanics.errors import Refused
from mechanics.fields import Text
from mechanics.inputs import fields_of
from mechanics.registry import RULESETS
from tests.cast import Browserless, Cast
from tests.mechanics import random_play
from tests.site.reading import Page, crawl, source

NASTY = "=1+1\"'><x-evil onevil=1>[a](javascript:evil){name}{{7}}"


def assert_inert(html, where):
    for tag, attrs in Page(html).tags:
        assert tag != "x-evil", where
        assert "onevil" not in attrs, where
        assert not (attrs.get("href") or "").startswith("javascript"), where


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_no_text_becomes_markup_on_a_page_or_a_formula_in_an_export(db, monkeypatch, game):
    cast, random = Cast.assemble(game), Random(5)
    User.objects.filter(id=cast.gm.id).update(username=f"-{NASTY}")
    cast.gm.refresh_from_db()
    monkeypatch.setattr(random_play, "PHRASES", [f"{NASTY}{number}" for number in range(9)])
    gm = cast.viewer()
    campaigns.describe(gm, name=NASTY, pitch=NASTY)
    hero = cast.add(
        Newcomer(name=NASTY, bonds=({"name": NASTY, "note": NASTY},), biography=NASTY), cast.ann
    )
    people.write_about(gm, hero, gm_notes=NASTY, gear=NASTY)
    safety.add_note(gm, "line", NASTY)
    main_check = next(filter(plannable, RULESETS[game].own_actions))
    texts = {k: NASTY for k, f in fields_of(main_check.inputs).items() if isinstance(f, Text)}
    planning.add(gm, NASTY, [Command(main_check.key, str(hero.id), texts)])
    for title in (NASTY, f"{NASTY}, played"):
        planning.add(gm, title, words=planning.Words(NASTY, NASTY))
    staging.fire(gm, gm.campaign.planned_scenes.last(), ask=False)
    scratch_pad.save(gm, "", f"</textarea>{NASTY}")
    free_rolls.roll(gm, free_rolls.FreeRoll("d6", NASTY))
    [entry] = words.write(gm, words.Writing(NASTY, NASTY, character=hero))
    words.comment(gm, entry, NASTY)
    letter = letters.Letter(hero.bonds.get(), NASTY, NASTY)
    words.reveal(gm, letters.send(gm, letter)[0])
    letters.send_later(gm, letter, datetime(2100, 1, 1, tzinfo=UTC))
    book_links.publish(gm, hero)
    strikes.strike(gm, cast.do("add_bond", hero, name=f"@{NASTY}")[0], NASTY, [])
    for _ in range(60):
        with suppress(Refused):
            _, command = random_play.random_command(cast.state, random)
            actions.perform(cast.viewer(), [command], dice=RolledDice(random))
    undo.undo(cast.viewer(), None)

    pages = crawl(Browserless(cast.gm), skip=(cast.url("campaign") + "events/",))
    assert sum("onevil" in content for _, content in pages.values()) > 20
    table, markdown, export = (
        pages.pop(cast.url(n))[1] for n in ("timeline_csv", "timeline_markdown", "export")
    )
    # A bond's name is its page's title, which a note holds as YAML and not as markup.
    vault = source(Browserless(cast.gm).get(cast.url("vault")))
    notes = re.sub(r"(?s)---\n.*?\n---\n", "", vault)
    assert_inert(MarkdownIt("commonmark", {"html": True}).render(notes), "notes")
    for url, (status, html) in pages.items():
        assert status == 200, url
        assert_inert(html, url)
    assert_inert(MarkdownIt("commonmark", {"html": True}).render(markdown), "Markdown")
    cells = [cell for row in csv.reader(table.splitlines(keepends=True)) for cell in row]
    assert any("onevil" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))] == []
    assert json.loads(export)["campaign"]["name"] == NASTY
