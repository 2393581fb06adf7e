"""Chart points and search text. Both follow from the events alone, so `reindex` rebuilds them."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db.models import Model

from campaign import games
from campaign.games.sentences import sentences, tellings
from campaign.games.wordings import worded
from campaign.models import Campaign, ChartPoint, Event, SearchText, bulk
from campaign.models.deletions import being_erased
from campaign.serving import long_work
from campaign.store import periods, scene_links, search_blocks, strike_marks, tones
from campaign.text.searching import fold
from campaign.text.wiki_links import as_labels
from campaign.world import indexes as world_indexes
from campaign.world import link_index
from mechanics.facts import Mark
from mechanics.game import Game
from mechanics.prose import Narrator

_BATCH = 100
_VOICES = ("they", "she")
"""Verbs are found in both forms, so that a change of pronouns needs no new index."""


def rows_for(campaign: Campaign, events: Sequence[Event]) -> dict[type[Model], list[Any]]:
    return {
        ChartPoint: [point for event in events for point in _points(event)],
        SearchText: [search_text(games.rules_telling(campaign, each), each) for each in events],
    }


def add(campaign: Campaign, events: Sequence[Event]) -> None:
    for model, rows in rows_for(campaign, events).items():
        bulk.Insert(model, rows).run()
    search_blocks.refresh(campaign.id, (event.seq for event in events))
    link_index.record_new(campaign, events)


def rebuild(campaign: Campaign) -> None:
    """A batch at a time under the campaign's lock, so that people can play meanwhile."""
    standing = Campaign.objects.filter(~being_erased(), id=campaign.id)
    for after in range(0, campaign.last_seq, _BATCH):
        with long_work.batch():
            if standing.select_for_update().exists():
                batch = campaign.events.filter(seq__gt=after, seq__lte=after + _BATCH)
                events = list(batch.order_by("seq"))
                scene_links.link(campaign, events)
                Event.objects.bulk_update([e for e in events if e.led_from_id], ["led_from"])
                Event.objects.bulk_update(tones.choose(campaign, events), ["tones"])
                refresh(campaign, events)
    with long_work.batch():
        if standing.select_for_update().exists():
            complete(campaign)
    world_indexes.rebuild(campaign)


def complete(campaign: Campaign) -> None:
    """Add what strikes, undos and fates leave on other rows, which stored history may lack."""
    taken = strike_marks.taken_by(campaign, strike_marks.standing(campaign).select_related("about"))
    mark_struck([event for event in taken if not event.struck], struck=True)
    periods.resume_all(campaign)
    link_index.record(campaign, list(campaign.events.filter(action=Event.MARK_FATE)))


def mark_struck(events: Collection[Event], *, struck: bool) -> None:
    for event in events:
        event.struck, event.flagged = struck, False
    Event.objects.filter(id__in=[event.id for event in events]).update(struck=struck, flagged=False)
    refresh_points(events)


def refresh(campaign: Campaign, events: Sequence[Event]) -> None:
    """Rebuild the indexes for events whose words, audience or marks have changed."""
    for model in (ChartPoint, SearchText):
        model.objects.filter(event__in=[event.id for event in events]).delete()
    add(campaign, events)
    link_index.record(campaign, [event for event in events if "[[" not in event.text])


def refresh_points(events: Collection[Event]) -> None:
    """Rebuild the chart points of events that are undone, reinstated or struck."""
    ChartPoint.objects.filter(event__in=[event.id for event in events]).delete()
    bulk.Insert(ChartPoint, (point for event in events for point in _points(event))).run()


def _points(event: Event) -> Iterator[ChartPoint]:
    if event.undone or event.kind == Event.Kind.UNDO:
        return
    common = {
        "campaign_id": event.campaign_id,
        "event_id": event.id,
        "seq": event.seq,
        "session": event.session,
        "audience": event.audience,
    }
    if event.scores and event.character_id:
        # The scores stood until they were corrected, but a snap that was struck never happened.
        mark = "" if event.struck else event.mark
        yield ChartPoint(**common, character_id=event.character_id, mark=mark, scores=event.scores)
    for change in event.changes:
        if change["kind"] == "bond":
            strength = (change["after"] or {}).get("strength")
            yield ChartPoint(
                **common,
                character_id=change["character"],
                bond_id=change["id"],
                scores=[] if strength is None else [["Strength", strength]],
            )


def search_text(rules: Game, event: Event) -> SearchText:
    shown = [
        event.title,
        as_labels(event.text),
        event.author_name,
    ]
    if event.kind == Event.Kind.WRITING:
        shown.append(event.character_name)
    if event.mark == Mark.BREAK:
        shown.append("Something breaks")
    for_everyone = [fold(each) for each in shown if each]

    def words(veiled: bool) -> str:
        told = dict.fromkeys(
            sentence
            for voice in _VOICES
            for sentence in sentences(
                rules, event.facts, event.character_name, veiled=veiled, pronouns=voice
            )
        )
        # Scenes tell it in other words, by which a reader will look for it.
        told |= dict.fromkeys(
            Narrator(event.character_name, voice).say(each.text(numbers=False), each.data)
            for fact in worded(rules, event, event.facts, veiled=veiled)
            for each in (fact.sentence, fact.heading)
            if each and each.tone
            for voice in _VOICES
        )
        headings = [
            telling.heading.format_map(data)
            for telling, data in tellings(rules, event.facts)
            if telling.heading and (telling.open or not veiled)
        ]
        rolls = event.rolls_for(veiled=veiled)
        labels = [roll["label"] for roll in rolls]
        outcomes = [roll["outcome"] for roll in rolls if roll["open"] or not veiled]
        lines = [*map(fold, told)]
        for line in (*map(fold, (*headings, *outcomes, *labels)), *for_everyone):
            # A search reads all of this, and a heading or a label is often in a sentence already.
            if not any(line in earlier for earlier in lines):
                lines.append(line)
        # A line each, so that no phrase is found across two of them.
        return "\n".join(lines)

    return SearchText(
        campaign_id=event.campaign_id,
        event_id=event.id,
        block=search_blocks.number_of(event.seq),
        seq=event.seq,
        text=words(veiled=False),
        veiled_text=words(veiled=True) if rules.secrecy else "",
    )
