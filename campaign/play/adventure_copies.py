"""Copying an adventure to another of the GM's campaigns, where none of it has been played."""

from collections.abc import Sequence
from copy import copy
from uuid import UUID, uuid4

from django.db.models import Q, QuerySet, Sum

from campaign.models import Adventure, Campaign, Link, Page, PagePicture, PlannedScene
from campaign.play import adventures, page_pictures, pages
from campaign.store import allowances
from campaign.store.loading import load
from campaign.visible import pages as visible
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.state import Audience, State


def pages_of(gm: Viewer, adventure: Adventure) -> QuerySet[Page]:
    """Its handouts and the pages that it links to, but none that a player keeps private."""
    scenes, clues = adventure.scenes, adventure.clues
    texts = Q(source=adventure.id) | Q(source__in=scenes.values("id"))
    links = Link.objects.filter(texts | Q(source__in=clues.values("id")))
    used = Q(id__in=links.values("page")) | Q(id__in=scenes.values("handout"))
    not_private = Q(keeper=None) | Q(audience=Page.Audience.EVERYONE)
    return visible.by_name(visible.pages(gm).filter(used, not_private))


def copy_to(gm: Viewer, adventure: Adventure, there: Viewer, *, key: str = "") -> Adventure:
    """`there` is the same person in the other campaign. The pages arrive hidden."""
    gm.require_gm()
    pictures = PagePicture.objects.filter(page__in=pages_of(gm, adventure).values("id"))
    size = pictures.aggregate(size=Sum("picture__size", default=0))["size"]
    allowances.check_room(there.campaign.creator, size)
    with adventures.preparing(there) as campaign:
        id = adventures.id_for(there, key)
        if earlier := campaign.adventures.filter(id=id).first():
            return earlier
        copied = _copy_pages(there, campaign, list(pages_of(gm, adventure)))
        twin = adventures.add(campaign, adventure.title, adventure.notes, id=id)
        link_index.carry_across(adventure, twin, copied)
        clues = {}
        first = adventures.next_place(campaign.clues.all())
        for order, clue in enumerate(adventure.clues.all(), first):
            clues[clue] = twin.clues.create(campaign=campaign, order=order, text=clue.text)
            link_index.carry_across(clue, clues[clue], copied)
        state, first = load(campaign).state, adventures.next_place(campaign.planned_scenes.all())
        for order, scene in enumerate(adventure.scenes.prefetch_related("clues"), first):
            made = _unplayed_copy(scene, twin, order)
            made.handout_id = copied.get(scene.handout_id) if scene.handout_id else None
            _recast(made, state, is_same_game=campaign.ruleset == gm.campaign.ruleset)
            made.save(force_insert=True)
            made.clues.set(clues[each] for each in scene.clues.all())
            link_index.carry_across(scene, made, copied)
        return twin


def lost_actions(adventure: Adventure, twin: Adventure) -> int:
    return adventure.scenes.exclude(action="").count() - twin.scenes.exclude(action="").count()


def _unplayed_copy(scene: PlannedScene, adventure: Adventure, order: int) -> PlannedScene:
    made = PlannedScene.objects.get(id=scene.id)
    made.id, made.order = uuid4(), order
    made.campaign, made.adventure = adventure.campaign, adventure
    made.fired, made.later, made.playing_in = False, False, None
    return made


def _recast(scene: PlannedScene, state: State, *, is_same_game: bool) -> None:
    """Its action is for the whole of the new party. One that cannot be played there is dropped."""
    inputs = _in_common([target["inputs"] for target in scene.targets])
    party = (id for id, each in state.characters.items() if not (each.npc or each.left))
    scene.targets = [{"character": id, "inputs": inputs} for id in party]
    if not (is_same_game and scene.commands(state)) or scene.refusal(state):
        scene.action, scene.targets, scene.audience = "", [], Audience.EVERYONE


def _in_common(inputs: Sequence[dict[str, object]]) -> dict[str, object]:
    first = inputs[0] if inputs else {}
    return {key: value for key, value in first.items() if all(e.get(key) == value for e in inputs)}


def _copy_pages(there: Viewer, campaign: Campaign, originals: Sequence[Page]) -> dict[UUID, UUID]:
    """The id of each page's copy, by its own."""
    found = {page: _already_there(there, page) for page in originals}
    made = {page: _copy_page(there, campaign, page) for page in originals if not found[page]}
    ids = {page.id: (found[page] or made[page]).id for page in originals}
    for page, twin in made.items():
        link_index.carry_across(page, twin, ids)
    return ids


def _already_there(there: Viewer, page: Page) -> Page | None:
    """A page with the same words, style and pictures is used as it is."""
    fields = ("name", "other_names", "text", "gm_text", "style")
    values = {name: getattr(page, name) for name in fields}
    alike = visible.named(there, page.name).filter(keeper=None, **values)
    return next((other for other in alike if _pictures_of(other) == _pictures_of(page)), None)


def _copy_page(there: Viewer, campaign: Campaign, page: Page) -> Page:
    made = copy(page)
    made.id, made._state.adding, made.campaign = uuid4(), True, campaign
    made.audience, made.readers_before_a_scene = Page.Audience.GM, None
    made.keeper = made.keeper_character = made.picture = None
    made.fate, made.fate_session, made.pinned = "", 0, False
    made.other_writers = []
    pages.save(campaign, there, [made])
    page_pictures.copy_all(page, made)
    return made


def _pictures_of(page: Page) -> list[tuple[object, ...]]:
    return list(page.pictures.values_list("caption", "gm_only", "picture__size"))
