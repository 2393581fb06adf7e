"""Letters: the GM writes as one of a character's bonds, and the player replies.

A letter stands for a voicemail or a note as well. It is between the player and the GM until
either of them shares it.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Bond, Event, TimedLetter
from campaign.models.timed_letters import MOST_TIMED_LETTERS
from campaign.play import actions, downtime, keys, stamps
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import Ledger, locked, once, writing
from campaign.visible.known import known_to
from campaign.visible.letters import why_held, why_not_write
from campaign.visible.viewer import Viewer
from mechanics.actions import Command
from mechanics.errors import Refused
from mechanics.state import Audience

GONE = "That letter has been sent or thrown away meanwhile."


@dataclass(frozen=True)
class Letter:
    bond: Bond
    title: str
    text: str


def send(gm: Viewer, letter: Letter, *, key: str = "") -> list[Event]:
    gm.require_gm()
    return once(gm, key, letter, lambda ledger: add_letter(ledger, letter))


def add_letter(ledger: Ledger, letter: Letter) -> None:
    character = ledger.state.characters.get(str(letter.bond.character_id))
    if reason := why_not_write(character, letter.bond.id):
        raise Refused(reason)
    ledger.add(
        kind=Event.Kind.WRITING,
        action=Event.LETTER,
        title=letter.title,
        text=letter.text,
        bond=letter.bond,
        character_id=letter.bond.character_id,
        audience=Audience.PLAYER,
        happened_at=ledger.now,
        entered_later=False,
    )


def send_later(gm: Viewer, letter: Letter, when: datetime, *, key: str = "") -> None:
    gm.require_gm()
    with locked(gm, stamps.gms) as campaign:
        if not keys.use(gm, key, (letter, when.isoformat())):
            return
        _require_future(when)
        if campaign.timed_letters.count() >= MOST_TIMED_LETTERS:
            raise Refused(f"At most {MOST_TIMED_LETTERS} letters can wait to be sent.", "send_at")
        campaign.timed_letters.create(
            bond=letter.bond,
            author_id=gm.user_id,
            title=letter.title,
            text=letter.text,
            send_at=when,
        )


def change(gm: Viewer, id: UUID, values: dict[str, Any], opened: Opened | None = None) -> None:
    """Change a letter that has yet to arrive. Without a `send_at`, it is sent now."""
    gm.require_gm()
    with writing(gm) as ledger:
        if (timed := ledger.campaign.timed_letters.filter(id=id).first()) is None:
            raise Refused(GONE)
        changed = changes_to(timed, values, opened)
        for name, value in changed.items():
            setattr(timed, name, value)
        if values["send_at"] is None:
            _post(ledger, gm, timed)
            return
        if "send_at" in changed:
            _require_future(timed.send_at)
            timed.held = False
        timed.save()
        stamps.move(ledger.campaign, stamps.gms, stamps.no_news)


def throw_away(gm: Viewer, id: UUID) -> bool:
    """False if it is no longer waiting."""
    gm.require_gm()
    with locked(gm, stamps.gms) as campaign:
        return bool(campaign.timed_letters.filter(id=id).delete()[0])


def send_due() -> None:
    """However long they have been due. Any number of processes may do this at once."""
    for timed in TimedLetter.objects.due().select_related("campaign"):
        gms = timed.campaign.memberships.filter(is_gm=True).select_related("user", "campaign")
        sender = gms.filter(user=timed.author_id).first() or gms.order_by("user").first()
        if sender:
            _send_if_due(Viewer(sender), TimedLetter.objects.due().filter(id=timed.id))


def _send_if_due(gm: Viewer, one: QuerySet[TimedLetter]) -> None:
    with writing(gm, even_if_archived=True) as ledger:
        if (timed := one.first()) is None:
            return
        if why_held(known_to(gm), timed):
            one.update(held=True)
            stamps.move(ledger.campaign, stamps.gms, stamps.no_news)
        else:
            _post(ledger, gm, timed)


def _post(ledger: Ledger, gm: Viewer, timed: TimedLetter) -> None:
    ledger.sign(gm)
    add_letter(ledger, Letter(timed.bond, timed.title, timed.text))
    timed.delete()


def _require_future(when: datetime) -> None:
    if when <= timezone.now():
        raise Refused("That time has passed. Leave it empty to send the letter now.", "send_at")


def reply_as_activity(
    viewer: Viewer, letter: Event, text: str, *, in_private: bool = False, key: str = ""
) -> list[Event]:
    """The reply is what the character does in this downtime, and the GM rules on it."""

    def write(ledger: Ledger) -> None:
        audience = _audience_of_a_reply(viewer, letter, in_private)
        character = viewer.character(str(letter.character_id))
        downtime.add_activity(ledger, character, text, letter.bond, audience)
        ledger.events[-1].follows = letter

    return once(viewer, key, (letter, text), write)


def reply_as_action(
    viewer: Viewer, letter: Event, command: Command, *, in_private: bool = False, key: str = ""
) -> list[Event]:
    """The reply is the scene of one of the game's own actions, for which the site rolls."""

    def write(ledger: Ledger) -> None:
        audience = _audience_of_a_reply(viewer, letter, in_private)
        actions.run(ledger, [command], readers=audience)
        for event in ledger.events:
            event.follows = letter

    return once(viewer, key, (letter, command), write)


def _audience_of_a_reply(viewer: Viewer, letter: Event, in_private: bool) -> Audience:
    letter.refresh_from_db()
    if not downtime.may_answer(viewer, letter):
        raise Refused("That letter is no longer yours to reply to.")
    return Audience.PLAYER if in_private else Audience(letter.audience)
