"""The GM's private plan: writing its scenes, and putting them in order."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from types import SimpleNamespace
from uuid import UUID, uuid4

from django.db.models import F
from django.utils.text import Truncator

from campaign.models import Adventure, Campaign, PlannedScene
from campaign.play import clues, keys, visions
from campaign.play.adventures import as_it_stands, next_place, on_the_screen, preparing
from campaign.play.edits import Opened, changes_to
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.actions import Command
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.state import Audience

MOST_SCENES = 200
"""The most scenes in one adventure, played or not."""

_COPY = " (copy)"
_COLUMNS = {"targets": ("action", "targets"), "handout": ("handout_id",)}
"""The columns of each of `parts` that is not one column of the same name."""


@dataclass(frozen=True)
class Words:
    """All of a scene that is outside the rules."""

    text: str = ""
    notes: str = ""
    handout_id: UUID | None = None
    public_title: str = ""


_NO_WORDS = Words()


def add(
    gm: Viewer,
    title: str,
    commands: Sequence[Command] = (),
    words: Words = _NO_WORDS,
    adventure: Adventure | None = None,
) -> None:
    """Add a scene to that adventure, or else to the one on the GM screen.

    Adding a scene that is already last in the plan is a double click, and does nothing.
    """
    values = {"title": title, **_action_of(commands), **asdict(words)}
    with preparing(gm) as campaign:
        into = as_it_stands(campaign, adventure) if adventure else on_the_screen(campaign)
        place = _next_place(campaign)
        if not into.scenes.filter(fired=False, later=False, order=place - 1, **values).exists():
            link_index.record(campaign, [new_scene(into, place, title, commands, words)])


def new_scene(
    adventure: Adventure, place: int, title: str, commands: Sequence[Command], words: Words
) -> PlannedScene:
    """It needs the lock, and its links are still to be recorded."""
    _require_room(adventure)
    values = {"title": title, **_action_of(commands), **asdict(words)}
    return adventure.scenes.create(campaign_id=adventure.campaign_id, order=place, **values)


def change(
    gm: Viewer,
    scene: PlannedScene,
    title: str,
    commands: Sequence[Command],
    words: Words,
    opened: Opened | None = None,
) -> None:
    """`opened` is of the scene's `parts`. With no commands, its action stays as it is."""
    wanted = PlannedScene(title=title, **_action_of(commands), **asdict(words))
    sent = parts(wanted)
    if not commands:
        del sent["audience"], sent["targets"]
    with preparing(gm) as campaign:
        present = scene_as_it_stands(campaign, scene)
        for part in changes_to(SimpleNamespace(**parts(present)), sent, opened):
            for column in _COLUMNS.get(part, [part]):
                setattr(present, column, getattr(wanted, column))
        present.save()
        link_index.record(campaign, [present])


def parts(scene: PlannedScene) -> dict[str, str]:
    """Those that two people can change apart. PostgreSQL does not keep the order of JSON's keys."""
    return {
        "title": scene.title,
        "text": scene.text,
        "notes": scene.notes,
        "public_title": scene.public_title,
        "handout": str(scene.handout_id or ""),
        "audience": scene.audience,
        "targets": json.dumps([scene.action, scene.targets], sort_keys=True),
    }


def keep_only_words(gm: Viewer, scene: PlannedScene) -> None:
    with preparing(gm) as campaign:
        campaign.planned_scenes.filter(id=scene_as_it_stands(campaign, scene).id).update(
            **_action_of(())
        )


def move(gm: Viewer, scene: PlannedScene, step: int, *, key: str = "") -> None:
    """Change places with the scene that is `step` further on, if there is one."""
    with preparing(gm) as campaign:
        # The scene's other buttons send the same key.
        if not keys.use(gm, key and f"move {step} {key}"):
            return
        scene = scene_as_it_stands(campaign, scene)
        listed = list(scene.adventure.scenes.filter(fired=scene.fired, later=scene.later))
        if 0 <= (place := listed.index(scene) + step) < len(listed):
            other = listed[place]
            scene.order, other.order = other.order, scene.order
            PlannedScene.objects.bulk_update([scene, other], ["order"])


def copy(gm: Viewer, scene: PlannedScene, *, key: str = "") -> None:
    """The copy comes straight after it."""
    with preparing(gm) as campaign:
        if not keys.use(gm, key and f"copy {key}"):
            return
        twin = scene_as_it_stands(campaign, scene)
        _require_room(twin.adventure)
        campaign.planned_scenes.filter(order__gt=twin.order).update(order=F("order") + 1)
        twin.id, twin.order = uuid4(), twin.order + 1
        twin.fired, twin.playing_in = False, None
        twin.title = Truncator(twin.title).chars(NAME_LIMIT - len(_COPY)) + _COPY
        twin.save(force_insert=True)
        twin.clues.set(scene.clues.all())
        link_index.carry_over(scene, twin)
        visions.copy_drafts(scene, twin)


def shelve(gm: Viewer, scene: PlannedScene, *, later: bool) -> None:
    """Leave it for a later game session, or bring it back. It goes to the end of that list."""
    with preparing(gm) as campaign:
        scene = scene_as_it_stands(campaign, scene)
        if scene.later != later and not scene.fired:
            scene.later, scene.order = later, _next_place(campaign)
            scene.save(update_fields=["later", "order"])


def transfer(gm: Viewer, scene: PlannedScene, adventure: Adventure) -> None:
    """Move a scene to the end of another adventure. A clue that others have too is copied."""
    with preparing(gm) as campaign:
        scene, adventure = scene_as_it_stands(campaign, scene), as_it_stands(campaign, adventure)
        if scene.adventure == adventure:
            return
        _require_room(adventure)
        scene.adventure, scene.order = adventure, _next_place(campaign)
        scene.save(update_fields=["adventure", "order"])
        for clue in scene.clues.all():
            if clue.scenes.count() == 1:
                clue.adventure = adventure
                clue.save(update_fields=["adventure"])
            else:
                scene.clues.remove(clue)
                clues.add(campaign, adventure, clue.text, [scene.id], original=clue)


def remove(gm: Viewer, scene: PlannedScene) -> None:
    with preparing(gm):
        link_index.forget_text(scene)
        scene.delete()


def scene_as_it_stands(campaign: Campaign, scene: PlannedScene) -> PlannedScene:
    if present := campaign.planned_scenes.filter(id=scene.id).first():
        return present
    raise Refused("That scene is no longer in the plan.")


def _next_place(campaign: Campaign) -> int:
    return next_place(campaign.planned_scenes.all())


def _require_room(adventure: Adventure) -> None:
    if adventure.scenes.count() >= MOST_SCENES:
        raise Refused(f"An adventure can hold {MOST_SCENES} scenes at most. Begin another.")


def _action_of(commands: Sequence[Command]) -> dict[str, object]:
    return {
        "action": commands[0].action if commands else "",
        "audience": commands[0].audience if commands else Audience.EVERYONE,
        "targets": [{"character": each.character, "inputs": each.inputs} for each in commands],
    }
