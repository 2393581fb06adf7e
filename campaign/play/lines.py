"""Doing what a line says."""

from dataclasses import replace

from campaign.models import Event
from campaign.play import actions, free_rolls
from campaign.play.ledger import Ledger, once
from campaign.visible.known import known_from
from campaign.visible.lines import reader_for
from campaign.visible.viewer import Viewer
from mechanics.lines.reading import PlainDice
from mechanics.state import Audience


def perform(
    viewer: Viewer,
    text: str,
    *,
    ask: bool = True,
    audience: Audience = Audience.EVERYONE,
    key: str = "",
) -> list[Event]:
    """A GM's line asks the players for their rolls, unless `ask` is false. Raises `Refused`."""

    def write(ledger: Ledger) -> None:
        known = known_from(viewer.with_stored_names(), ledger.loaded)
        line = reader_for(known).read(text)
        if isinstance(line, PlainDice):
            return free_rolls.add_roll(ledger, free_rolls.FreeRoll(*line, audience))
        asks = ask and viewer.is_gm and line.can_be_asked and audience != Audience.GM
        commands = [
            replace(command, audience=audience, ask=asks and bool(known.played_by(view).user_id))
            for command, view in zip(line.commands, line.characters, strict=True)
        ]
        return actions.run(ledger, commands)

    # A repeat is known by its words, since the first may have changed what they now mean.
    return once(viewer, key, (text, ask, audience), write)
