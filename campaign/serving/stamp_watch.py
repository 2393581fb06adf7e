"""Whose stamps have moved. Workers and servers learn it from the database, so need no broker."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import Error, connection
from django.db.models import UUIDField, Value
from django.utils import timezone

from campaign.models import Membership, User

_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_AFTER_A_FAULT = 1
_OVERLAP = timedelta(seconds=5)
"""On PostgreSQL, a move can be committed after one that has a later time."""

Moves = dict[int, set[str]]
"""By user, the ids of the campaigns in which their stamps have moved."""


class StampWatch:
    """One query at a time answers for all of a worker's tabs."""

    def __init__(self) -> None:
        self.wanted = threading.Event()
        self._newest = datetime(2000, 1, 1, tzinfo=UTC)
        self._known: set[tuple[Any, ...]] = set()

    def moved(self) -> Moves:
        """The stamps that moved since it was last asked, with anyone who has lost a campaign."""
        since = self._newest - _OVERLAP
        stamps = Membership.objects.filter(moved_at__gt=since).values_list(
            "user", "moved_at", "stamp", "campaign"
        )
        departures = User.objects.filter(left_at__gt=since).values_list(
            "id", "left_at", Value(0), Value(None, UUIDField())
        )
        moves = set(stamps.order_by().union(departures, all=True))
        new, self._known = moves - self._known, moves
        newest = max([self._newest, *(moved_at for _, moved_at, *_ in new)])
        # A time from before the clock was put back would hide every move until it came round again.
        self._newest = min(newest, timezone.now())
        found: Moves = {user: set() for user, *_ in new}
        for user, _, _, campaign in new:
            if campaign:
                found[user].add(str(campaign))
        return found

    def run(self, tell: Callable[[Moves], object]) -> None:
        """Watch the stamps, in a thread of its own. It rests unless it is `wanted`."""
        while self.wanted.wait():
            try:
                if moves := self.moved():
                    tell(moves)
            except Error:
                connection.close()
                time.sleep(_SECONDS_AFTER_A_FAULT)
            time.sleep(_SECONDS_BETWEEN_LOOKS)
