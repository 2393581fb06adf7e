"""A real server on loopback, with open tabs that listen and reload as the pages do."""

import asyncio
import gc
import gzip
import re
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles

from django.db import transaction

from bench import sites
from bench.start import resident_megabytes
from bench.tabs import Group, Tab, Tally, new_group, threaten
from campaign.serving.connections import make_room

GROUPS = 1_000
SECONDS = 20
ACTIONS_A_SECOND = 5
_OPENED_AT_ONCE = 8
_MOST_REQUESTS_AT_ONCE = 200


class Audience:
    """Every member's tab."""

    def __init__(self, port: int, groups: Sequence[Group]) -> None:
        self.tally = Tally()
        self.tabs = [Tab(port, seat, self.tally) for group in groups for seat in group.seats]
        self._listening: list[asyncio.Task[None]] = []

    async def arrive(self) -> None:
        waiting = iter(self.tabs)

        async def open_some() -> None:
            for tab in waiting:
                await asyncio.to_thread(tab.open)
                greeted = asyncio.Event()
                self._listening.append(asyncio.create_task(self._listen(tab, greeted)))
                await greeted.wait()

        await asyncio.gather(*(open_some() for _ in range(_OPENED_AT_ONCE)))
        self.tally.milliseconds.clear()

    async def _listen(self, tab: Tab, greeted: asyncio.Event) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", tab.port)
        headers = f"Host: localhost\r\nCookie: sessionid={tab.seat.session}\r\n"
        writer.write(f"GET /stream/ HTTP/1.1\r\n{headers}\r\n".encode())
        try:
            if b" 200 " in await reader.readline():
                async for line in reader:
                    if line.startswith(b"data: moved"):
                        await asyncio.to_thread(tab.hear, line)
                        greeted.set()
            self.tally.errors.append("A stream was refused, or ended.")
        finally:
            greeted.set()
            writer.close()


def run(folder: Path) -> None:
    make_room()
    sites.use(data_dir := sites.demo(folder, 1_000))
    with transaction.atomic():
        groups = [new_group(number) for number in range(GROUPS)]
    with sites.serving(data_dir) as (port, pid):
        asyncio.run(_measure(port, pid, groups))
        time.sleep(2)  # For the workers to see every tab go.


async def _measure(port: int, pid: int, groups: Sequence[Group]) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_MOST_REQUESTS_AT_ONCE))
    await _play(port, groups, 2)  # Each worker's first action compiles its templates.
    alone = await _play(port, groups, SECONDS // 3)
    audience = Audience(port, groups)
    await audience.arrive()
    gc.disable()  # A pause in this process would be put down to the server.
    watched = await _play(port, groups, SECONDS)
    await asyncio.sleep(1)
    gc.enable()
    errors = [*alone.errors, *watched.errors, *audience.tally.errors]

    print(f"\n| {len(audience.tabs):,} tabs for {SECONDS} s | Count | Median | 99% within |")
    print("|---|--:|--:|--:|")
    for name, tally in [
        ("Actions with no tab open (the baseline)", alone),
        ("Actions", watched),
        ("The tabs' reloads", audience.tally),
    ]:
        count, cuts = len(tally.milliseconds), quantiles(tally.milliseconds, n=100)
        print(f"| {name} | {count:,} | {cuts[49]:.0f} ms | {cuts[98]:.0f} ms |")
    print("\n| With those tabs open | Figure |\n|---|--:|")
    print(f"| Errors | {len(errors)} |")
    print(f"| The largest worker | {max(resident_megabytes(pid)):.0f} MB |")
    weight = _first_page_weight(audience.tabs[0])
    print(f"| The GM screen with all its files, as sent | {weight / 1000:.0f} KB |")
    for error in errors[:5]:
        print(error, file=sys.stderr)


async def _play(port: int, groups: Sequence[Group], seconds: int) -> Tally:
    """Actions are sent on time, whether or not the earlier ones have been answered."""
    tally = Tally()

    async def act(number: int, group: Group) -> None:
        await asyncio.sleep(number / ACTIONS_A_SECOND)
        await asyncio.to_thread(threaten, port, group, tally)

    turns = islice(cycle(groups), seconds * ACTIONS_A_SECOND)
    await asyncio.gather(*(act(number, group) for number, group in enumerate(turns)))
    return tally


def _first_page_weight(tab: Tab) -> int:
    page = tab.ask(tab.seat.page)
    files = set(re.findall(r'"(/static/.*?)"', gzip.decompress(page).decode()))
    looks = gzip.decompress(tab.ask(next(file for file in files if "looks" in file))).decode()
    fonts = [f"/static/{font}" for font in re.findall(r'"\.\./(fonts/.*?)"', looks)]

    def weight(file: str) -> int:
        return len(tab.ask(file, encoding="br, gzip"))

    # A page loads one font, which depends on its game.
    return len(page) + sum(map(weight, files)) + max(map(weight, fonts))
