"""The generated pages and forms hold up in whatever state random play reaches."""

import re
from contextlib import suppress
from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign import games
from campaign.models import Campaign, Event, Prompt, User
from campaign.play import actions
from campaign.store import memory, snapshots
from campaign.store.verifying import disagreements
from campaign.visible.action_links import ActionLinks
from campaign.web.shared.forms.inputs import encoded
from mechanics.analysis.budget import Budget, TooManyOutcomes
from mechanics.analysis.odds import odds_of
from mechanics.creation import Newcomer, bonds_from
from mechanics.custom.starters import STARTERS
from mechanics.engine.availability import downtime_conditions
from mechanics.engine.dice import RolledDice
from mechanics.engine.performing import locate
from mechanics.errors import Refused
from mechanics.inputs import defaults_of, fields_of
from mechanics.registry import RULESETS
from mechanics.view import View
from mechanics.wording import percent
from tests.cast import Browserless, Cast
from tests.mechanics.random_play import random_command
from tests.site.reading import IN_DIALOG, Page, crawl, form_in, inputs, odds, source, text


def _check_the_odds(client, url, form, state, actor, command):
    action = state.ruleset.actions[command.action]
    given = {key: value for key, value in command.inputs.items() if value is not None}
    # A box that is not ticked sends nothing. A yes or no with no default is no box.
    unticked = {key for key in defaults_of(action.inputs) if given.get(key) is False}
    typed = inputs(**{key: "" if key in unticked else encoded(v) for key, v in given.items()})
    needed = (key for key, field in fields_of(action.inputs).items() if getattr(field, "needed", 0))
    typed |= {name: "Words" for name in inputs(**dict.fromkeys(needed)) if not typed.get(name)}
    response = odds(client, url, form | typed)
    assert response.status_code == 200
    if actor.gm and action.rolls and command.character and typed.keys() <= _asked(client, url):
        opened_with = downtime_conditions(action.inputs, locate(state, actor, command)[1])
        filled = {**defaults_of(action.inputs), **opened_with, **given}
        for key, field in fields_of(action.inputs).items():
            if field.shown_with and filled.get(field.shown_with[0]) not in field.shown_with[1]:
                opened_with.pop(key, None)
        as_sent = replace(command, inputs=opened_with | given, ask=False, repeat=False)
        try:
            exact = odds_of(state, actor, as_sent, Budget(500))
        except TooManyOutcomes:
            return 0
        except Refused as refusal:  # What the form opened with can clash with what was typed.
            assert opened_with
            assert refusal.reason in text(response)  # noqa: PT017 - most commands are not refused
            return 0
        chances = exact.chances | ({} if exact.success is None else {"Success": exact.success})
        for label, chance in chances.items():
            assert f"{percent(chance)} {label}" in text(response), command
        results = exact.results if exact.success is None else {}
        for label, chance in results.items():
            assert f"{label}: {percent(chance)}" in _spelt_out(text(response)), command
        return len(chances) + len(results)
    return 0


def _spelt_out(page):
    def each_total(run):
        return " ".join(f"{total}: {run[3]}" for total in range(int(run[1]), int(run[2]) + 1))

    return re.sub(r"Each total from (-?\d+) to (-?\d+): (\S+)", each_total, page)


