"""Who may read an event. The rule is data, so that Python and the database apply the same one."""

from functools import reduce
from operator import or_

from django.db.models import Q

from campaign.models import Event
from mechanics.state import Audience

DECIDE_THE_READERS = ("audience", "secret", "sealed", "confidant", "character")
"""The columns of an event that the rule reads."""


class Audiences:
    """The audiences that one member is in. Each is the values that an event must have."""

    def __init__(self, user_id: int, is_gm: bool, veiled: bool) -> None:
        self._public: dict[str, object] = {"audience": Audience.EVERYONE}
        self._own: dict[str, object] = {"audience": Audience.PLAYER, "character__player": user_id}
        self._confided: dict[str, object] = {"confidant": user_id}
        self._unless_secret: dict[str, object] = {"secret": False} if veiled else {}
        self._is_gm = is_gm

    def include(self, event: Event, player_id: int | None) -> bool:
        if self._is_gm:
            return True
        values = {
            "audience": event.audience,
            "character__player": player_id,
            "confidant": event.confidant_id,
            "sealed": event.sealed,
            "secret": event.secret,
        }
        return any(each.items() <= values.items() for each in self._all())

    def of_events(self) -> Q:
        return self._any_of(self._all())

    def of_chart_points(self) -> Q:
        """A chart point keeps its event's audience and character, and has no confidant."""
        return self._any_of([self._public, self._own])

    def _all(self) -> list[dict[str, object]]:
        audiences = (self._public, self._own | {"sealed": False}, self._confided)
        return [each | self._unless_secret for each in audiences]

    def _any_of(self, audiences: list[dict[str, object]]) -> Q:
        return Q() if self._is_gm else reduce(or_, (Q(**each) for each in audiences))
