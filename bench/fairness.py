"""Actions in other campaigns while four of each heavy thing run, on a real server on loopback."""

import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import Any
from uuid import uuid4

import httpx
from django.conf import settings
from PIL import Image

from bench import holds, notes, sites
from campaign.exchange.campaign_file.exporting import export_campaign
from campaign.models import Campaign, User
from campaign.play import actions, campaigns, planning
from campaign.visible.viewer import Viewer, viewer_of
from mechanics.actions import Command
from mechanics.creation import Newcomer

EVENTS = 5_000
AT_ONCE = 4
SECONDS = 4
ACTIONS_A_SECOND = 15
NOTES = 200
_TOKEN = "t" * 32
_STURDY = {"level": 17, "cha": 18, "wis": 18, "int": 18}


class Person:
    def __init__(self, port: int, gm: Viewer) -> None:
        self.home = gm.campaign.get_absolute_url()
        session = sites.logged_in(gm.membership.user).cookies["sessionid"].value
        self.client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            cookies={"sessionid": session, "csrftoken": _TOKEN},
            headers={"X-CSRFToken": _TOKEN, "Connection": "close"},  # So that any worker is met.
            timeout=600,
            trust_env=False,
        )

    def ask(self, method: str, path: str, **sent: Any) -> httpx.Response:
        url = path if path.startswith("/") else self.home + path
        while (answer := self.client.request(method, url, **sent)).status_code == 429:
            time.sleep(int(answer.headers["Retry-After"]))
        assert answer.status_code < 400, f"{url} answered {answer.status_code}"
        return answer

    def post(self, path: str, files: Any = None, **form: Any) -> httpx.Response:
        return self.ask("POST", path, data={"once": uuid4().hex, **form}, files=files)


def run(folder: Path) -> None:
    during_heavy_work(folder)
    holds.run(sites.demo(folder, EVENTS))


def during_heavy_work(folder: Path) -> None:
    sites.use(data_dir := sites.demo(folder, EVENTS))
    long = Campaign.objects.earliest("created_at")
    author = viewer_of(long.creator, long.id)
    tables = [_table(f"table-{number}", 1) for number in range(10)]
    planners = [_planner(number) for number in range(AT_ONCE)]
    crowds = [_table(f"crowd-{number}", 60) for number in range(AT_ONCE)]
    print("\n| Actions elsewhere | Median, ms | 99% within, ms | Heavy jobs done |")
    print("|---|--:|--:|--:|")
    with sites.serving(data_dir) as (port, _):
        acts = [partial(_check, Person(port, gm), party[0]) for gm, party in tables]
        for act in acts * 3:
            act()
        _measure("Alone (the baseline)", acts, [], lambda person: None)
        readers = [Person(port, author) for _ in range(AT_ONCE)]
        gms = [Person(port, gm) for gm in planners]
        crowded = {Person(port, gm): party for gm, party in crowds}
        file = {"file": ("campaign.json", "".join(export_campaign(author)).encode())}
        vault, photo = {"file": ("notes.zip", _vault())}, {"picture": ("photo.png", _photo())}
        heavy: list[tuple[str, list[Person], Callable[[Person], object]]] = [
            ("forecasts of 30 scenes for six", gms, _fetching("plan/forecast/")),
            ("odds for 60 characters", list(crowded), lambda gm: _odds(gm, crowded[gm])),
            ("exports", readers, _fetching("export/")),
            ("timelines as CSV", readers, _fetching("timeline.csv")),
            ("chronicles as EPUB", readers, _fetching("chronicle.epub")),
            (f"imports of {NOTES} notes", gms, partial(_import_notes, vault=vault)),
            ("downloads of those notes", gms, _fetching("notes.zip")),
            ("pictures of 24 megapixels", gms, lambda gm: gm.post("cover/", photo)),
            ("campaign imports", gms, lambda gm: gm.post("/campaigns/import/", file)),
        ]
        for label, people, job in heavy:
            _measure(f"Four {label}", acts, people, job)
        copies = Campaign.objects.filter(name=long.name).exclude(id=long.id)[:AT_ONCE]
        owners = [Person(port, viewer_of(copy.creator, copy.id)) for copy in copies]
        _measure("Four deletions", acts, owners, partial(_delete, name=long.name), again=False)


