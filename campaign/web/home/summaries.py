"""Across campaigns: what is waiting for someone, and what has happened since they last looked."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaign.models import Event
from campaign.play.stamps import MOST_UNREAD
from campaign.visible import scenes
from campaign.visible.campaigns import SeenCampaign, see_campaign
from campaign.visible.dates import SeenDate, next_dates
from campaign.visible.events import readable_among, related_to, with_ids
from campaign.visible.known import known_to_each
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.attendance import AwayQuestion, away_questions
from campaign.web.shared.drawing.to_do import ToDo, needs_a_character, to_do

_EVENTS_READ = 3
_SCENES_SHOWN = 2


@dataclass(frozen=True)
class CampaignSummary:
    campaign: SeenCampaign
    to_do: list[ToDo]
    needs_a_character: bool
    unread: int
    news: list[scenes.Scene]
    next_date: SeenDate | None
    away_questions: list[AwayQuestion]

    @property
    def asks_about_the_date(self) -> bool:
        date = self.next_date
        return bool(self.away_questions or (date and date.may_answer and not date.mine))

    @property
    def unread_label(self) -> str:
        return f"{MOST_UNREAD - 1}+" if self.unread == MOST_UNREAD else str(self.unread)


def summaries(viewers: Sequence[Viewer]) -> list[CampaignSummary]:
    newest = [id for viewer in viewers for id in viewer.membership.unread[-_EVENTS_READ:]]
    unread = readable_among(viewers, with_ids(ids=list(map(UUID, newest)))) if newest else []
    news = scenes.with_their_scenes(viewers, [event for _, event in unread])
    related = related_to(viewers, news)
    return [
        CampaignSummary(
            see_campaign(viewer),
            to_do(known),
            needs_a_character(known),
            len(viewer.membership.unread),
            scenes.see_scenes(viewer, _newest_scenes(viewer, news), related),
            date,
            away_questions(known, date),
        )
        for viewer, known, date in zip(
            viewers, known_to_each(viewers), next_dates(viewers), strict=True
        )
    ]


def _newest_scenes(viewer: Viewer, events: Sequence[Event]) -> list[list[Event]]:
    groups = scenes.grouped(each for each in events if each.campaign_id == viewer.campaign.id)
    return scenes.latest(groups, _SCENES_SHOWN)
