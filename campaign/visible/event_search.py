"""Finding events by their words. Only what the viewer may read has any part in the answer."""

from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from campaign.models import Event, SearchBlock
from campaign.store import search_blocks
from campaign.text.searching import fold
from campaign.visible import vision_search
from campaign.visible.viewer import Viewer
from campaign.visible.vision_search import VisionTexts

_NAMING = ("create", "edit_profile")


def with_terms(
    viewer: Viewer, events: QuerySet[Event], terms: Sequence[str], character: UUID | None
) -> QuerySet[Event]:
    """Those that have one of the terms, and whose scene has all the others. Newest first.

    Given a `character`, only their part of a scene counts.
    """
    names, visions = _names_of_the_renamed(viewer), vision_search.of_events(viewer)
    bearers = {
        term: [id for id, own in names.items() if any(term in name for name in own)]
        for term in terms
    }
    # The longest is likely the rarest, and a name's events are in any block.
    first, *others = sorted(bearers, key=lambda term: (bool(bearers[term]), -len(term)))
    has = _has(viewer, visions, first, bearers[first])
    found = events.filter(has, search__campaign=viewer.campaign.id)
    if not bearers[first]:
        found = found.filter(search__block__in=_blocks(viewer, visions, first))
    company = _in_its_scene(viewer)
    if character:
        company = company.filter(character=character)
    for term in others:
        if not bearers[term]:
            found = found.filter(Exists(_blocks(viewer, visions, term)))
        has = _has(viewer, visions, term, bearers[term])
        found = found.filter(has | Exists(company.filter(has)))
    return found.order_by("-search__block", "-search__seq")


def _names_of_the_renamed(viewer: Viewer) -> dict[UUID, set[str]]:
    """Every name by which this viewer has known each character who has had several."""
    names = defaultdict(set)
    for id, name in viewer.characters().values_list("id", "name"):
        names[id].add(fold(name))
    namings = viewer.events().filter(action__in=_NAMING, undone=False)
    for id, name in namings.values_list("character", "character_name"):
        if id in names:
            names[id].add(fold(name))
    return {id: own for id, own in names.items() if len(own) > 1}


def _has(viewer: Viewer, visions: VisionTexts[Event], term: str, bearers: Sequence[UUID]) -> Q:
    column = "search__veiled_text__contains" if viewer.veiled else "search__text__contains"
    written = visions.corrected(Q(**{column: term}), term)
    if not bearers:
        return written
    return written | (Q(character__in=bearers) & ~Q(kind=Event.Kind.COMMENT))


def _blocks(viewer: Viewer, visions: VisionTexts[Event], term: str) -> QuerySet[SearchBlock, int]:
    also = [event.seq for event in visions.having(term)]
    return search_blocks.having(viewer.campaign.id, term.split(), or_holding=also)


def _in_its_scene(viewer: Viewer) -> QuerySet[Event]:
    """A subquery of the readable events that `scenes.grouped` would tell with the outer one."""
    # Given the campaign, or asked for no `led_from`, SQLite would walk the whole history for each.
    readable = Event.objects.filter(viewer.audiences.of_events()).alias(
        scene=Coalesce("led_from", "submission")
    )
    scene, opens = Coalesce(OuterRef("led_from"), OuterRef("submission")), Q(scene=F("submission"))
    # That two answers have one cause is a secret if the cause is.
    cause_is_known = Exists(readable.filter(opens, submission=OuterRef("led_from")))
    return readable.filter(
        Q(submission=scene) | Q(led_from=scene),
        Q(submission=OuterRef("submission")) | opens | cause_is_known,
        scene=scene,
    )
