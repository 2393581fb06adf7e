"""Paired campaigns that differ only in secrets: a player gets the same bytes; the GM does not."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from campaign.play import (
    adventures,
    book_links,
    campaigns,
    clues,
    dates,
    downtime,
    free_rolls,
    game_drafts,
    letters,
    pages,
    people,
    pins,
    planning,
    rules,
    scenarios,
    scratch_pad,
    staging,
    strikes,
    triggers,
    undo,
    words,
)
from campaign.text.scenarios import Section, Use
from campaign.web.game_editor.drafts import content_of
from mechanics.actions import Command
from mechanics.calendars.starters import LANTERN_YEAR
from mechanics.creation import Newcomer
from mechanics.custom.schema import GameFile
from mechanics.formats.rules_file import Rules
from tests.cast import Browserless, Cast, rolled_back
from tests.discord.overheard import Overheard
from tests.mail.postbox import news_in_words
from tests.pictures import illustrate, portrait
from tests.push.service import push_in_words
from tests.site.reading import (
    IN_DIALOG,
    crawl,
    inputs,
    odds,
    quick,
    source,
    submit,
)
from tests.site.submitting import answers_to_submissions

NOW = datetime(2027, 3, 14, 20, tzinfo=UTC)
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
TOKEN = re.compile(r'(name="(?:csrfmiddlewaretoken|once)" value=")\w+')


def hidden_stability(cast, harsh):
    """The same dice and descriptions, with other threats, scores and outcomes behind them."""
    both = [cast.akra, cast.bram]
    entry = "seen_torture" if harsh else "stranger_betrayal"
    yield cast.do("threat", both, [9, 12], entry=entry, description="A scream.")
    if harsh:
        yield cast.do("set_options", craving_dc=11)
        yield cast.do("edit_sheet", cast.akra, unnatural=1)
        [restored] = cast.do("recover", cast.bram, aspect="trauma", points=1)
        words.comment(cast.viewer(), restored, "Too kind, perhaps.")
        yield undo.undo(cast.viewer(), None)
        [slip] = cast.do("edit_sheet", cast.bram, detachment=2)
        yield strikes.strike(cast.viewer(), slip, "A slip.", [])
    yield cast.do("edit_sheet", cast.akra, by=cast.ann, wis=12)
    yield cast.do("threat", cast.akra, [2], aspect="detachment", level="omega" if harsh else "5")
    yield cast.do("snap_response", cast.akra, by=cast.ann, response="blame")
    yield cast.do("blame", cast.akra, [1], by=cast.ann, bond="Mara")
    yield cast.do("add_disorder", cast.bram, kind="addiction")
    yield cast.do("craving", cast.bram, [3], can_feed=False)
    yield cast.do("end_session", title="One", recap="It began.", activities=2)
    yield cast.do("recuperate", cast.akra, by=cast.ann, trauma=3)
    yield cast.do("threat", cast.akra, ask=True, entry="comprehension" if harsh else "corpse")


def gm_only(cast, harsh):
    """One GM has been busy behind the screen, and the other has not."""
    gm = cast.viewer()
    yield campaigns.describe(gm, calendar=LANTERN_YEAR)
    yield portrait(gm, cast.bram)
    yield cast.do("threat", cast.akra, [3], entry="corpse", description="A body.")
    if harsh:
        stalker = cast.add(Newcomer(name="The zeppelin pilot", pronouns="xe/xem/xyr", hidden=True))
        yield portrait(gm, stalker)
        lair = pages.create(gm, pages.NewPage("The hangar", audience="gm"))
        yield illustrate(gm, lair)
        yield cast.do("threat", stalker, [1], entry="comprehension")
        yield cast.do("snap_response", stalker, [2], response="fight")
        yield words.write(gm, words.Writing("A zeppelin follows them.", audience="gm"))
        yield cast.do(
            "threat", cast.akra, [20], entry="corpse", audience="gm", description="zeppelin"
        )
        yield undo.undo(gm, None)
        yield cast.do("check", cast.bram, [5], ability="wis", dc=12, audience="player")
        yield cast.do("threat", cast.bram, ask=True, entry="corpse", audience="player")
        yield words.write(cast.viewer(cast.bob), words.Writing("I saw a zeppelin.", audience="gm"))
        yield people.write_about(gm, cast.akra, gm_notes="Born on a zeppelin.")
        yield people.write_about(cast.viewer(cast.bob), cast.bram, gear="A zeppelin ticket.")
        yield planning.add(gm, "The zeppelin", [Command("rest", str(cast.akra.id))])
        for roller in (gm, cast.viewer(cast.bob)):
            yield free_rolls.roll(roller, free_rolls.FreeRoll("d6", "a zeppelin", "gm"))
        yield scratch_pad.save(gm, "", "Moor the zeppelin.")
    notes = "[[The hangar]] hides a zeppelin." if harsh else ""
    planning.add(gm, "A zeppelin" if harsh else "A door", words=planning.Words("A hum.", notes))
    yield staging.fire(gm, gm.campaign.planned_scenes.last(), ask=False)
    yield cast.do("wait", minutes=60)
    yield cast.do("end_session", title="One", recap="It began.")


def investigation(cast, harsh):
    """Ann hears the same words and clues, from adventures that differ in everything else."""
    gm, secret = cast.viewer(), "zeppelin" if harsh else "door"
    boot, key, unfound = "A wet boot.", "A bent key.", f"A {secret} was seen."
    sections = [
        Section(Use.BACKGROUND, "The truth", notes=f"It is a {secret}."),
        Section(Use.SCENE, f"The {secret}", "A hum.", f"A {secret}. DC 15 Wisdom save", [boot]),
        Section(Use.SCENE, f"Under the {secret}", "A drip.", "", [key, unfound]),
    ]
    if harsh:
        sections += [
            Section(Use.SCENE, "The mast", "A zeppelin!", "Dr. Ferris waits.", [boot, key]),
            Section(Use.HANDOUT, "A ticket", "One seat on the zeppelin."),
            Section(Use.PERSON, "Dr. Ferris", "A zeppelin pilot."),
        ]
    adventure = scenarios.add_adventure(gm, f"The {secret} affair", sections, [])
    first, second, *_ = adventure.scenes.all()
    clue = adventure.clues.get
    yield staging.fire(gm, second, ask=False)
    yield clues.hand_out(gm, clue(text=key), cast.akra, second)
    if harsh:
        yield clues.hand_out(gm, clue(text=key), cast.bram, second)
        yield clues.hand_out(gm, clue(text=unfound), cast.bram, second)
        yield undo.undo(gm, None)
        yield clues.hand_out(gm, clue(text=unfound), cast.bram, second)
        yield clues.change(gm, clue(text=key), {"text": "The zeppelin's key."})
        yield adventures.create(gm, "The second zeppelin")
    yield staging.fire(gm, first, ask=False)
    yield clues.hand_out(gm, clue(text=boot), None, first)
    yield staging.fire(gm, second, ask=False, again=True)
    yield cast.do("end_session", title="One", recap="It began.")


def secret_clocks(cast, harsh):
    """An open clock and reminder, beside secret ones that tick, fill, fall due and are undone."""
    gm = cast.viewer()
    yield
    if harsh:
        yield cast.do("add_clock", name="The zeppelin lands", unit="hours", secret=True)
        yield cast.do("add_reminder", text="A zeppelin passes", minutes=90)
        yield cast.do("add_reminder", text="The zeppelin returns", minutes=10**6)
        landing = cast.state.table.progress_clocks[0].id
        [slip] = cast.do("tick_clock", clock=landing)
    yield cast.do("add_clock", name="The tide", segments=12, unit="hours")
    yield cast.do("add_reminder", text="Market day", minutes=10**5, secret=False)
    yield cast.do("wait", minutes=120)
    if harsh:
        yield undo.undo(gm, slip)
    yield cast.do("wait", minutes=300)
    yield undo.undo(gm, None)
    yield cast.do("wait", minutes=240)
    if harsh:
        yield cast.do("edit_clock", clock=landing, name="The zeppelin leaves", filled=0)
    yield cast.do("add_clock", name="Zeppelins" if harsh else "Doors", secret=True)
    last = cast.state.table.progress_clocks[-1].id
    yield cast.do("edit_clock", clock=last, name="Unrest", secret=False)
    yield cast.do("end_session", title="One", recap="It began.")


def planned_dates(cast, harsh):
    """What the GM makes of a no is theirs, and so is another member's calendar link."""
    gm, bob, start = cast.viewer(), cast.viewer(cast.bob), NOW.replace(day=19)
    cast.campaign.memberships.filter(user=cast.ann).update(calendar_token="anns")
    yield dates.arrange(gm, next_session_at=start, weeks=1)
    yield dates.answer(bob, start, "no")
    if harsh:
        yield dates.settle(gm, bob.membership.id)
        yield dates.renew_feed(bob)
        yield planning.add(gm, "The zeppelin", [Command("rest", str(cast.akra.id))])


