"""Scenes that are played in words: something else that a character does, and the GM's questions."""

from uuid import UUID

from campaign.models import Bond, Character, Event
from campaign.play.ledger import Ledger, once
from campaign.visible.viewer import Viewer
from mechanics.common.something_else import do_something_else
from mechanics.engine.dice import TypedDice
from mechanics.errors import Forbidden, Refused
from mechanics.state import Audience


def costs_an_activity(viewer: Viewer) -> bool:
    return viewer.campaign.something_else_costs and viewer.rules.has_activities


def do(
    viewer: Viewer,
    character: Character,
    text: str,
    *,
    bond: Bond | None = None,
    audience: Audience = Audience.EVERYONE,
    key: str = "",
) -> list[Event]:
    content = (character, text, bond, audience)
    return once(
        viewer, key, content, lambda ledger: add_activity(ledger, character, text, bond, audience)
    )


def add_activity(
    ledger: Ledger, character: Character, text: str, bond: Bond | None, audience: Audience
) -> None:
    if not ledger.author.controls(ledger.player_of(character.id)):
        raise Forbidden("A player acts only for their own characters.")
    with ledger.playing(TypedDice()) as log:
        do_something_else(
            log,
            str(character.id),
            text,
            bond_id=str(bond.id) if bond else None,
            audience=audience,
            costs=ledger.campaign.something_else_costs,
        )
    ledger.events[-1].bond = bond


def ask(
    gm: Viewer,
    text: str,
    character: Character | None = None,
    *,
    audience: Audience = Audience.EVERYONE,
    key: str = "",
) -> list[Event]:
    """Put a question to the character's player, or with no character to every player."""
    gm.require_gm()
    content = (text, character, audience)
    return once(gm, key, content, lambda ledger: add_question(ledger, text, character, audience))


def add_question(
    ledger: Ledger, text: str, character: Character | None, audience: Audience
) -> None:
    if audience != Audience.EVERYONE and not character:
        raise Refused("A private question is for one player. Choose whom to ask.", "character")
    ledger.add(
        kind=Event.Kind.WRITING,
        action=Event.QUESTION,
        text=text,
        audience=audience,
        character_id=character and character.id,
    )


def may_answer(viewer: Viewer, event: Event) -> bool:
    return is_for(viewer, event) and not (event.undone or event.withdrawn)


def is_for(viewer: Viewer, event: Event) -> bool:
    if event.action == Event.SOMETHING_ELSE:
        return viewer.is_gm
    if event.action not in (Event.QUESTION, Event.LETTER):
        return False
    return event.character.player_id == viewer.user_id if event.character else not viewer.is_gm


def may_attach(viewer: Viewer, event: Event) -> bool:
    """A roll or a change, which is then told in the event's scene."""
    return viewer.is_gm and event.action == Event.SOMETHING_ELSE and not event.undone


def answer(
    viewer: Viewer, event: Event, text: str, *, in_private: bool = False, key: str = ""
) -> list[Event]:
    def write(ledger: Ledger) -> None:
        event.refresh_from_db()
        add_answer(ledger, event, text, in_private=in_private)

    return once(viewer, key, (event, text, in_private), write)


def add_answer(ledger: Ledger, event: Event, text: str, *, in_private: bool = False) -> None:
    """It is never for more readers than what it answers."""
    author = ledger.author
    if not may_answer(author, event):
        raise Refused("That is no longer waiting for an answer from you.")
    character_id = event.character_id or _only_character(ledger)
    private = Audience.PLAYER if character_id and event.audience != Audience.GM else Audience.GM
    ledger.add(
        kind=Event.Kind.WRITING,
        action=Event.ANSWER,
        text=text,
        follows=event,
        sealed=event.sealed,
        character_id=character_id,
        audience=private if in_private or event.audience != Audience.EVERYONE else event.audience,
        confidant_id=None if author.is_gm else author.user_id,
    )


def _only_character(ledger: Ledger) -> UUID | None:
    """A player with several answers in their own name."""
    ids = [
        each.id
        for each in ledger.state.characters.values()
        if ledger.player_of(each.id) == ledger.author.user_id and not (each.left or each.hidden)
    ]
    return UUID(ids[0]) if len(ids) == 1 else None
