"""Every feature in a usual campaign, in one with ten times as much in it, and in a long one."""

from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

from django.db import connection, reset_queries
from django.test.utils import CaptureQueriesContext

from bench import sites
from bench.features import requests_to
from bench.grown import Grown, Size
from campaign.store import memory

USUAL = Size()
WIDE = Size(*(10 * count for count in USUAL))._replace(sessions=USUAL.sessions)
LONG = USUAL._replace(sessions=10 * USUAL.sessions)
REPEATS = 2


class Cost(NamedTuple):
    ms: float
    queries: int
    size: int


def run(folder: Path) -> None:
    sites.use(sites.demo(folder, 1_000))
    usual, wide, long = map(_costs, (USUAL, WIDE, LONG))
    print("\n| Feature | Usual, ms | Wide, ms | Long, ms | Queries | KB |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, few in usual.items():
        many = wide[name]
        print(
            f"| {name} | {few.ms:,.0f} | {many.ms:,.0f} | {long[name].ms:,.0f} "
            f"| {few.queries} → {many.queries} | {few.size // 1000:,} → {many.size // 1000:,} |"
        )


def _costs(size: Size) -> dict[str, Cost]:
    requests = requests_to(Grown(size))
    sites.settle()
    return {name: min(_cost(name, do) for _ in range(REPEATS)) for name, do in requests.items()}


def _cost(name: str, do: Callable[[], Any]) -> Cost:
    """The cost to a process with empty caches, before compression."""
    memory.forget()
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        start = process_time()
        response = do()
        content = response.getvalue()
        took = process_time() - start
    assert response.status_code in (200, 204), f"{name} answered {response.status_code}"
    return Cost(1000 * took, len(queries), len(content))
