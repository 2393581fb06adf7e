"""`/roll` and `/check`, and what is suggested while they are typed."""

import re

from campaign.discord import acting
from campaign.discord.callers import Caller, character_meant, playable
from campaign.discord.replies import Reply, Suggestions
from campaign.notices.discord.components import Option
from campaign.play import free_rolls
from mechanics.actions import Command
from mechanics.errors import Refused
from mechanics.skills import SKILL_ROLL, skills_of
from mechanics.state import Audience

_DICE = re.compile(r"\d*d(\d|f\b|%)", re.IGNORECASE)
_MODIFIED = re.compile(r"(?P<skill>.*?) ?(?:(?P<sign>[-+−]) ?(?P<amount>\d{1,4})%?)?")


def roll(caller: Caller) -> Reply:
    viewer, interaction = caller.viewer, caller.interaction
    what, in_private = interaction.text("what"), interaction.flag("private")
    audience = Audience.GM if in_private else Audience.EVERYONE
    if _DICE.match(what) or SKILL_ROLL not in viewer.rules.actions:
        wanted = free_rolls.as_typed(what, audience=audience)
        return acting.write(caller, lambda: free_rolls.roll(viewer, wanted, key=caller.key))
    view = character_meant(caller.known, interaction.text("character"))
    found = _MODIFIED.fullmatch(what)
    assert found
    inputs: dict[str, object] = {"skill": found["skill"]}
    if found["amount"]:
        if not (modifier := viewer.rules.skills.modifier):
            raise Refused("This game adds no number to a skill. Give only its name.")
        inputs[modifier] = int(found["amount"]) * (1 if found["sign"] == "+" else -1)
    command = Command(SKILL_ROLL, view.character_id, inputs, audience=audience)
    return acting.perform(caller, [command], caller.key)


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