def changed_rules(cast, harsh):
    """What a change of rules does to a hidden NPC is the GM's to know."""
    issues, plain = cast.state.ruleset.tables[-1], Rules(game="bright-future")
    added = plain.house.with_rows(issues, {"own_dread": {"name": "Dread"}})
    rules.change(cast.viewer(), plain.but(house=added))
    spy = cast.add(Newcomer(name="The spy", npc=True, hidden=True))
    if harsh:
        cast.do("add_disorder", spy, kind="own_dread")
    rules.change(cast.viewer(), plain.but(house=plain.house.with_note("threats", "Be kind.")))
    yield


def drafted_game(cast, harsh):
    name = "A zeppelin" if harsh else "A door"
    game_drafts.begin(cast.gm, content_of(GameFile(name=name)), campaign=cast.campaign)
    yield


def concealed_stakes(cast, harsh):
    """Scores are open, and Akra has yet to roll what the GM asked."""
    gm, akra = Browserless(cast.gm), cast.akra
    threat, check = (cast.url("character_action", akra, key) for key in ("threat", "check"))
    entry, words_ = ("comprehension", "A zeppelin.") if harsh else ("corpse", "")
    yield cast.do("threat", akra, ask=True, entry="corpse", audience="gm", description=words_)
    yield cast.do("threat", akra, [20], by=cast.ann)
    yield submit(gm, threat, how="ask", entry=entry, description="A door.", conceal="on")
    yield submit(gm, check, how="ask", ability="wis", dc=25 if harsh else 5, conceal="on")
    yield cast.do("threat", akra, ask=True, entry=entry, audience="gm", description=words_)


