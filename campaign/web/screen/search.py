"""The GM's one search: characters, pages, scenes, notes, the rules and events."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.text import Truncator

from campaign.models import Clue
from campaign.text import searching
from campaign.text.markdown import without_marks
from campaign.text.wiki_links import as_labels
from campaign.visible import timeline
from campaign.visible.events import for_reading, see
from campaign.visible.known import KnownState
from campaign.visible.page_search import first_found
from campaign.visible.planned_scenes import adventures, planned_scenes, scratch_pad_of
from campaign.visible.search import characters_matching
from campaign.visible.triggers import disorders
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.rulebook import rulebook
from campaign.web.shared.http.responses import page_of

LONGEST_SEARCH = 200
_IN_A_GROUP = 6
_EXCERPT_LIMIT = 160


class Hit(NamedTuple):
    name: str
    url: str
    text: str
    """All its words, until `_shortened` leaves an excerpt."""
    tag: str = ""
    in_dialog: bool = False


class Group(NamedTuple):
    label: str
    hits: list[Hit]
    more_url: str = ""
    """The page that lists every match, if there may be more than these."""
    left_out: int = 0


def search(known: KnownState, typed: str) -> list[Group]:
    """Groups with a name that matches come first, so that the likeliest is one key away."""
    if not (terms := searching.terms(typed)):
        return []
    gm = known.viewer
    groups = [
        _first_few("Characters", terms, _characters(gm, typed)),
        _with_more("Pages", terms, _pages(gm, typed), _search_of(gm, "world", typed)),
        _first_few("Scenes", terms, _matching(terms, _scenes(gm))),
        _first_few("Notes and clues", terms, _matching(terms, _notes(gm))),
        _first_few("Rules", terms, _matching(terms, _rules(known))),
        _with_more("Events", terms, _events(gm, typed), _search_of(gm, "timeline", typed)),
    ]
    found = [group for group in groups if group.hits]
    return sorted(found, key=lambda group: not searching.has_all(terms, group.hits[0].name))


def _characters(gm: Viewer, typed: str) -> list[Hit]:
    return [Hit(each.name, each.url, each.excerpt) for each in characters_matching(gm, typed)]


def _pages(gm: Viewer, typed: str) -> list[Hit]:
    found = first_found(gm, typed)
    return [Hit(page.name, page.url, excerpt, page.kind_label) for page, excerpt, _ in found]


def _scenes(gm: Viewer) -> Iterator[Hit]:
    rows = planned_scenes(gm).order_by("adventure__order", "order")
    for id, title, text, notes, played in rows.values_list("id", "title", "text", "notes", "fired"):
        url, words = page_of(gm, "read_scene", id), as_labels(f"{text}\n{notes}")
        yield Hit(title, url, words, "Played" if played else "", in_dialog=True)


def _notes(gm: Viewer) -> Iterator[Hit]:
    screen = page_of(gm, "screen")
    if pad := scratch_pad_of(gm):
        yield Hit("Scratch pad", "#scratch-pad", pad)
    for id, title, notes in adventures(gm).exclude(notes="").values_list("id", "title", "notes"):
        yield Hit(title, f"{screen}?adventure={id}", as_labels(notes), "Background")
    for row in disorders(gm).exclude(trigger="").select_related("character"):
        name = f"{gm.portrayal.name_of(row.character_id, row.character.name)}'s {row.name}"
        yield Hit(name, row.character.get_absolute_url(), as_labels(row.trigger), "Trigger")
    clues = Clue.objects.filter(adventure__in=adventures(gm))
    for adventure, text in clues.values_list("adventure", "text"):
        yield Hit("A clue", page_of(gm, "clues", adventure), as_labels(text), in_dialog=True)


def _rules(known: KnownState) -> Iterator[Hit]:
    screen = page_of(known.viewer, "screen")
    for section in rulebook(known).sections:
        yield Hit(section.title, f"{screen}?{urlencode({'rule': section.anchor})}", section.words)


def _events(gm: Viewer, typed: str) -> Iterator[Hit]:
    rows = timeline.matching(gm, timeline.Filters(search=typed)).filter(undone=False, struck=False)
    for event in (see(gm, row) for row in for_reading(rows)[:_IN_A_GROUP]):
        words = "\n".join([event.text, event.title, *event.sentences]).strip()
        yield Hit(event.period, event.url, words, event.character_name)


def _matching(terms: list[str], hits: Iterable[Hit]) -> list[Hit]:
    return [each for each in hits if searching.has_all(terms, f"{each.name} {each.text}")]


def _first_few(label: str, terms: list[str], hits: Iterable[Hit]) -> Group:
    ranked = sorted(hits, key=lambda hit: not searching.has_all(terms, hit.name))
    few = [_shortened(terms, each) for each in ranked[:_IN_A_GROUP]]
    return Group(label, few, left_out=len(ranked) - len(few))


def _with_more(label: str, terms: list[str], hits: Iterable[Hit], url: str) -> Group:
    group = _first_few(label, terms, hits)
    return group._replace(more_url=url) if len(group.hits) == _IN_A_GROUP else group


def _search_of(gm: Viewer, page: str, typed: str) -> str:
    return f"{page_of(gm, page)}?{urlencode({'q': typed})}"


def _shortened(terms: list[str], hit: Hit) -> Hit:
    sentence = searching.excerpt(terms, hit.text) or hit.text.strip().partition("\n")[0]
    plain = without_marks(sentence).strip()
    return hit._replace(text=Truncator(plain).chars(_EXCERPT_LIMIT))