def _asked(client, url):
    return {attributes.get("name") for _, attributes in Page(source(client.get(url))).tags}


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_every_offered_action_has_a_form_and_odds_and_every_page_still_draws(db, game):
    cast, random = Cast.assemble(game), Random(3)
    clients = {True: Browserless(cast.gm), False: Browserless(cast.ann)}
    cast.campaign.characters.update(player=cast.ann)
    memory.forget()
    tried, compared = set(), 0
    for step in range(120):
        actor, command = random_command(cast.state, random)
        client = clients[actor.gm]
        url = ActionLinks(cast.campaign_id, command.action, command.character, command.prompt).form
        if (kind := (command.action, actor.gm, bool(command.prompt))) not in tried:
            tried.add(kind)
            opened = client.get(url, headers=IN_DIALOG)
            assert opened.status_code == 200, (command, text(opened))
            if "<form" in source(opened):
                compared += _check_the_odds(
                    client, url, form_in(opened), cast.state, actor, command
                )
        try:
            actions.perform(cast.viewer(), [command], dice=RolledDice(random))
        except Refused:
            # The site, and not the rules, knows whether a game session is under way.
            assert not actor.gm or command.action == "enter_later"
        if step % 30 == 0:
            pages = ["/", cast.url("campaign"), cast.url("character", cast.akra)]
            assert {client.get(page).status_code for page in pages} == {200}
            assert {clients[True].get(cast.url(n)).status_code for n in ("screen", "digest")} == {
                200
            }
    assert compared


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_a_page_makes_at_most_fifteen_queries_whatever_the_partys_size(db, game):
    cast = Cast.assemble(game)
    pages = ["/", cast.url("campaign"), cast.url("timeline"), cast.url("character", cast.akra)]
    clients = {Browserless(cast.gm): [*pages, cast.url("screen")], Browserless(cast.ann): pages}

    def counts():
        found = []
        for client, url in ((client, url) for client, urls in clients.items() for url in urls):
            cast.do("wait", minutes=1)
            cast.campaign.memberships.update(unread=[Event.objects.latest("seq").id.hex])
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            found.append(len(queries))
        return found

    custom = next(kind for kind in RULESETS[game].disorder_kinds(View(cast.state)) if kind.custom)
    cast.do("add_disorder", cast.akra, kind=custom.key, name="Night sweats")
    small = counts()
    for number in range(8):
        cast.add(Newcomer(name=f"Hero {number}", bonds=bonds_from({"Home": 2})), cast.ann)
    assert counts() == small
    assert max(small) <= 15


@pytest.mark.exhaustive
def test_the_demo_plays_every_game_and_every_page_of_it_opens(db):
    call_command("demo", password="a demo password", events=300, stdout=StringIO())
    campaigns = list(Campaign.objects.order_by("created_at"))
    assert {campaign.ruleset for campaign in campaigns} == RULESETS.keys() - STARTERS.keys()
    assert [games.hides_scores(campaign) for campaign in campaigns[:2]] == [False, True]
    assert campaigns[0].events.count() == 300
    for campaign in campaigns:
        assert disagreements(campaign) == []
        assert campaign.events.filter(mark="break").exists()
        assert campaign.disorders.exists()
        assert Prompt.objects.filter(campaign=campaign).exists()
    player = User.objects.get(username="player1")
    assert player.check_password("a demo password")
    events = tuple(f"{campaign.get_absolute_url()}events/" for campaign in campaigns)
    pages = crawl(Browserless(player), skip=events)
    assert {url: status for url, (status, _) in pages.items() if status != 200} == {}
    with pytest.raises(CommandError, match="taken here: gm"):
        call_command("demo")


@pytest.mark.parametrize("game", RULESETS)
@pytest.mark.exhaustive
def test_a_warm_and_a_cold_worker_draw_the_same_page_for_every_viewer(db, game):
    hiding = {"hidden": True} if RULESETS[game].secrecy else None
    cast, random = Cast.assemble(game, hiding), Random(5)
    User.objects.filter(id=cast.bob.id).update(time_zone="Asia/Tokyo")
    pages = ["/", cast.url("campaign"), cast.url("timeline"), cast.url("character", cast.akra)]
    visits = [(Browserless(user), url) for user in (cast.gm, cast.ann, cast.bob) for url in pages]
    visits.append((Browserless(cast.gm), cast.url("screen")))

    def drawn(client, url):
        cast.campaign.memberships.update(unread=[Event.objects.latest("seq").id.hex])
        return re.sub(r'name="(once|csrfmiddlewaretoken)" value="\w+"', "", source(client.get(url)))

    for _ in range(3):
        for _ in range(8):
            with suppress(Refused):
                command = random_command(cast.state, random)[1]
                actions.perform(cast.viewer(), [command], dice=RolledDice(random))
        # What the others have just been shown, and the pages before these actions, warm it.
        warm = [drawn(*visit) for visit in visits]
        for visit, page in zip(visits, warm, strict=True):
            memory.forget()
            assert drawn(*visit) == page, visit
        assert [drawn(*visit) for visit in visits] == warm


def test_a_write_starts_from_the_rows_and_not_from_what_a_page_remembered(cast, gm):
    gm.get(cast.url("screen"))
    remembered = snapshots.snapshots_of([cast.campaign])[cast.campaign_id]
    del remembered.state.characters[str(cast.bram.id)]
    cast.do("threat", cast.bram, [1], entry="corpse")
    assert cast.readings(cast.bram)["trauma"] == 3
