"""The GM's private plan: writing its scenes, and putting them in order."""

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from types import SimpleNamespace
from uuid import UUID, uuid4

from django.db.models import F, Max
from django.utils.text import Truncator

from campaign.models import Campaign, PlannedScene
from campaign.models.adventures import FIRST_ADVENTURE
from campaign.play import keys, stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import locked
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.actions import Command
from mechanics.analysis.forecast import MOST_SCENES
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.state import Audience

MOST_FOR_LATER = 100

_COPY = " (copy)"
_COLUMNS = {"targets": ("action", "targets"), "handout": ("handout_id",)}
"""Of each of `parts` that is not one column of the same name."""


@dataclass(frozen=True)
class Words:
    """All of a scene that is outside the rules."""

    text: str = ""
    notes: str = ""
    handout_id: UUID | None = None


_NO_WORDS = Words()


def add(gm: Viewer, title: str, commands: Sequence[Command] = (), words: Words = _NO_WORDS) -> None:
    """Adding a scene that is already last in the plan is a double click, and does nothing."""
    values = {"title": title, **_action_of(commands), **asdict(words)}
    with _planning(gm) as campaign:
        last = _last_place(campaign)
        if campaign.planned_scenes.filter(fired=False, later=False, order=last, **values).exists():
            return
        _require_room(campaign, later=False)
        adventure = campaign.adventures.first() or campaign.adventures.create(
            order=1, title=FIRST_ADVENTURE
        )
        scene = adventure.scenes.create(campaign=campaign, order=last + 1, **values)
        link_index.record(campaign, [scene])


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
    with _planning(gm) as campaign:
        present = _unplayed(campaign, scene)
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
        "handout": str(scene.handout_id or ""),
        "audience": scene.audience,
        "targets": json.dumps([scene.action, scene.targets], sort_keys=True),
    }


def keep_only_words(gm: Viewer, scene: PlannedScene) -> None:
    with _planning(gm) as campaign:
        campaign.planned_scenes.filter(id=_unplayed(campaign, scene).id).update(**_action_of(()))


def move(gm: Viewer, scene: PlannedScene, step: int, *, key: str = "") -> None:
    """Change places with the scene that is `step` further on, if there is one."""
    with _planning(gm) as campaign:
        # The scene's other buttons send the same key.
        if not keys.use(gm, key and f"move {step} {key}"):
            return
        scene = _unplayed(campaign, scene)
        listed = list(campaign.planned_scenes.filter(fired=False, later=scene.later))
        if 0 <= (place := listed.index(scene) + step) < len(listed):
            other = listed[place]
            scene.order, other.order = other.order, scene.order
            PlannedScene.objects.bulk_update([scene, other], ["order"])


def copy(gm: Viewer, scene: PlannedScene, *, key: str = "") -> None:
    """The copy comes straight after it."""
    with _planning(gm) as campaign:
        if not keys.use(gm, key and f"copy {key}"):
            return
        twin = _unplayed(campaign, scene)
        _require_room(campaign, later=twin.later)
        campaign.planned_scenes.filter(order__gt=twin.order).update(order=F("order") + 1)
        twin.id, twin.order = uuid4(), twin.order + 1
        twin.title = Truncator(twin.title).chars(NAME_LIMIT - len(_COPY)) + _COPY
        twin.save(force_insert=True)
        link_index.carry_over(scene, twin)


def shelve(gm: Viewer, scene: PlannedScene, *, later: bool) -> None:
    """Leave it for a later game session, or bring it back. It goes to the end of that list."""
    with _planning(gm) as campaign:
        scene = _unplayed(campaign, scene)
        if scene.later != later:
            _require_room(campaign, later=later)
            scene.later, scene.order = later, _last_place(campaign) + 1
            scene.save(update_fields=["later", "order"])


def remove(gm: Viewer, scene: PlannedScene) -> None:
    with _planning(gm):
        link_index.forget_text(scene)
        scene.delete()


def _unplayed(campaign: Campaign, scene: PlannedScene) -> PlannedScene:
    if present := campaign.planned_scenes.filter(id=scene.id, fired=False).first():
        return present
    raise Refused("That scene has been played already.")


def _last_place(campaign: Campaign) -> int:
    return campaign.planned_scenes.aggregate(last=Max("order"))["last"] or 0


def _require_room(campaign: Campaign, *, later: bool) -> None:
    count = campaign.planned_scenes.filter(fired=False, later=later).count()
    if later and count >= MOST_FOR_LATER:
        raise Refused(f"You can leave {MOST_FOR_LATER} scenes for later at most.")
    if not later and count >= MOST_SCENES:
        raise Refused(f"A plan can hold {MOST_SCENES} scenes at most. Leave some for later.")


def _action_of(commands: Sequence[Command]) -> dict[str, object]:
    return {
        "action": commands[0].action if commands else "",
        "audience": commands[0].audience if commands else Audience.EVERYONE,
        "targets": [{"character": each.character, "inputs": each.inputs} for each in commands],
    }


def _planning(gm: Viewer) -> AbstractContextManager[Campaign]:
    gm.require_gm()
    return locked(gm, stamps.gms)
