"""Scores over time, laid out for inline SVG. Positions are percentages of the plot.

Points are spaced by their order among those that the viewer may see, so no gap shows a secret.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from campaign import games
from campaign.games.sentences import dated, sentences
from campaign.models import Bond, Character, Event
from campaign.text.paths import path_to
from campaign.visible.events import for_reading
from campaign.visible.scores import Scores, Step, steps_of
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.thinning import Place, thinned
from mechanics.facts import Mark
from mechanics.wording import number

MOST_PLAIN_POINTS = 100
LARGEST_STEPS = 20
"""How many falls are marked, and as many rises: in some games a loss goes up."""
_MOST_SESSION_LABELS = 8
_STRUCK = "A mistake, which the GM later struck."
_SYMBOLS = {Mark.BREAK: "✕", Mark.DISORDER: "◆", Mark.CURE: "✚", Mark.MOMENT: "●"}


class Line(NamedTuple):
    label: str
    path: str


class Tick(NamedTuple):
    at: float
    label: str


class Row(NamedTuple):
    seq: int
    values: list[str]
    x: float
    y: float
    mark: str
    symbol: str
    steps: list[tuple[float, float]]
    """The heights between which this event moved each score that it moved."""
    url: str = ""
    when: str = ""
    what: str = ""


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    levels: list[Tick]
    sessions: list[Tick]
    rows: list[Row]
    left_out: int

    @property
    def marked(self) -> list[Row]:
        return [row for row in self.rows if row.mark]

    @property
    def journeys(self) -> list[tuple[Line, str, str]]:
        """Each line, with its first and last value."""
        return list(zip(self.lines, self.rows[0].values, self.rows[-1].values, strict=True))

    @property
    def stepping(self) -> list[Row]:
        """The tallest last, so that it takes the click where steps crowd."""
        moving = (row for row in self.rows if row.steps)
        return sorted(moving, key=lambda row: max(abs(end - start) for start, end in row.steps))


def chart(viewer: Viewer, character: Character, bond: Bond | None = None) -> Chart | None:
    """A `plot` whose rows also say what happened."""
    if (plotted := plot(steps_of(viewer, character, bond))) is None:
        return None
    events = viewer.campaign.events.filter(seq__in=[row.seq for row in plotted.rows])
    found = zip(plotted.rows, for_reading(events).order_by("seq"), strict=True)
    return replace(plotted, rows=[_with_words(viewer, row, event) for row, event in found])


def plot(steps: Sequence[Step]) -> Chart | None:
    kept = thinned(steps, MOST_PLAIN_POINTS, LARGEST_STEPS)
    if len(kept) < 2:
        return None
    xs = [each.x for each in kept]
    # Each step starts from where the score truly stood, whatever was left out before it.
    series = [scores for step, _ in kept for scores in (step.before, step.after)]
    top = _top(series)
    rows = [_row(place, top) for place in kept]
    by_session = groupby(kept, lambda place: place.step.session)
    starts = [(next(places).x, session) for session, places in by_session]
    sessions: list[Tick] = []
    labelled = -100.0
    for x, session in starts:
        room = x - labelled >= 100 / _MOST_SESSION_LABELS
        labelled = x if room else labelled
        sessions.append(Tick(round(x, 2), f"S{session}" if room else ""))
    levels = [Tick(_y(level, top), number(level)) for level in sorted({0, top // 2, top})]
    # What moved a score unseen is drawn halfway, apart from the step of the next event.
    halfway = [(x + previous) / 2 for x, previous in zip(xs, [0, *xs], strict=False)]
    lines = _lines(series, [x for pair in zip(halfway, xs, strict=True) for x in pair])
    return Chart(lines, levels, sessions, rows, len(steps) - len(kept))


def _lines(series: Sequence[Scores], xs: Sequence[float]) -> list[Line]:
    top = _top(series)
    lines = []
    for place, (label, first) in enumerate(series[0]):
        steps = (f"H{x:.2f}V{_y(s[place][1], top)}" for x, s in zip(xs, series, strict=True))
        lines.append(Line(label, f"M0 {_y(first, top)}{''.join(steps)}"))
    return lines


def _with_words(viewer: Viewer, row: Row, event: Event) -> Row:
    campaign = viewer.campaign
    told = sentences(
        games.rules_telling(campaign, event),
        dated(campaign, event.facts),
        event.character_name,
        veiled=viewer.veiled,
        pronouns=viewer.portrayal.pronouns_of(event.character_id),
    )
    return row._replace(
        url=path_to("event", campaign.id, event.id),
        when=campaign.moment(event.minute),
        what=_STRUCK if event.struck else " ".join(told),
    )


def _row(place: Place, top: float) -> Row:
    step = place.step
    return Row(
        seq=step.seq,
        values=[number(value) for _, value in step.after],
        x=round(place.x, 2),
        y=_y(_moved(step.before, step.after), top),
        mark=step.mark,
        symbol=_SYMBOLS[Mark(step.mark)] if step.mark else "",
        steps=[
            (_y(old, top), _y(new, top))
            for (_, old), (_, new) in zip(step.before, step.after, strict=True)
            if old != new
        ],
    )


def _moved(before: Scores, after: Scores) -> float:
    """The score that a marked point sits on: one that changed, or else the lowest."""
    changed = [new[1] for old, new in zip(before, after, strict=True) if old != new]
    return float(min(changed or [value for _, value in after]))


def _top(series: Sequence[Scores]) -> float:
    return float(max([1, *(value for scores in series for _, value in scores)]))


def _y(value: float, top: float) -> float:
    return round(100 - 100 * value / top, 1)
