"""Groups at their tables, and tabs that ask a real server what the pages' scripts would."""

import gzip
import re
import time
from contextlib import closing
from dataclasses import dataclass, field
from html import unescape
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from bench import sites
from campaign.models import Membership, User
from campaign.play import actions, campaigns
from campaign.play.ledger import writing
from mechanics.creation import Newcomer

PLAYERS = 4
_TOKEN = "t" * 32
_POLL = re.compile(r'hx-get="(/poll/.*?)"')


class Seat(NamedTuple):
    session: str
    page: str


class Group(NamedTuple):
    seats: list[Seat]
    """The GM's first."""
    threat_url: str


@dataclass
class Tally:
    milliseconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def new_group(number: int) -> Group:
    users = [User.objects.create_user(f"load-{number}-{seat}") for seat in range(1 + PLAYERS)]
    gm = campaigns.begin(users[0], f"Group {number}", "bright-future")
    Membership.objects.bulk_create(Membership(campaign=gm.campaign, user=u) for u in users[1:])
    with writing(gm) as ledger:
        for player in users[1:]:
            ledger.sign(gm)
            actions.admit(ledger, Newcomer(name=player.username), player)
    here = gm.campaign.get_absolute_url()
    sessions = [sites.logged_in(user).cookies["sessionid"].value for user in users]
    seats = list(map(Seat, sessions, [f"{here}screen/", *[here] * PLAYERS]))
    return Group(seats, f"{here}characters/{ledger.events[-1].character_id}/actions/threat/")


def threaten(port: int, group: Group, tally: Tally, words: str = "") -> None:
    form = {"input-entry": "corpse", "input-modifier": "20", "input-description": words}
    Tab(port, group.seats[0], tally).ask(group.threat_url, form | {"once": uuid4().hex})


class Tab:
    def __init__(self, port: int, seat: Seat, tally: Tally) -> None:
        self.port, self.seat, self.tally = port, seat, tally
        self.poll = ""

    def ask(self, url: str, form: dict[str, str] | None = None, encoding: str = "gzip") -> bytes:
        headers = {
            "Cookie": f"sessionid={self.seat.session}; csrftoken={_TOKEN}",
            "Accept-Encoding": encoding,
            "X-CSRFToken": _TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
            **({"HX-Request": "true", "HX-Target": "dialog-body"} if form else {}),
        }
        content = urlencode(form) if form else None
        start = time.perf_counter()
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as connection:
                connection.request("POST" if form else "GET", url, content, headers)
                response = connection.getresponse()
                body = response.read()
        except (OSError, HTTPException) as error:
            self.tally.errors.append(f"{url}: {error!r}")
            return b""
        self.tally.milliseconds.append((time.perf_counter() - start) * 1000)
        if response.status not in (200, 204):
            self.tally.errors.append(f"{url}: {response.status}")
        return body

    def open(self) -> None:
        [poll] = _POLL.findall(gzip.decompress(self.ask(self.seat.page)).decode())
        self.poll = unescape(poll)

    def hear(self, said: bytes) -> None:
        """A message that names a campaign needs no poll."""
        if said.split()[2:]:
            self.open()
        elif changed := _POLL.search(self.ask(self.poll, encoding="").decode()):
            self.poll = unescape(changed[1])
            self.ask(self.seat.page)
