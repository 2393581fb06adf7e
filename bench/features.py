"""One request to each feature of a grown campaign, through pages, the API and Discord."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import uuid4

from django.test import Client

from bench.discord import InDiscord
from bench.grown import PARAGRAPH, SIGHT, Grown
from campaign.discord.interactions import Type
from campaign.models import ApiToken, User
from campaign.play import book_links
from campaign.text.paths import path_to

Requests = dict[str, Callable[[], Any]]
IN_DIALOG = {"HX-Request": "true", "HX-Target": "dialog-body"}


def requests_to(grown: Grown) -> Requests:
    gm, player = (_client(user) for user in grown.users[:2])
    return _pages(grown, gm, player) | _forms(grown, gm, player) | _api(grown) | _discord(grown)


def _client(user: User) -> Client:
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def _pages(grown: Grown, gm: Client, player: Client) -> Requests:
    here = grown.gm.campaign.get_absolute_url()
    sheet = f"{here}characters/{grown.party[0]}/"
    pages = {
        "Home": (player, "/"),
        "Party": (player, here),
        "GM screen": (gm, f"{here}screen/"),
        "Sheet": (player, sheet),
        "Chart": (player, f"{sheet}chart/"),
        "Timeline": (player, f"{here}timeline/"),
        "Search": (player, f"{here}timeline/?q=lamps"),
        "An event's comments": (player, grown.discussed.get_absolute_url()),
        "Recap": (player, f"{here}sessions/1/"),
        "Digest": (gm, f"{here}digest/"),
        "Inbox": (gm, "/inbox/"),
        "People": (gm, f"{here}people/"),
        "World": (player, f"{here}world/"),
        "A page of the world": (
            player,
            grown.gm.campaign.pages.get(name="Place 0").get_absolute_url(),
        ),
        "Map of bonds": (player, f"{here}bonds/"),
        "The party's skills": (gm, f"{here}screen/skills/"),
        "Odds of a line": (gm, f"{here}screen/line/preview/?line=Perception"),
        "Plan": (gm, f"{here}plan/"),
        "Clues": (gm, f"{here}plan/adventures/{grown.adventure.id}/clues/"),
        "What we know": (player, f"{here}what-we-know/"),
        "Forecast": (gm, f"{here}plan/forecast/"),
        "The form for writing": (gm, f"{here}write/"),
        "Chronicle": (player, f"{here}chronicle/"),
        "Published book": (Client(), path_to("published_book", book_links.publish(grown.gm).token)),
        "EPUB": (player, f"{here}chronicle.epub"),
        "Export": (gm, f"{here}export/"),
    }
    return {name: partial(client.get, url) for name, (client, url) in pages.items()}


def _forms(grown: Grown, gm: Client, player: Client) -> Requests:
    here = grown.gm.campaign.get_absolute_url()
    actions = f"{here}characters/{grown.party[0]}/actions"
    threat = {f"input-{key}": value for key, value in SIGHT.items()}
    bond = grown.gm.campaign.bonds.filter(character__id=grown.party[0])[0]
    forms: dict[str, tuple[Client, str, dict[str, Any]]] = {
        "An action": (gm, f"{actions}/threat/", threat | {"audience": "everyone"}),
        "A secret action": (gm, f"{actions}/threat/", threat | {"audience": "gm"}),
        "A skill roll": (
            player,
            f"{actions}/skill_roll/quick/",
            {"inputs": '{"skill": "Perception"}'},
        ),
        "A line, rolled for the party": (
            gm,
            f"{here}screen/line/",
            {"line": "Perception", "how": "myself"},
        ),
        "A comment": (
            player,
            grown.discussed.get_absolute_url(),
            {"text": "Me too.", "audience": "everyone"},
        ),
        "A letter": (gm, f"{here}bonds/{bond.id}/letter/", {"title": "Hello", "text": PARAGRAPH}),
    }
    return {name: partial(_send, *form) for name, form in forms.items()}


def _send(client: Client, url: str, form: dict[str, Any]) -> Any:
    response = client.post(url, form | {"once": uuid4().hex}, headers=IN_DIALOG)
    assert b"data-error" not in response.content, f"{url} was refused"
    return response


def _api(grown: Grown) -> Requests:
    token = ApiToken.objects.issue(grown.users[0], "Benchmark")
    client = Client(headers={"Authorization": f"Bearer {token}"})
    campaign = f"/api/v1/campaigns/{grown.gm.campaign.id}"
    character = f"/api/v1/characters/{grown.party[0]}"
    return {
        "API: characters": partial(client.get, f"{campaign}/characters"),
        "API: one character": partial(client.get, character),
        "API: events": partial(client.get, f"{campaign}/events"),
        "API: an action": partial(
            client.post, f"{character}/actions/threat", {"with": SIGHT}, "application/json"
        ),
    }


def _discord(grown: Grown) -> Requests:
    member = InDiscord(grown.users[1], grown.gm.campaign)
    return {
        "Discord: suggestions": partial(member.types, "roll", Type.AUTOCOMPLETE, what="Per"),
        "Discord: `/roll`": partial(member.types, "roll", what="Perception"),
        "Discord: `/sheet`": partial(member.types, "sheet"),
        "Discord: `/waiting`": partial(member.types, "waiting"),
    }
