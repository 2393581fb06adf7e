from datetime import timedelta

from django.db.models import F, Value

from campaign.models import Event
from campaign.prepared import prepared
from campaign.visible import timeline
from tests.cast import Cast, narrate


def of_these(newest_first, *, campaign, characters, after):
    events = Event.objects.filter(campaign=campaign, character__in=characters)
    events = events.filter(seq__gt=after) if after else events
    return events.select_related("character").order_by("-seq" if newest_first else "seq")


def test_a_prepared_query_gives_what_the_plain_one_does_whatever_it_was_asked_before(cast):
    sizes = set()
    for each in (cast, Cast.assemble()):
        each.do("threat", [each.akra, each.bram], [20, 20], entry="corpse")
        for characters in ([each.akra.id], [each.bram.id], {each.akra.id, each.bram.id}, []):
            for after in (None, 5):
                sought = {"campaign": each.campaign_id, "characters": characters, "after": after}
                for newest_first in (True, False):
                    rows = prepared(of_these)(newest_first, **sought)
                    plain = of_these(newest_first, **sought)
                    assert [(e, e.facts, e.character) for e in rows] == [
                        (e, e.facts, e.character) for e in plain
                    ]
                    sizes.add(len(rows))
    assert sizes == {0, 1, 2, 4}


def test_a_prepared_query_can_look_for_a_time(cast):
    @prepared
    def happened(*, since):
        return Event.objects.filter(happened_at__gte=since).order_by("seq")

    [event] = cast.do("threat", cast.akra, [20], entry="corpse")
    assert happened(since=event.happened_at) == [event]
    assert happened(since=event.happened_at + timedelta(seconds=1)) == []


def test_the_plain_timeline_has_just_the_events_that_match_for_each_viewer(cast):
    for audience in ("everyone", "player", "gm"):
        cast.do("threat", cast.akra, [20], entry="corpse", audience=audience)
    counts = []
    for viewer in map(cast.viewer, (cast.gm, cast.ann, cast.bob)):
        scenes = timeline.scene_page(viewer, timeline.Filters()).scenes
        told = {event.id for scene in scenes for event in scene.events}
        assert told == {event.id for event in timeline.matching(viewer, timeline.Filters())}
        counts.append(len(told))
    assert counts == [8, 7, 6]


def test_a_prepared_query_takes_a_text_as_it_is_written(cast):
    @prepared
    def saying(*, words):
        events = Event.objects.filter(kind="writing").exclude(text__contains="%(no)s")
        return events.filter(text__contains=Value(words)).values_list("text", flat=True)

    texts = ["100% fog", "a_b", "back\\slash", "%(sought0)s", "it's", "axb", "1000 fog"]
    for each in texts:
        narrate(cast, each)
    assert [saying(words=each) for each in texts] == [[each] for each in texts]


def test_prepared_rows_are_the_objects_that_django_would_make(cast):
    def every():
        events = Event.objects.select_related("character").defer("changes")
        return events.annotate(player_id=F("character__player")).order_by("seq")

    def contents(row):
        return row and {name: value for name, value in vars(row).items() if name != "_state"}

    cast.do("threat", cast.akra, [5], entry="corpse")
    query = prepared(every)
    query()[0].title = "Changed by an earlier reader"
    pairs = list(zip(query(), every(), strict=True))
    assert {made.character is None for made, _ in pairs} == {True, False}
    for made, plain in pairs:
        assert contents(made) == contents(plain)
        assert contents(made.character) == contents(plain.character)
        assert (made._state.adding, made._state.db) == (False, "default")
        assert made.changes == plain.changes
