"""Across campaigns: what is waiting for someone, and what has happened since they last looked."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaign.models import Event
from campaign.play.stamps import MOST_UNREAD
from campaign.visible import scenes
from campaign.visible.attendance import AwayQuestion, away_questions
from campaign.visible.campaigns import SeenCampaign, see_campaign
from campaign.visible.dates import SeenDate, next_dates
from campaign.visible.events import readable_among, related_to, with_ids
from campaign.visible.known import known_to_each
from campaign.visible.viewer import Viewer
from campaign.visible.waiting import Item, Kind, in_campaigns
from campaign.web.shared.drawing.to_do import ToDo, to_do

_EVENTS_READ = 3
_SCENES_SHOWN = 2


@dataclass(frozen=True)
class CampaignSummary:
    campaign: SeenCampaign
    to_do: list[ToDo]
    waiting: list[Item]
    unread: int
    news: list[scenes.Scene]
    next_date: SeenDate | None
    away_questions: list[AwayQuestion]

    @property
    def asks_about_the_date(self) -> bool:
        return any(each.kind in (Kind.DATE, Kind.ABSENCE) for each in self.waiting)

    @property
    def needs_a_character(self) -> bool:
        return any(each.kind is Kind.NO_CHARACTER for each in self.waiting)

    @property
    def identity_questions(self) -> list[Item]:
        return [each for each in self.waiting if each.kind is Kind.IDENTITY]

    @property
    def published_books(self) -> list[Item]:
        return [each for each in self.waiting if each.kind is Kind.BOOK]

    @property
    def unread_label(self) -> str:
        return f"{MOST_UNREAD - 1}+" if self.unread == MOST_UNREAD else str(self.unread)


def summaries(viewers: Sequence[Viewer]) -> list[CampaignSummary]:
    newest = [id for viewer in viewers for id in viewer.membership.unread[-_EVENTS_READ:]]
    unread = readable_among(viewers, with_ids(list(map(UUID, newest)))) if newest else []
    news = scenes.with_their_scenes(viewers, [event for _, event in unread])
    related = related_to(viewers, news)
    states, dates = known_to_each(viewers), next_dates(viewers)
    waiting = in_campaigns(states, dates)
    return [
        CampaignSummary(
            see_campaign(viewer),
            to_do(known),
            [each for each in waiting if each.viewer is viewer],
            len(viewer.membership.unread),
            scenes.see_scenes(viewer, _newest_scenes(viewer, news), related),
            date,
            away_questions(known, date),
        )
        for viewer, known, date in zip(viewers, states, dates, strict=True)
    ]


def _newest_scenes(viewer: Viewer, events: Sequence[Event]) -> list[list[Event]]:
    groups = scenes.grouped(each for each in events if each.campaign_id == viewer.campaign.id)
    return scenes.latest(groups, _SCENES_SHOWN)
