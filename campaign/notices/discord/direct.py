"""Direct messages as a way of sending. They hold what waits, private words included."""

import logging
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import httpx
from django.db.models import QuerySet

from campaign.models import DiscordChannel, DiscordDirectMessage, DiscordLink
from campaign.notices import news
from campaign.notices.courier import Answer, Courier, Verdict
from campaign.notices.discord import bot, client
from campaign.notices.discord.components import BUTTONS_IN_A_ROW, Option, Style, Verb, buttons
from campaign.notices.discord.message import Message, bold, in_full, plain, quoted
from campaign.serving import site_settings
from campaign.visible.waiting import Item, Kind
from campaign.visible.waiting.characters import withheld_prompts
from campaign.visible.waiting.items import CharacterItem

logger = logging.getLogger(__name__)


class Composed(NamedTuple):
    message: Message
    told: list[str]


class DirectMessageCourier(Courier[DiscordLink, DiscordDirectMessage, Composed]):
    name = "direct message"
    destination_field = "link"
    # The table may be waiting for a private roll.
    gather_seconds = 2

    @cached_property
    def http(self) -> httpx.Client:
        return client.connect()

    def gather(self) -> None:
        news.gather(self.destinations())

    def destinations(self) -> QuerySet[DiscordLink]:
        links = DiscordLink.objects.filter(direct_messages=True, user__is_active=True)
        return links if site_settings.discord_application().bot_token else links.none()

    def due(self) -> QuerySet[DiscordDirectMessage]:
        return DiscordDirectMessage.objects.select_related("link__user")

    def compose(self, item: DiscordDirectMessage) -> Composed | None:
        fresh, keys = news.news_for(item.link)
        fresh = _not_in_a_channel(fresh)
        if not fresh:
            return None
        campaigns = {each.viewer.campaign.id: each.campaign for each in fresh}
        lines = [
            line
            for id, name in campaigns.items()
            for theirs in [[each for each in fresh if each.viewer.campaign.id == id]]
            for line in (bold(name), *lines_for(theirs, whole=len(fresh) == 1))
        ]
        to_read = [option_to_read(each) for each in fresh if each.addressed]
        to_answer = [
            Option(f"Answer in {name}", Verb.WAITING.id(id), style=Style.PRIMARY)
            for id, name in campaigns.items()
        ]
        rows = [*buttons(to_read[:BUTTONS_IN_A_ROW]), *buttons(to_answer[:BUTTONS_IN_A_ROW])]
        return Composed(Message(lines, fresh[0].path, rows=rows), keys)

    def send(self, item: DiscordDirectMessage, words: Composed) -> Answer:
        link = item.link
        if not link.direct_channel:
            answer, link.direct_channel = bot.open_direct_channel(self.http, link.number)
            if not link.direct_channel:
                return answer
            DiscordLink.objects.filter(id=link.id).update(direct_channel=link.direct_channel)
        return bot.send(self.http, link.direct_channel, words.message)[0]

    def delivered(self, item: DiscordDirectMessage, words: Composed) -> None:
        DiscordLink.objects.filter(id=item.link_id).update(told=words.told)

    def failed(self, item: DiscordDirectMessage, answer: Answer, *, kept: bool) -> None:
        if answer.verdict is Verdict.GONE:
            link = DiscordLink.objects.filter(id=item.link_id)
            link.update(direct_messages=False, direct_channel="", problem=answer.problem)
        elif not kept:
            logger.error("A direct message to %s was given up. %s", item.link.user, answer.problem)


def lines_for(items: Iterable[Item], *, whole: bool = False) -> Iterator[str]:
    """The items' lines, for a message that only their viewer can read."""
    for item in items:
        yield f"- {plain(item.headline)}"
        words = item.addressed.words if item.addressed else item.quote
        yield from in_full(words) if whole else [quoted(words)]


def option_to_read(item: Item) -> Option:
    assert item.addressed
    id = Verb.READ.id(item.viewer.campaign.id, item.addressed.event.id)
    return Option(item.headline, id, item.addressed.words)


def note_shown(link: DiscordLink, items: Iterable[Item]) -> None:
    """What a reply has just put in front of someone needs no message of its own."""
    if link.direct_messages and (new := [e.key for e in items if e.key not in link.told]):
        link.told = [*link.told, *new]
        DiscordLink.objects.filter(id=link.id).update(told=link.told)


def _not_in_a_channel(items: list[Item]) -> list[Item]:
    """An open request to roll has its button in the campaign's channel, unless it is withheld."""
    posting = DiscordChannel.objects.filter(
        campaign__in={each.viewer.campaign.id for each in items},
        campaign__webhook__roll_requests=True,
        campaign__webhook__gone=False,
    )
    bound = set(posting.values_list("campaign", flat=True))
    campaigns = {each.viewer.campaign for each in items if each.viewer.campaign.id in bound}
    withheld = {id for campaign in campaigns for id in withheld_prompts(campaign)}

    def has_a_button(item: Item) -> bool:
        is_open = item.kind is Kind.ROLL and not item.is_private
        is_withheld = isinstance(item, CharacterItem) and item.prompt_id in withheld
        return is_open and not is_withheld and item.viewer.campaign.id in bound

    return [each for each in items if not has_a_button(each)]
