"""Each page and action in this process, after a short history and a long one, in processor time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any, NamedTuple
from uuid import uuid4

from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench import sites
from campaign.models import Campaign, Membership, User
from campaign.play import actions, words
from campaign.store import memory
from campaign.visible.viewer import Viewer, viewer_of
from mechanics.actions import Command
from mechanics.creation import Newcomer

SHORT, LONG, LONGEST = 1_000, 100_000, 1_000_000
ROUNDS = 9
REPEATS = 5
IN_DIALOG = {"HX-Request": "true", "HX-Target": "dialog-body"}
_SURE_TO_COST_ONE = {"aspect": "trauma", "level": "1", "modifier": -20}
_HEALED = {"trauma": 4}

Request = Callable[[], Any]


class Site(NamedTuple):
    data_dir: Path
    requests: dict[str, Request]
    someone_acts: Callable[[], object]


class Timing(NamedTuple):
    milliseconds: float
    ratio: float


def run(folder: Path, *, long: bool = False) -> None:
    settings.ROOT_URLCONF = "bench.urls"
    sizes = (SHORT, LONG, LONGEST) if long else (SHORT, LONG)
    with ThreadPoolExecutor() as pool:
        list(pool.map(partial(sites.build, folder), sizes))
    prepared = {size: _prepare(sites.demo(folder, size)) for size in sizes}
    after: dict[tuple[str, int], list[Timing]] = defaultdict(list)
    unseen: dict[tuple[str, int], list[Timing]] = defaultdict(list)
    again: dict[tuple[str, int], list[Timing]] = defaultdict(list)
    queries = {}
    sites.settle()
    # Sizes take turns, and so do work and baseline, so that a busy spell falls on both.
    for _ in range(ROUNDS):
        for size, site in prepared.items():
            sites.use(site.data_dir)
            baseline = site.requests["Baseline"]
            for name, request in site.requests.items():
                request()
                memory.forget()
                queries[name] = _queries_of(name, request)
                memory.forget()
                unseen[name, size].append(_timed(request, baseline))
                if name != "Idle poll":
                    site.someone_acts()
                after[name, size].append(_timed(request, baseline))
                if size == SHORT:
                    again[name, size].append(_timed(request, baseline, REPEATS))

    def ratio(timings: list[Timing]) -> float:
        return median(each.ratio for each in timings)

    print(f"\n| Work | ms | After an action | Unseen | Again | At {LONG:,} | Growth | Queries |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, count in queries.items():
        usual = after[name, SHORT]
        print(
            f"| {name} | {median(each.milliseconds for each in usual):.1f} | {ratio(usual):.1f} "
            f"| {ratio(unseen[name, SHORT]):.1f} | {ratio(again[name, SHORT]):.1f} "
            f"| {ratio(after[name, LONG]):.1f} "
            f"| {ratio(after[name, sizes[-1]]) / ratio(usual):.2f} | {count} |"
        )


def _queries_of(name: str, request: Request) -> int:
    with CaptureQueriesContext(connection) as captured:
        status = request().status_code
    assert status in (200, 204), f"{name} answered {status}"
    return len(captured)


def _timed(request: Request, baseline: Request, times: int = 1) -> Timing:
    took = median(_milliseconds(request) for _ in range(times))
    return Timing(took, took / median(_milliseconds(baseline) for _ in range(REPEATS)))


def _milliseconds(request: Request) -> float:
    start = process_time()
    request()
    return (process_time() - start) * 1000


def _evening(gm: Viewer, party: list[str]) -> Callable[[], object]:
    """By turns, a threat to the whole party, some narration, and a threat to one character.

    Each threat changes its sheets, so that no page can draw them as it did before.
    """

    def threaten(ids: list[str]) -> object:
        about_to_snap = gm.campaign.characters.filter(id__in=ids, sheet__trauma__lte=1)
        if healing := [Command("edit_sheet", str(each.id), _HEALED) for each in about_to_snap]:
            actions.perform(gm, healing)
        return actions.perform(gm, [Command("threat", id, _SURE_TO_COST_ONE) for id in ids])

    steps: Iterator[Callable[[], object]] = cycle(
        [
            lambda: threaten(party),
            lambda: words.write(gm, words.Writing(f"The lamp gutters, {uuid4().hex[:4]} times.")),
            lambda: threaten(party[:1]),
        ]
    )
    return lambda: next(steps)()


def _prepare(data_dir: Path) -> Site:
    sites.use(data_dir)
    campaign = Campaign.objects.earliest("created_at")
    # The targets are for someone in six campaigns.
    for spare in Campaign.objects.order_by("created_at")[6:]:
        spare.memberships.all().delete()
    users = [User.objects.get(username=name) for name in ("gm", "player1")]
    gm, player = map(sites.logged_in, users)
    sixth = [Newcomer(name=f"Extra {number}") for number in (5, 6)]
    actions.create_characters(viewer_of(users[0], campaign.id), sixth)
    party = [str(each.id) for each in campaign.characters.filter(npc=False).order_by("order")]
    here = campaign.get_absolute_url()
    sheet = f"{here}characters/{party[0]}/"
    oldest = campaign.events.get(seq=55).id
    # The last player sits out the pages, so that their home page always has everything unread.
    returning = sites.logged_in(User.objects.get(username="player4"))

    def threat() -> Any:
        form = {"input-entry": "corpse", "input-modifier": 20, "once": uuid4().hex}
        return gm.post(f"{sheet}actions/threat/", form, headers=IN_DIALOG)

    def odds() -> Any:
        form = {"input-entry": "tortured", "characters": party}
        return gm.post(f"{here}actions/threat/odds/", form, headers={"HX-Request": "true"})

    requests: dict[str, Request] = {
        "Baseline": lambda: gm.get("/baseline/"),
        "Home, GM of six campaigns": lambda: gm.get("/"),
        "Home, player in six campaigns, all unread": lambda: returning.get("/"),
        "Party": lambda: player.get(here),
        "GM screen": lambda: gm.get(f"{here}screen/"),
        "Sheet": lambda: player.get(sheet),
        "Timeline": lambda: player.get(f"{here}timeline/"),
        "Oldest timeline page": lambda: player.get(f"{here}timeline/?before={oldest}"),
        "Action": threat,
        "Idle poll": _idle_poll(player),
        "Odds for six": odds,
        "Chart": lambda: player.get(f"{sheet}chart/"),
        "Search, common word": lambda: player.get(f"{here}timeline/?q=brawl"),
        "Search, no match": lambda: player.get(f"{here}timeline/?q=zeppelin"),
    }
    another = User.objects.create_user("another")
    other_gm = Viewer(Membership.objects.create(campaign=campaign, user=another, is_gm=True))
    return Site(data_dir, requests, _evening(other_gm, party))


def _idle_poll(client: Client) -> Request:
    """Keeps up with the stamp as a page does, so that all but the first poll find nothing new."""
    url = "/poll/"

    def poll() -> Any:
        nonlocal url
        response = client.get(url, headers={"HX-Request": "true", "Accept-Encoding": ""})
        url = next(iter(re.findall(r'hx-get="(.*?)"', response.content.decode())), url)
        return response

    return poll