def whispers(cast, harsh):
    """Ann is named where she cannot read it, or no longer can."""
    gm = cast.viewer()
    yield words.write(gm, words.Writing("@Ann, come in."))
    [entry] = words.write(
        cast.viewer(cast.bob),
        words.Writing("@Ann, a zeppelin!" if harsh else "Ann, a door.", character=cast.bram),
    )
    yield words.make_private(cast.viewer(cast.bob), entry)
    if harsh:
        yield words.write(gm, words.Writing("@Ann must not know.", audience="gm"))


def letters_home(cast, harsh):
    """Another player's letters, and Ann's own before their day."""
    gm, bob = cast.viewer(), cast.viewer(cast.bob)
    yield cast.do("add_bond", cast.bram, name="Tam", strength=2)
    yield letters.send(gm, letters.Letter(cast.akra.bonds.get(), "A note", "Call me."))
    if harsh:
        [letter] = letters.send(gm, letters.Letter(cast.bram.bonds.get(), "Zeppelin", "A zeppelin"))
        yield downtime.answer(bob, letter, "Which zeppelin?")
        for bond in (cast.akra.bonds.get(), cast.bram.bonds.get()):
            later = letters.Letter(bond, "A zeppelin", "It is overhead.")
            yield letters.send_later(gm, later, NOW.replace(day=20))


def triggers_and_pins(cast, harsh):
    """What sets off the disorder of Ann's own character, and which pages the GM keeps at hand."""
    gm, mara = cast.viewer(), cast.campaign.pages.get()
    yield cast.do("add_disorder", cast.akra, kind="addiction")
    if harsh:
        yield triggers.write(gm, cast.akra.disorders.get(), "a zeppelin, a door, [[Mara]]")
        yield triggers.note_that_it_came_up(gm, cast.akra.disorders.get())
        yield pins.pin(gm, mara)
    yield words.write(gm, words.Writing("[[Mara]] is at the door."))


