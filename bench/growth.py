"""A usual campaign, beside one with ten times as much of one thing."""

from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

from django.db import connection
from django.test.utils import CaptureQueriesContext

from bench import sites
from bench.grown import USUAL, Grown, Size
from campaign.store import memory

REPEATS = 2
MAIN = ("Home", "Party", "GM screen", "Sheet", "Timeline", "Action")
AXES = {
    ("characters",): (*MAIN, "Recap", "Digest", "Chronicle", "Map of bonds", "GM-only action"),
    ("members",): (*MAIN, "People", "GM-only action"),
    ("characters", "members"): ("Action", "GM-only action", "GM-only change"),
    ("sessions",): (*MAIN, "Recap", "Chronicle", "Chart", "Map of bonds"),
    ("comments",): (*MAIN, "Event", "Inbox", "Digest", "Comment"),
    ("prompts",): (*MAIN, "Digest"),
    ("pages",): (*MAIN, "World", "Page", "Search", "Map of bonds"),
    ("campaigns",): (*MAIN, "Inbox"),
}


class Cost(NamedTuple):
    ms: float
    queries: int
    size: int


def run(folder: Path) -> None:
    sites.use(sites.demo(folder, 1_000))
    print("\n| Ten times the | Work | ms | Queries | KB |\n|---|---|--:|--:|--:|")
    for axes, names in AXES.items():
        usual, tenfold = (_costs(_size(axes, times), names) for times in (1, 10))
        label = " and ".join(f"{axis} ({USUAL[axis]} → {10 * USUAL[axis]})" for axis in axes)
        for name, few, many in zip(names, usual, tenfold, strict=True):
            print(
                f"| {label} | {name} | {few.ms:.0f} → {many.ms:.0f} "
                f"| {few.queries} → {many.queries} | {few.size // 1000} → {many.size // 1000} |"
            )
            label = ""


def _size(axes: tuple[str, ...], times: int) -> Size:
    return Size(**{axis: USUAL[axis] * times for axis in axes})


def _costs(size: Size, names: tuple[str, ...]) -> list[Cost]:
    work = Grown(size).work()
    return [min(_cost(work[name]) for _ in range(REPEATS)) for name in names]


def _cost(do: Callable[[], Any]) -> Cost:
    """For a worker that remembers nothing, before compression."""
    memory.forget()
    with CaptureQueriesContext(connection) as queries:
        start = process_time()
        response = do()
        took = process_time() - start
    assert response.status_code in (200, 204, 302), f"It answered {response.status_code}"
    return Cost(1000 * took, len(queries), len(response.content))
