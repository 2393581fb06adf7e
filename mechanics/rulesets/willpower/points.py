"""Losing and regaining Willpower points, and the episode that begins when none are left."""

from mechanics.rolls import Group, Modifier, Total
from mechanics.rulesets.willpower import facts, tables
from mechanics.rulesets.willpower.sheet import Turn, View, affected_by
from mechanics.scores import Worn


def unless_in_crisis(view: View) -> str | None:
    """An episode bars recovery until the character has tried to pull together."""
    if view.character.state == tables.EPISODE:
        return f"{view.character.name} is in an episode."
    if view.prompts("pull_together"):
        return f"{view.character.name} has to pull together first."
    return None


def begin_episode(turn: Turn) -> None:
    turn.enter(tables.EPISODE)
    turn.owe("end_episode", note="The GM plays the episode, and says when it is over.")
    turn.tell(facts.EPISODE_BEGAN)


def roll_loss(turn: Turn, *modifiers: Modifier) -> int:
    return turn.roll(Total(label="WP lost", pool=(Group(1, 4),), modifiers=modifiers))


def lose_wp(turn: Turn, points: int) -> None:
    if not points:
        return
    before = turn.sheet.wp
    left = max(0, before - points)
    if before:
        turn.tell(facts.LOST, points=before - left, left=left)
        _move_to(turn, left)
    else:
        turn.tell(facts.NOTHING_LEFT)
    if left == 0 and not unless_in_crisis(turn):
        begin_episode(turn)


def regain_wp(turn: Turn, points: int) -> None:
    before = turn.sheet.wp
    now, beyond = Worn(before, turn.sheet.lost_beyond).healed(points, turn.sheet.will)
    turn.update(lost_beyond=beyond)
    if now == before:
        turn.tell(facts.ALREADY_FULL)
    else:
        turn.tell(facts.REGAINED, points=now - before, now=now)
        _move_to(turn, now)


def soothe(turn: Turn, points: int) -> None:
    """Regain WP by meditation or counsel."""
    regain_wp(turn, max(1, points - 1) if affected_by(turn, "chronic_anxiety") else points)


def _move_to(turn: Turn, wp: int) -> None:
    before = turn.sheet
    turn.update(wp=wp)
    if wp and (stage := turn.sheet.stage) is not before.stage:
        turn.tell(facts.STAGE_REACHED, stage=stage.name)
