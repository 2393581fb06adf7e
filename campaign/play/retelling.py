"""Telling a scene, or one character's line in it, in one's own words."""

from collections.abc import Sequence
from uuid import UUID

from campaign.models import Event
from campaign.play import words
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import Ledger, once
from campaign.visible import retellings
from campaign.visible.scenes import with_their_scenes
from campaign.visible.viewer import Viewer
from mechanics.errors import Forbidden, Refused
from mechanics.state import Audience


def scene_of(viewer: Viewer, event: Event) -> list[Event]:
    return sorted(with_their_scenes([viewer], [event]), key=lambda each: each.seq)


def may_retell(viewer: Viewer, character_id: UUID | None) -> bool:
    """The whole scene is the GM's, and a line is also its character's player's."""
    player_id = viewer.snapshot.played_by(character_id).user_id if character_id else None
    return viewer.controls(player_id)


def subject_to_retell(events: Sequence[Event], character_id: UUID | None) -> Event:
    if (subject := retellings.subject_for(events, character_id)) is None:
        raise Refused("Only something that was played, and still stands, can be retold.")
    apart = {each.character_id for each in events if each.audience == Audience.PLAYER}
    if not character_id and subject.audience == Audience.PLAYER and len(apart) > 1:
        raise Refused("Each player reads only their own part of this. Retell each line instead.")
    return subject


def retell(
    viewer: Viewer,
    event: Event,
    character_id: UUID | None,
    *,
    title: str = "",
    text: str,
    opened: Opened | None = None,
    key: str = "",
) -> None:
    """Retell a scene, or with no words let the site. Another's words stay in the details."""

    def write(ledger: Ledger) -> None:
        events = scene_of(viewer, viewer.event(event.id))
        subject = subject_to_retell(events, character_id)
        present = retellings.newest(events).get(character_id) or Event()
        if not (changes := changes_to(present, {"title": title, "text": text}, opened)):
            return
        told = {"title": present.title, "text": present.text} | changes
        is_own = present.author_id == viewer.user_id and not present.withdrawn
        if is_own and (present.about_id, present.audience) == (subject.id, subject.audience):
            words.reword(viewer, present, told["title"], told["text"])
        else:
            ledger.add(
                kind=Event.Kind.WRITING,
                action=retellings.LINE if character_id else retellings.SCENE,
                about=subject,
                about_session=subject.session,
                title=told["title"],
                text=told["text"],
                withdrawn=not any(told.values()),
            )

    if not may_retell(viewer, character_id):
        raise Forbidden("A player can retell only their own character's line.")
    once(viewer, key, (event.id, character_id, title, text), write)