def everything_fetched(play, options, harsh, game="bright-future"):
    """What Ann and the GM can fetch, and what Ann is answered, in a world that is rolled back."""
    with rolled_back():
        cast = Cast.assemble(game, options)
        ann, gm = Browserless(cast.ann), Browserless(cast.gm)
        discord, polls = Overheard(cast), []
        for _ in play(cast, harsh):
            polls.append(source(ann.get("/poll/")))
            discord.listen()
        in_discord = discord.in_words()
        mails = [news_in_words(user) for user in (cast.ann, cast.gm)]
        _publish(cast)
        fetched = [_fetch(cast, ann) | {"mail": mails[0]}, _fetch(cast, gm) | {"mail": mails[1]}]
        fetched[0]["Discord"] = in_discord
        fetched[0]["push"] = push_in_words(cast.ann)
        fetched[0] |= answers_to_submissions(cast)
        # A secret step may come between two polls, but must not change the answer.
        fetched[0]["polls"] = " ".join(dict.fromkeys(polls))
    return [anonymised(each) for each in fetched]


def _publish(cast):
    """With every player's yes, so that only the readers of a thing keep it out of the book."""
    for token, character in (("whole", None), ("arc", cast.akra)):
        link = book_links.publish(cast.viewer(), character)
        cast.campaign.book_links.filter(id=link.id).update(token=token)
        for player in (cast.ann, cast.bob):
            book_links.answer(cast.viewer(player), link.id, given=True)


def _fetch(cast, client):
    found = crawl(client, skip=("/accounts/",))
    assert len(found) > 30
    assert {status for status, _ in found.values()} == {200}
    fetched = {url: html for url, (_, html) in found.items()}
    assert {"/book/whole/", "/book/arc/", cast.url("previously", 1)} <= fetched.keys()
    fetched["feed"] = source(client.get("/calendar/anns.ics"))
    queries = ["q=zeppelin", "q=lose", "q=torture", "q=failure", "q=level", "q=scream", "key=on"]
    queries += [f"kind={kind}" for kind in ("play", "edit", "undo", "writing", "comment")]
    for url in [f"{cast.url('timeline')}?{query}" for query in queries] + [
        cast.url("chart", cast.akra)
    ]:
        fetched[url] = source(client.get(url))
    return fetched | (
        _odds_and_a_result(cast, client) if cast.state.ruleset.key == "bright-future" else {}
    )


def _odds_and_a_result(cast, client):
    fetched = {}
    for action, form in (
        ("recuperate", {"trauma": 3}),
        ("recuperate", {"trauma": 9}),
        ("check", inputs(ability="str", dc=10)),
        ("threat", {}),
    ):
        url = cast.url("character_action", cast.akra, action)
        fetched[f"odds of {action} {form}"] = source(odds(client, url, inputs(**form)))
    url = cast.url("character_action", cast.akra, "recuperate")
    fetched["result"] = source(quick(client, url, '{"unnatural": 3}', IN_DIALOG))
    return fetched


def anonymised(fetched):
    """Random ids become numbers, in the order in which they turn up."""
    numbers = {}

    def clean(content):
        content = content.replace("\r\n ", "")  # A calendar folds its lines, even within an id.
        content = _ID.sub(lambda id: f"id{numbers.setdefault(id[0], len(numbers))}", content)
        return TOKEN.sub(r"\1", content)

    return {clean(url): clean(content) for url, content in fetched.items()}


@pytest.mark.parametrize(
    ("play", "options"),
    [
        (hidden_stability, {"hidden": True}),
        (gm_only, {}),
        (concealed_stakes, {}),
        (investigation, {}),
        (secret_clocks, {}),
        (planned_dates, {}),
        (changed_rules, {}),
        (drafted_game, {}),
        (whispers, {}),
        (letters_home, {}),
        (triggers_and_pins, {}),
    ],
)
@pytest.mark.exhaustive
def test_a_player_cannot_tell_two_campaigns_apart_by_their_secrets(db, monkeypatch, play, options):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    (ann, gm), (other_ann, other_gm) = (everything_fetched(play, options, h) for h in (True, False))
    assert list(ann) == list(other_ann)
    for url, content in ann.items():
        assert content == other_ann[url], url
    assert gm != other_gm
    assert ann["mail"] or play not in (hidden_stability, gm_only, concealed_stakes, whispers)


@pytest.mark.exhaustive
def test_the_pair_is_told_apart_once_scores_are_open(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    [ann, _], [other_ann, _] = (everything_fetched(hidden_stability, {}, h) for h in (True, False))
    assert ann["/campaigns/id0/timeline/"] != other_ann["/campaigns/id0/timeline/"]
    assert ann["Discord"] != other_ann["Discord"]
