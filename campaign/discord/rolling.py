"""`/roll` and `/check`, and what is suggested while they are typed."""

from dataclasses import replace

from campaign.discord import acting
from campaign.discord.callers import Caller, character_meant, playable
from campaign.discord.replies import Reply, Suggestions
from campaign.notices.discord.components import Option
from campaign.play import lines
from campaign.visible.lines import reader_for
from mechanics.lines.reading import PlainDice
from mechanics.skills import skills_of
from mechanics.state import Audience


def check(caller: Caller) -> Reply:
    caller.viewer.require_gm()
    in_private = caller.interaction.flag("private")
    audience = Audience.PLAYER if in_private else Audience.EVERYONE
    return _perform(caller, caller.interaction.text("line"), audience)


def roll(caller: Caller) -> Reply:
    """For one character, where a line with no name would be for all that the member controls."""
    known, interaction = caller.known, caller.interaction
    what, whom = interaction.text("what"), interaction.text("character")
    audience = Audience.GM if interaction.flag("private") else Audience.EVERYONE
    line = reader_for(known).read(what)
    if isinstance(line, PlainDice):
        return _perform(caller, what, audience)
    if whom or len(line.characters) > 1:
        line = line._replace(characters=[character_meant(known, whom)])
    commands = [replace(each, audience=audience) for each in line.commands]
    return acting.perform(caller, commands, caller.key)


def suggest(caller: Caller) -> Suggestions:
    known, interaction = caller.known, caller.interaction
    if interaction.focused == "character":
        options = [Option(each.character.name, each.character.id) for each in playable(known)]
    else:
        skills = skills_of(character_meant(known, interaction.text("character")))
        skills.sort(key=lambda skill: skill.origin != "sheet")
        options = [Option(f"{each.name} {each.written}", each.name) for each in skills]
    typed = interaction.text(interaction.focused).casefold()
    return Suggestions([each for each in options if typed in each.label.casefold()])


def _perform(caller: Caller, text: str, audience: Audience) -> Reply:
    return acting.write(
        caller, lambda: lines.perform(caller.viewer, text, audience=audience, key=caller.key)
    )
