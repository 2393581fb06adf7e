"""Performing actions, and bringing characters into a campaign."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from secrets import SystemRandom

from campaign.models import Event, User
from campaign.models.characters import WRITING_LIMIT
from campaign.play import keeping, rules, sessions
from campaign.play.ledger import Ledger, once
from campaign.store.loading import PlayedBy
from campaign.visible.viewer import Viewer
from mechanics.actions import Command
from mechanics.common.bonds import edit_bond
from mechanics.common.sessions import enter_later
from mechanics.creation import Newcomer
from mechanics.engine import creation, performing
from mechanics.engine.dice import GivenDice, RolledDice, TypedDice
from mechanics.errors import Forbidden, Refused, Unchanged
from mechanics.fields import Text
from mechanics.log import Dice
from mechanics.prose import PRONOUNS_LIMIT
from mechanics.state import Audience
from mechanics.view import AnyView, View


def perform(
    viewer: Viewer,
    commands: Sequence[Command],
    *,
    dice: Dice | None = None,
    key: str = "",
    follows: Event | None = None,
    keep_as: str | None = None,
    at: int | None = None,
) -> list[Event]:
    """Perform all of the commands, or raise `Refused`. Without `dice`, the site rolls.

    With `follows`, what comes of them is told in that event's scene. With `keep_as`, what the GM
    wrote also becomes a house rule, under that name or, if it is empty, under its own. With `at`,
    the commands were worked out for that minute of game time, and are refused at any other.
    """

    def write(ledger: Ledger) -> None:
        if at not in (None, ledger.state.table.clock):
            raise Refused("The clock moved just now, so nothing was done. Send it again.")
        kept = None if keep_as is None else keeping.rules_keeping(ledger, commands, keep_as)
        with suppress(*([Unchanged] if kept else [])):  # Keeping can be all that an edit is for.
            run(ledger, commands, dice)
        for event in ledger.events:
            event.follows = follows
        if kept:
            rules.adopt(ledger, kept)

    given = (dice.source, list(dice.unused)) if isinstance(dice, GivenDice) else None
    content = (commands, given) if keep_as is None else (commands, given, keep_as)
    return once(viewer, key, content, write)


def run(
    ledger: Ledger,
    commands: Sequence[Command],
    dice: Dice | None = None,
    readers: Audience | None = None,
) -> None:
    """`readers` are those of something that the commands answer, which a player cannot choose."""
    for command in commands:
        if not ledger.author.controls(ledger.player_of(command.character)):
            raise Forbidden("A player acts only for their own characters.")
        if command.audience != Audience.EVERYONE and not ledger.author.is_gm:
            raise Forbidden("Only the GM chooses who can read about an action.")
    commands = [_as_private_as_its_note(ledger, each) for each in commands]
    if readers:
        commands = [replace(each, audience=readers) for each in commands]
    site, actor = RolledDice(SystemRandom()), ledger.author.actor_in(ledger.campaign)
    dice = performing.dice_for(ledger.state, actor, commands, dice or site, site)
    with ledger.playing(dice) as log:
        for command in commands:
            performing.perform(log, command)
            if command.action == enter_later.key:
                sessions.require_none_under_way(ledger)


def _as_private_as_its_note(ledger: Ledger, command: Command) -> Command:
    """A player has no choice of readers, so their edit keeps those that the bond's note has."""
    character = ledger.state.characters.get(command.character or "")
    if ledger.author.is_gm or command.action != edit_bond.key or character is None:
        return command
    edited = (bond for bond in character.bonds if bond.id == command.inputs.get("bond"))
    is_private = Audience.PLAYER in map(ledger.loaded.note_audience, edited)
    return replace(command, audience=Audience.PLAYER) if is_private else command


def create_characters(
    viewer: Viewer,
    newcomers: Sequence[Newcomer],
    *,
    player: User | None = None,
    key: str = "",
    edits: Sequence[Command] = (),
) -> list[Event]:
    """One event for each character, or `Refused` and none.

    A player's characters are their own. The GM's go to `player`, or wait to be claimed.
    `edits` are of characters who are already here, from the same file.
    """

    def write(ledger: Ledger) -> None:
        for newcomer in newcomers:
            admit(ledger, newcomer, player if viewer.is_gm else viewer.membership.user)
        if edits:
            run(ledger, edits)

    return once(viewer, key, (newcomers, player, *edits), write)


def admit(ledger: Ledger, newcomer: Newcomer, player: User | None) -> None:
    view: AnyView = View(ledger.state)
    biography = Text("The biography", WRITING_LIMIT).clean(newcomer.biography, view)
    pronouns = Text("Pronouns", PRONOUNS_LIMIT).clean(newcomer.pronouns, view)
    with ledger.playing(TypedDice()) as log:
        id = creation.create(log, newcomer, sessions.activities_on_arrival(ledger))
    npc = log.state.characters[id].npc
    played_by = (
        PlayedBy(player.id, player.username) if player and not npc else PlayedBy(claimable=not npc)
    )
    ledger.players[id] = played_by
    ledger.character_extras[id] = {
        "player_id": played_by.user_id,
        "claimable": played_by.claimable,
        "biography": biography,
        "pronouns": pronouns,
    }
