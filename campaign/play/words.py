"""People's own words. Unlike the rest of the history they can be changed, and undo spares them."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field

from django.db.models import Q

from campaign.models import Bond, Character, Event, Prompt
from campaign.play import inbox, stamps, visions
from campaign.play.edits import Opened, changes_to
from campaign.play.ledger import Ledger, locked, once
from campaign.store import indexes
from campaign.visible import retellings
from campaign.visible.scenes import ACCOUNT
from campaign.visible.viewer import Viewer
from mechanics.actions import Kind
from mechanics.errors import Forbidden, Refused
from mechanics.fields import PROSE_LIMIT
from mechanics.state import Audience


@dataclass(frozen=True)
class Writing:
    """A member's journal entry, or the GM's narration."""

    text: str
    title: str = ""
    audience: Audience = Audience.EVERYONE
    character: Character | None = None
    bond: Bond | None = None
    session: int | None = None
    visions: Mapping[str, str] = field(default_factory=dict)
    """The GM's other versions of the text, by the id of the character who sees each."""


def write(viewer: Viewer, writing: Writing, *, key: str = "") -> list[Event]:
    return once(viewer, key, writing, lambda ledger: add_writing(ledger, writing))


def add_writing(ledger: Ledger, writing: Writing) -> None:
    event = ledger.add(
        kind=Event.Kind.WRITING,
        action="narration" if ledger.author.is_gm else "journal",
        title=writing.title,
        text=writing.text,
        audience=writing.audience,
        character_id=writing.bond.character_id
        if writing.bond
        else writing.character and writing.character.id,
        bond=writing.bond,
        about_session=writing.session,
        confidant_id=None if ledger.author.is_gm else ledger.author.user_id,
    )
    visions.attach(ledger.campaign, event, writing.visions)


def may_give_account(viewer: Viewer, event: Event) -> bool:
    player_id = event.character.player_id if event.character else None
    standing = not (event.undone or event.struck or event.about_id)
    return event.kind in list(Kind) and standing and viewer.controls(player_id)


def give_account(viewer: Viewer, event: Event, text: str, *, key: str = "") -> list[Event]:
    """Say afterwards what happened. It becomes part of the event's scene, for the same readers."""

    def write_account(ledger: Ledger) -> None:
        event.refresh_from_db()
        if not may_give_account(viewer, event):
            raise Refused("That has been undone or struck meanwhile.")
        ledger.add(
            kind=Event.Kind.WRITING,
            action=ACCOUNT,
            about=event,
            about_session=event.session,
            text=text,
        )

    return once(viewer, key, (event.id, text), write_account)


def comment(
    viewer: Viewer,
    event: Event,
    text: str,
    *,
    audience: Audience = Audience.EVERYONE,
    key: str = "",
) -> list[Event]:
    def write_comment(ledger: Ledger) -> None:
        reply = _reply(ledger, event, "comment", text)
        reply.audience = comment_audience(event, audience)
        if not viewer.may_read(reply, ledger.player_of(reply.character_id)):
            raise Refused(
                "Only those who could read this before it was revealed can reply in private."
            )

    return once(viewer, key, (event.id, text), write_comment)


def comment_audience(event: Event, wanted: Audience) -> Audience:
    """The audience of a comment, which is never wider than its event's."""
    return Audience.narrowest(wanted, event.audience)


def may_flag(viewer: Viewer, event: Event) -> bool:
    if viewer.is_gm or not event.rolls or event.undone or event.struck or not event.character:
        return False
    return viewer.controls(event.character.player_id)


def flag(viewer: Viewer, event: Event, text: str, *, key: str = "") -> list[Event]:
    """A player tells the GM that their roll was a mistake."""

    def write_flag(ledger: Ledger) -> None:
        reply = _reply(ledger, event, "flag", text)
        reply.audience, reply.title = Audience.PLAYER, "Flagged as a mistake"
        Event.objects.filter(id=event.id).update(flagged=True)

    if not may_flag(viewer, event):
        raise Forbidden("A player can flag only their own rolls.")
    return once(viewer, key, (event.id, text), write_flag)


def dismiss_flag(gm: Viewer, event: Event) -> None:
    gm.require_gm()
    with locked(gm, stamps.gms):
        Event.objects.filter(id=event.id).update(flagged=False)


def may_reword(viewer: Viewer, event: Event) -> bool:
    """A recap is the table's, so any GM can write or mend one."""
    if event.action == "end_session":
        return viewer.is_gm
    if not (event.text or event.title):
        return False
    # The description of a roll that the GM asked for is the GM's, whoever then rolled it.
    if event.request_answered:
        return viewer.is_gm
    return event.author_id == viewer.user_id


