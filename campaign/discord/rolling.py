"""`/roll` and `/check`, and what is suggested while they are typed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from campaign.discord import acting
from campaign.discord.callers import Caller, character_meant, playable
from campaign.discord.replies import Reply, Suggestions
from campaign.notices.discord.components import Option
from campaign.play import lines
from campaign.visible.known import KnownState, known_to
from campaign.visible.lines import reader_for
from mechanics.errors import Refused
from mechanics.lines.completing import completions
from mechanics.lines.reading import PlainDice, Reader
from mechanics.skills import skills_of
from mechanics.state import Audience
from mechanics.view import AnyView


def check(caller: Caller) -> Reply:
    caller.viewer.require_gm()
    in_private = caller.interaction.flag("private")
    audience = Audience.PLAYER if in_private else Audience.EVERYONE
    return _perform(caller, caller.interaction.text("line"), audience)


def roll(caller: Caller) -> Reply:
    """Rolls for one character, though a line with no name is for all that the member controls."""
    known, interaction = _as_stored(caller), caller.interaction
    what, whom = _without_score(known, interaction.text("what")), interaction.text("character")
    audience = Audience.GM if interaction.flag("private") else Audience.EVERYONE
    if whom:
        line = Reader(known.view, [character_meant(known, whom)], all_meant=True).read(what)
    else:
        line = reader_for(known).read(what)
    if isinstance(line, PlainDice):
        return _perform(caller, what, audience)
    if len(line.characters) > 1:
        line = line._replace(characters=[character_meant(known, "")])
    commands = [replace(each, audience=audience) for each in line.commands]
    return acting.perform(caller, commands, caller.key)


def suggest(caller: Caller) -> Suggestions:
    known, interaction = caller.known, caller.interaction
    typed = interaction.text(interaction.focused)
    if interaction.focused == "line":
        caller.viewer.require_gm()
        return Suggestions([Option(each, each) for each in _ways_on(_as_stored(caller), typed)])
    if interaction.focused == "character":
        options = [Option(e.character.name, e.character.id) for e in playable(known)]
    else:
        options = _skills(character_meant(known, interaction.text("character")))
    return Suggestions([each for each in options if typed.casefold() in each.label.casefold()])


def _ways_on(known: KnownState, typed: str) -> Iterator[str]:
    """A line that is whole comes first, since Enter takes the first suggestion."""
    reader = reader_for(known)
    with suppress(Refused):
        reader.read(typed)
        yield typed
    yield from (line.strip() for _, line in completions(reader, typed))


def _skills(view: AnyView) -> list[Option]:
    skills = sorted(skills_of(view), key=lambda skill: skill.origin != "sheet")
    return [Option(f"{each.name} {each.written}", each.name) for each in skills]


def _without_score(known: KnownState, typed: str) -> str:
    """Discord sends a suggestion as it was shown, if anything has been typed after it."""
    for skill in (each for view in playable(known) for each in _skills(view)):
        if f"{typed} ".startswith(f"{skill.label} "):
            return skill.id + typed.removeprefix(skill.label)
    return typed


def _as_stored(caller: Caller) -> KnownState:
    return known_to(caller.viewer.with_stored_names())


def _perform(caller: Caller, text: str, audience: Audience) -> Reply:
    return acting.write(
        caller, lambda: lines.perform(caller.viewer, text, audience=audience, key=caller.key)
    )
