"""The GM screen's buttons for game time."""

from typing import NamedTuple
from urllib.parse import urlencode

from campaign.play import steps
from campaign.visible.known import KnownState
from campaign.web.shared.drawing.agenda import Due
from campaign.web.shared.http.responses import page_of


class Step(NamedTuple):
    label: str
    url: str
    ends: str
    falling_due: list[Due]


class Steps(NamedTuple):
    in_a_row: list[Step]
    to_next_due: Step | None
    """It stands with the agenda, which says what that is."""


def steps_for(known: KnownState, agenda: list[Due]) -> Steps:
    state, address = known.state, page_of(known.viewer, "step")
    offered = {
        label: Step(
            label,
            f"{address}?{urlencode({'step': label, 'end': end})}",
            state.moment(end),
            [due for due in agenda if due.minutes <= end - state.table.clock],
        )
        for label, end in steps.on_offer(state).items()
    }
    to_next_due = offered.pop(steps.NEXT_DUE, None)
    return Steps(list(offered.values()), to_next_due)
