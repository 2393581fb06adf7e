"""Playing a planned scene, and putting it back when that is undone."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.models import Event, Membership, PlannedScene, Submission
from campaign.play import actions, adventures, planning, showing, visions
from campaign.play.ledger import Ledger, once
from campaign.text.wiki_links import link_to
from campaign.visible.viewer import Viewer
from campaign.world import link_index
from mechanics.errors import Refused
from mechanics.state import Audience


def fire(
    gm: Viewer, scene: PlannedScene, *, ask: bool, again: bool = False, key: str = ""
) -> list[Event]:
    """Post its words, and play its action for those of its characters who are at the table.

    A page that still shows it as unplayed does not ask for it `again`, and so is refused.
    """

    def write(ledger: Ledger) -> None:
        scenes = ledger.campaign.planned_scenes
        present = planning.scene_as_it_stands(ledger.campaign, scene)
        if present.fired and not again:
            raise Refused("That scene has been played already.")
        commands = [replace(each, ask=ask) for each in present.commands(ledger.state)]
        if present.action and not commands:
            raise Refused(present.why_nobody(ledger.state))
        scenes.exclude(playing_in=None).update(playing_in=None)
        session = ledger.state.table.session
        scenes.filter(id=scene.id).update(fired=True, later=False, playing_in=session)
        adventures.put_first(present.adventure)
        ledger.submissions[-1].planned_scene = present
        _set_the_scene(ledger, present)
        actions.run(ledger, commands)

    gm.require_gm()
    return once(gm, key, scene.id, write)


def follow_undo(events: Sequence[Event]) -> None:
    """A scene whose every play is wholly undone is unplayed, until the undo is taken back."""
    touched = Submission.objects.filter(id__in={event.submission_id for event in events})
    for submission in touched.exclude(planned_scene=None):
        scene = PlannedScene.objects.filter(submissions=submission)
        standing = Event.objects.filter(submission__planned_scene__in=scene, undone=False)
        scene.update(fired=standing.exists())
        if not standing.filter(submission=submission).exists():
            scene.update(playing_in=None)
            Membership.objects.filter(handout__in=scene.values("handout")).update(handout=None)
    for event in events:
        if event.action == Event.SET_SCENE:
            (showing.take_back_handout if event.undone else showing.hand_out_again)(event)


def _set_the_scene(ledger: Ledger, scene: PlannedScene) -> None:
    """Unlike narration, this is play, so that undo takes it along with the rest of the scene."""
    handout = scene.handout if scene.handout and not scene.handout.deleted else None
    add = partial(ledger.add, kind=Event.Kind.PLAY, action=Event.SET_SCENE)
    if scene.text or scene.public_title or handout:
        paragraphs = (scene.text, f"Handout: {link_to(handout.name)}" if handout else "")
        event = add(title=scene.public_title, text="\n\n".join(filter(None, paragraphs)))
        if handout:
            showing.hand_out(handout, event)
        link_index.carry_over(scene, event)
        visions.play_drafts(ledger.campaign, scene, event)
    elif not scene.action:
        # A scene's name can give things away, so only the GM's history has it.
        add(title=scene.title, audience=Audience.GM)