def _measure(
    label: str,
    acts: list[partial[float]],
    people: list[Person],
    job: Callable[[Person], object],
    *,
    again: bool = True,
) -> None:
    """Actions keep to their timetable, however slow the earlier ones are, until the jobs end."""
    start = time.monotonic()

    def work(person: Person) -> int:
        for done in count(1):
            job(person)
            if not again or time.monotonic() > start + SECONDS:
                return done
        raise AssertionError

    with ThreadPoolExecutor(100) as pool:
        jobs, timed = [pool.submit(work, person) for person in people], []
        for number, act in enumerate(cycle(acts)):
            if number >= SECONDS * ACTIONS_A_SECOND and all(each.done() for each in jobs):
                break
            time.sleep(max(0, start + number / ACTIONS_A_SECOND - time.monotonic()))
            timed.append(pool.submit(act))
    cuts = quantiles((each.result() for each in timed), n=100, method="inclusive")
    done = sum(each.result() for each in jobs)
    print(f"| {label} | {cuts[49]:.0f} | {cuts[98]:.0f} | {done} |")


def _check(gm: Person, character: str) -> float:
    """Milliseconds for one check, which leaves the character able to take the next."""
    form = {"input-ability": "wis", "input-dc": 10, "once": uuid4().hex}
    in_the_dialog = {"HX-Request": "true", "HX-Target": "dialog-body"}
    start = time.perf_counter()
    gm.ask("POST", f"characters/{character}/actions/check/", data=form, headers=in_the_dialog)
    return (time.perf_counter() - start) * 1000


def _fetching(path: str) -> Callable[[Person], object]:
    return lambda person: person.ask("GET", path)


def _odds(gm: Person, party: list[str]) -> None:
    form: dict[str, Any] = {"input-entry": "corpse", "characters": party}
    answer = gm.ask("POST", "actions/threat/odds/", data=form, headers={"HX-Request": "true"})
    assert answer.text.count("odds-row") >= len(party)


def _import_notes(gm: Person, vault: Any) -> None:
    [upload] = re.findall(r'name="upload" value="(.*?)"', gm.post("notes/import/", vault).text)
    gm.post("notes/import/confirm/", upload=upload)


def _delete(owner: Person, name: str) -> None:
    owner.post("settings/delete/", name=name, erase_now="on")
    while Campaign.objects.filter(deleted=True).exists():
        time.sleep(0.2)


def _table(name: str, size: int) -> tuple[Viewer, list[str]]:
    gm = campaigns.begin(User.objects.create_user(name), name, "bright-future")
    party = [Newcomer(name=f"Hero {number}", sheet=_STURDY) for number in range(size)]
    return gm, [str(event.character_id) for event in actions.create_characters(gm, party)]


def _planner(number: int) -> Viewer:
    gm, party = _table(f"planner-{number}", 6)
    aspects = ("detachment", "trauma", "unnatural")
    threats = [{"aspect": aspect, "level": level} for level in "123" for aspect in aspects]
    for place, inputs in enumerate(islice(cycle(threats), 30)):
        planning.add(gm, f"Scene {place}", [Command("threat", id, inputs) for id in party])
    return gm


def _vault() -> bytes:
    notes.write_vault(path := Path(settings.DATA_DIR) / "small-vault.zip", NOTES)
    return path.read_bytes()


def _photo() -> bytes:
    blotches = Image.frombytes("RGB", (60, 40), Random(1).randbytes(60 * 40 * 3))
    blotches.resize((6000, 4000)).save(file := BytesIO(), "PNG", compress_level=1)
    return file.getvalue()
