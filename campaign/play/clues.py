"""Writing an adventure's clues, and handing them out."""

from collections.abc import Collection, Mapping
from types import SimpleNamespace
from typing import Any

from campaign.models import Adventure, Campaign, Character, Clue, Event, PlannedScene
from campaign.play import adventures
from campaign.play.adventures import preparing
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import Ledger, once
from campaign.visible.clues import tellings
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.errors import Refused
from mechanics.state import Audience

MOST_CLUES = 200
"""The most clues in one adventure."""


def write(gm: Viewer, adventure: Adventure, text: str, scene_ids: Collection[Any] = ()) -> Clue:
    with preparing(gm) as campaign:
        return add(campaign, adventures.as_it_stands(campaign, adventure), text, scene_ids)


def add(
    campaign: Campaign,
    adventure: Adventure,
    text: str,
    scene_ids: Collection[Any],
    original: Clue | None = None,
) -> Clue:
    """The same words again are the same clue, which then lies in more scenes. It needs the lock."""
    if (clue := adventure.clues.filter(text=text).first()) is None:
        if adventure.clues.count() >= MOST_CLUES:
            raise Refused(f"An adventure can have {MOST_CLUES} clues at most.")
        order = adventures.next_place(campaign.clues.all())
        clue = adventure.clues.create(campaign=campaign, order=order, text=text)
        if original:
            link_index.carry_over(original, clue)
        link_index.record(campaign, [clue])
    clue.scenes.add(*adventure.scenes.filter(id__in=scene_ids))
    return clue


def parts(clue: Clue) -> dict[str, Any]:
    """Those that two people can change apart."""
    return {"text": clue.text, "scenes": sorted(str(scene.id) for scene in clue.scenes.all())}


def change(gm: Viewer, clue: Clue, values: Mapping[str, Any], opened: Opened | None = None) -> None:
    """`values` are among its `parts`. Whoever has been told the clue keeps the old words."""
    with preparing(gm) as campaign:
        clue = _as_it_stands(campaign, clue)
        mine = changes_to(SimpleNamespace(**parts(clue)), values, opened)
        clue.text = mine.get("text", clue.text)
        clue.save()
        if "scenes" in mine:
            clue.scenes.set(clue.adventure.scenes.filter(id__in=mine["scenes"]))
        link_index.record(campaign, [clue])


def remove(gm: Viewer, clue: Clue) -> None:
    with preparing(gm):
        link_index.forget_text(clue)
        clue.delete()


def hand_out(
    gm: Viewer, clue: Clue, character: Character | None = None, scene: PlannedScene | None = None
) -> list[Event]:
    """Tell a clue to that character's player, or else to everyone who does not know it yet."""

    def tell(ledger: Ledger) -> None:
        present = _as_it_stands(ledger.campaign, clue)
        told = tellings(gm).filter(clue=clue).values_list("audience", "character")
        if any(to == Audience.EVERYONE or (character and character.id == id) for to, id in told):
            return
        event = ledger.add(
            kind=Event.Kind.PLAY,
            action=Event.LEARN_CLUE,
            title="A clue",
            text=present.text,
            clue=present,
            character_id=character and character.id,
            audience=Audience.PLAYER if character else Audience.EVERYONE,
            follows=scene and _opening_of(scene),
        )
        link_index.carry_over(present, event)

    gm.require_gm()
    return once(gm, "", clue.id, tell)


def _opening_of(scene: PlannedScene) -> Event | None:
    """What everyone read when it was last played."""
    openings = Event.objects.filter(
        submission__planned_scene=scene,
        action=Event.SET_SCENE,
        audience=Audience.EVERYONE,
        undone=False,
    )
    return openings.order_by("seq").last()


def _as_it_stands(campaign: Campaign, clue: Clue) -> Clue:
    if present := campaign.clues.filter(id=clue.id).first():
        return present
    raise Refused("That clue has been removed.")
