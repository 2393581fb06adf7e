"""Losing and regaining SAN, and the insanity that can follow."""

from mechanics.gametime import HOUR, duration
from mechanics.rulesets.investigators import facts, tables
from mechanics.rulesets.investigators.sheet import Turn, View


def unless_sheltered(view: View) -> str | None:
    in_a_bout = view.character.state == tables.BOUT
    return f"{view.character.name} is in a bout, and can lose no SAN." if in_a_bout else None


def suffer(turn: Turn, points: int, *, mythos: bool) -> None:
    """A loss that counts toward the day, and can break the investigator."""
    turn.update(lost_today=min(tables.MOST_LOST_TODAY, turn.sheet.lost_today + points))
    lose_san(turn, points)
    sheet = turn.sheet
    if sheet.san == 0:
        return
    if sheet.lost_today >= sheet.day_limit and sheet.insanity != tables.INDEFINITE:
        turn.drop(turn.prompts("insanity_passes"))
        turn.update(insanity=tables.INDEFINITE)
        turn.tell(facts.INDEFINITELY_INSANE)
        if mythos:
            _gain_insight(turn)
        owe_a_bout(turn)
    elif sheet.insanity:
        owe_a_bout(turn)
    elif points >= tables.GREAT_SHOCK:
        turn.tell(facts.SINKING_IN)
        turn.owe("realise", note="Does it sink in? Here, failing is a mercy.", mythos=mythos)


def lose_san(turn: Turn, points: int) -> None:
    before = turn.sheet.san
    left = max(0, before - points)
    turn.update(san=left)
    turn.tell(facts.SHAKEN, points=before - left, left=left)
    if left == 0:
        turn.leave_play("retired")
        turn.enter(tables.LOST)
        turn.tell(facts.LOST)


def regain_san(turn: Turn, points: int) -> None:
    before = turn.sheet.san
    turn.update(san=min(turn.sheet.san_max, before + points))
    turn.tell(facts.REGAINED, points=turn.sheet.san - before, now=turn.sheet.san)


def owe_a_bout(turn: Turn) -> None:
    turn.tell(facts.BOUT_COMING)
    turn.owe("bout", note="Play it at once, or sum it up if nobody else is there to see.")


def go_temporarily_insane(turn: Turn, hours: int, *, mythos: bool) -> None:
    turn.update(insanity=tables.TEMPORARY)
    turn.owe("insanity_passes", after=hours * HOUR)
    turn.tell(facts.TEMPORARILY_INSANE, span=duration(hours * HOUR))
    if mythos:
        _gain_insight(turn)


def end_insanity(turn: Turn) -> None:
    if insanity := turn.sheet.insanity:
        turn.drop(turn.prompts("insanity_passes"))
        turn.update(insanity=None)
        turn.tell(facts.RECOVERED, insanity=insanity)


def begin_a_day(turn: Turn) -> None:
    turn.update(day_began=turn.sheet.san, lost_today=0)


def _gain_insight(turn: Turn) -> None:
    learn_mythos(turn, tables.LATER_INSIGHT if turn.sheet.has_had_insight else tables.FIRST_INSIGHT)
    turn.update(has_had_insight=True)


def learn_mythos(turn: Turn, points: int) -> None:
    before = turn.sheet
    mythos = min(tables.MOST_MYTHOS, before.mythos + points)
    turn.update(mythos=mythos)
    turn.tell(facts.INSIGHT, points=mythos - before.mythos, now=mythos)
    if before.san > turn.sheet.san_max:
        turn.update(san=turn.sheet.san_max)
        turn.tell(facts.CAPPED, now=turn.sheet.san)