def reword(
    viewer: Viewer, event: Event, title: str, text: str, opened: Opened | None = None
) -> None:
    """Change an event's words. With none at all, this withdraws them, which erases them."""
    if not may_reword(viewer, event):
        raise Forbidden("Only their author can change these words.")
    changed = [event]
    retitled = False

    def sees_a_change(member: Viewer) -> bool:
        reads_other_words = event.id in member.visions.own and not retitled
        return stamps.readers_of(*changed)(member) and not reads_other_words

    with locked(viewer, sees_a_change) as campaign:
        event.refresh_from_db()
        mine = changes_to(event, {"title": title, "text": text}, opened)
        title, text = mine.get("title", event.title), mine.get("text", event.text)
        retitled = title != event.title
        # A party-wide action repeats its description for each character.
        copies = event.submission.events.filter(action=event.action, text=event.text)
        changed += copies.exclude(id=event.id).exclude(text="")
        for each in changed:
            had_words = bool(each.title or each.text)
            each.edited |= had_words and (title, text) != (each.title, each.text)
            each.withdrawn = (had_words or each.withdrawn) and not (title or text)
            each.title, each.text = title, text
            each.save(update_fields=["title", "text", "edited", "withdrawn"])
        if request_id := event.request_answered.get("id"):
            _reword_request(event, request_id, text[:PROSE_LIMIT])
        visions.follow_rewording(event, retitled=retitled)
        indexes.refresh(campaign, changed)
        inbox.announce_mentions(campaign, changed)


def _reword_request(answer: Event, prompt_id: str, text: str) -> None:
    """A request carries its description, so the words also stand wherever undo keeps the prompt."""
    keeping_it = (Event.REQUEST, "cancel_prompt", "lapse", "undo", "redo")
    holders = Q(action__in=keeping_it) | Q(id=answer.id)
    for event in Event.objects.filter(holders, character=answer.character_id).iterator():
        for change in (each for each in event.changes if each["id"] == prompt_id):
            values = change["before"] or change["after"]
            if "description" in values["fixed"]:
                values["note"] = values["fixed"]["description"] = text
                event.save(update_fields=["changes"])
                Prompt.objects.filter(id=prompt_id).update(note=text, fixed=values["fixed"])


def may_reveal(viewer: Viewer, event: Event) -> bool:
    """What a player wrote in confidence is not the GM's to publish, except with its letter."""
    if event.action == Event.LETTER and event.character:
        return event.audience == Audience.PLAYER and viewer.controls(event.character.player_id)
    only_words = event.kind == Event.Kind.WRITING or event.action == Event.SOMETHING_ELSE
    in_confidence = only_words and not event.by_gm
    its_keeper = event.author_id == viewer.user_id if in_confidence else viewer.is_gm
    if event.action == Event.LEARN_CLUE and event.character:
        stands = not (event.undone or event.struck)
        its_keeper = stands and viewer.controls(event.character.player_id)
    return event.audience != Audience.EVERYONE and event.about_id is None and its_keeper


def reveal(viewer: Viewer, event: Event) -> None:
    if not may_reveal(viewer, event):
        raise Forbidden("That is not yours to reveal.")
    knew = stamps.readers_of(copy(event))

    def news(member: Viewer) -> list[Event]:
        """It stands where it happened, perhaps months back, so it is also news."""
        return [] if knew(member) else [event]

    with locked(viewer, stamps.readers_of(event), news=news) as campaign:
        event.refresh_from_db()
        revealed = [event, *_replies_to_a_letter(viewer, event)]
        # Strikes, corrections, undos and the GM's retellings come along. What people wrote in
        # confidence stays so.
        in_confidence = Q(kind__in=(Event.Kind.COMMENT, Event.Kind.WRITING))
        retold = Q(action__in=(retellings.SCENE, retellings.LINE), by_gm=True)
        for each in revealed:
            revealed += each.replies.filter(~in_confidence | retold)
            each.audience = Audience.EVERYONE
            each.save(update_fields=["audience"])
        indexes.refresh(campaign, revealed)
        inbox.announce_mentions(campaign, revealed)


def _replies_to_a_letter(viewer: Viewer, event: Event) -> list[Event]:
    """An exchange is shared whole, as far as it was between the player and the GM."""
    if event.action != Event.LETTER:
        return []
    scene = viewer.events().filter(led_from=event.submission_id)
    return list(scene.filter(audience=Audience.PLAYER, sealed=False))


def is_own_entry(viewer: Viewer, event: Event) -> bool:
    """A letter is its reader's as well."""
    is_an_entry = event.kind == Event.Kind.WRITING and event.action != Event.LETTER
    return is_an_entry and event.author_id == viewer.user_id


def make_private(viewer: Viewer, event: Event) -> None:
    """Keep an event for its author and the GM. Its comments go too, since they may quote it."""
    if not is_own_entry(viewer, event):
        raise Forbidden("Only its author can make an entry private.")
    with locked(viewer, stamps.readers_of(copy(event))) as campaign:
        public = Event.objects.filter(Q(id=event.id) | Q(about=event), audience=Audience.EVERYONE)
        hidden = list(public)
        for each in hidden:
            each.audience = Audience.GM
            each.confidant_id = event.confidant_id if viewer.is_gm else viewer.user_id
            each.save(update_fields=["audience", "confidant"])
        indexes.refresh(campaign, hidden)
        stamps.take_back_news(campaign, hidden)


def _reply(ledger: Ledger, event: Event, action: str, text: str) -> Event:
    event.refresh_from_db(
        fields=["audience", "confidant"]
    )  # They may have changed before the lock.
    if event.kind == Event.Kind.COMMENT:
        raise Refused("Reply on the event itself.")
    return ledger.add(kind=Event.Kind.COMMENT, action=action, about=event, text=text)
