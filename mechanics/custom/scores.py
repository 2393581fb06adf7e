"""A game file's scores: the sheet that holds them, their limits, and how they are drawn."""

from collections.abc import Iterator, Mapping, Set
from typing import Annotated, Any, Self

from pydantic import create_model

from mechanics import drawing, state
from mechanics.custom.formulas import Has, Name, Unknown, evaluate, parse_number
from mechanics.custom.schema import GameFile, Score
from mechanics.errors import Refused
from mechanics.fields import Number
from mechanics.view import AnyView

DISORDERS = Name("disorders")


def within(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


def value_of(game: GameFile, view: AnyView, unknown: Unknown) -> int:
    """What any formula may ask about a character."""
    if isinstance(unknown, Has):
        return view.has(unknown.disorder)
    if unknown == DISORDERS:
        return len(view.disorders)
    assert isinstance(unknown, Name)
    score = game.score(unknown.key)
    if not score.formula:
        return int(getattr(view.sheet, score.key))
    worked_out = evaluate(parse_number(score.formula), lambda each: value_of(game, view, each))
    return within(worked_out, score.low, score.high)


def limits(game: GameFile, score: Score, sheet: Mapping[str, int]) -> tuple[int, int]:
    """Its range, as other scores narrow it."""

    def limit(key: str, otherwise: int) -> int:
        if not key:
            return otherwise
        other = game.score(key)
        value = evaluate(parse_number(other.formula or key), lambda name: sheet[name.key])
        return within(within(value, other.low, other.high), score.low, score.high)

    low = limit(score.at_least, score.low)
    return low, max(low, limit(score.at_most, score.high))


def start_of(score: Score, low: int, high: int) -> int:
    best = {"high": low, "low": high, "neither": 0}[score.worse]
    return within(best if score.start is None else score.start, low, high)


def sheet_of(game: GameFile) -> type[state.Sheet]:
    stored = [score for score in game.scores if not score.formula]

    class Sheet(state.Sheet):
        def settled(self, options: Any, before: Self | None, given: Set[str]) -> Self:
            values = dict(self)
            for score in stored:
                low, high = limits(game, score, values)
                value = values[score.key]
                if value is None:
                    values[score.key] = start_of(score, low, high)
                elif score.key in given and not low <= value <= high:
                    raise Refused(f"{score.label} must be from {low} to {high}.", score.key)
                else:
                    values[score.key] = within(value, low, high)
            return self.but(**values)

    fields: dict[str, Any] = {score.key: _field(game, score) for score in stored}
    return create_model("Sheet", __base__=Sheet, **fields)


def _field(game: GameFile, score: Score) -> tuple[Any, int | None]:
    follows = {"high": score.at_least, "low": score.at_most}.get(score.worse)
    blank = game.score(follows).label if follows and score.start is None else ""
    # A player who tried values until one was refused would find a hidden limit.
    bounds = (game.score(key) for key in (score.at_least, score.at_most) if key)
    locked = score.worse != "neither" or any(map(game.hides, bounds))
    number = Number(score.label, score.low, score.high, help=score.help, locked=locked, blank=blank)
    if blank:
        return Annotated[int | None, number], None
    return Annotated[int, number], start_of(score, score.low, score.high)


def followed(game: GameFile) -> list[Score]:
    """Those that are charted, and are readings."""
    return [score for score in game.scores if score.worse != "neither"] or list(game.scores)


def readings(game: GameFile, view: AnyView) -> dict[str, int]:
    return {score.key: value_of(game, view, Name(score.key)) for score in followed(game)}


def chart(game: GameFile, view: AnyView) -> list[drawing.Score]:
    return [drawing.Score(game.score(k).label, v) for k, v in readings(game, view).items()]


def draw(game: GameFile, view: AnyView) -> Iterator[drawing.Figure]:
    cells: dict[tuple[bool, bool], list[drawing.Cell]] = {}
    for score in game.scores:
        value, is_open = value_of(game, view, Name(score.key)), not game.hides(score)
        brief = score in followed(game)
        if score.drawn == "number" or score.low < 0:
            cells.setdefault((brief, is_open), []).append(drawing.Cell(score.label, str(value)))
            continue
        hides_limit = score.at_most and game.hides(game.score(score.at_most))
        high = score.high if hides_limit else limits(game, score, dict(view.sheet))[1]
        shape = {"meter": drawing.Meter, "boxes": drawing.Boxes, "clock": drawing.Clock}[
            score.drawn
        ]
        size = high if score.drawn == "meter" else score.boxes or high
        alarm = score.worse != "neither" and value == (high if score.worse == "high" else score.low)
        yield shape(score.label, value, max(1, size), brief=brief, open=is_open, alarm=alarm)
    for (brief, is_open), some in cells.items():
        label = "Now" if brief else "Scores" if is_open else "Hidden scores"
        yield drawing.Stats(label, tuple(some), brief=brief, open=is_open)


def nearness(game: GameFile, view: AnyView) -> drawing.Nearness:
    """How near the next threshold that is a break lies, or else the bad end of a score."""
    near = []
    for threshold in (each for each in game.thresholds if each.breaks):
        score = game.score(threshold.score)
        value = value_of(game, view, Name(score.key))
        at = evaluate(parse_number(threshold.value), lambda each: value_of(game, view, each))
        rises = threshold.direction == "rises"
        left, whole = (at - value, at - score.low) if rises else (value - at, score.high - at)
        words = f"{left} {score.label} from {game.breaking}" if left > 0 else threshold.label
        near.append(drawing.Nearness(1 - max(0, left) / max(1, whole), words))
    for score in () if near else followed(game):
        value = value_of(game, view, Name(score.key))
        worn = {"high": value - score.low, "low": score.high - value, "neither": 0}[score.worse]
        near.append(drawing.Nearness(worn / (score.high - score.low), f"{score.label} {value}"))
    return max(near)
