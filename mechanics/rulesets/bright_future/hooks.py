"""What the game adds to creation and to the turn of a game session."""

from mechanics.rulesets.bright_future import facts, tables
from mechanics.rulesets.bright_future.sheet import Turn


def on_create(turn: Turn) -> None:
    """Present scores already include an issue's penalty, and the sheet keeps them without it."""
    if turn.has("srid"):
        sheet = turn.sheet
        con = min(30, sheet.con + tables.SRID_CONSTITUTION)
        turn.update(con=con, max_hp=min(999, sheet.max_hp + sheet.level))


def on_session_start(turn: Turn) -> None:
    turn.update(craved=False, hindered=0)


def on_session_end(turn: Turn) -> None:
    for prompt in turn.prompts("unfreeze"):
        turn.entry.audience = prompt.audience
        turn.drop([prompt])
        turn.enter(None)
        turn.tell(facts.CALMED)
