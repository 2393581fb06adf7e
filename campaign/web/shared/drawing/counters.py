"""A character's counters, as the buttons that move them."""

import json
from typing import NamedTuple

from campaign.visible.action_links import ActionLinks
from campaign.visible.known import KnownState
from mechanics.common.counters import count
from mechanics.engine.availability import why_not
from mechanics.skills import Counter, counters_of
from mechanics.view import AnyView


class CounterButtons(NamedTuple):
    counter: Counter
    lose: str
    gain: str
    """The inputs that each posts, as JSON."""
    form_url: str
    """The form for any other amount, or dice."""


class Counters(NamedTuple):
    each: list[CounterButtons]
    url: str
    """Empty if the viewer cannot move them now."""


def counters_for(known: KnownState, view: AnyView) -> Counters:
    if not (held := counters_of(view)):
        return Counters([], "")
    campaign = known.viewer.campaign
    links = ActionLinks(campaign.id, count.key, view.character_id)
    is_fixed = campaign.archived or view.character.left or not known.controls(view)
    return Counters(
        [
            CounterButtons(
                counter,
                _by_one(counter, "lose"),
                _by_one(counter, "gain"),
                links._replace(subject=counter.name).form,
            )
            for counter in held
        ],
        "" if is_fixed or why_not(count, view) else links.quick,
    )


def _by_one(counter: Counter, way: str) -> str:
    return json.dumps({"counter": counter.name, "way": way, "amount": "1"})
