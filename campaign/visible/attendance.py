"""What the players' answers for the next date leave the GM to decide."""

from typing import NamedTuple

from campaign.text.paths import path_to
from campaign.visible.action_links import ActionLinks
from campaign.visible.dates import Answer, SeenDate
from campaign.visible.known import KnownState
from mechanics.actions import Action
from mechanics.common.presence import mark_away, mark_back
from mechanics.engine.availability import why_not


class Marking(NamedTuple):
    character: str
    url: str


class AwayQuestion(NamedTuple):
    player: str
    is_coming: bool
    markings: list[Marking]
    settle_url: str


def away_questions(known: KnownState, date: SeenDate | None) -> list[AwayQuestion]:
    """A no asks about characters who are here, and a yes about those who are away."""
    if not (date and known.viewer.is_gm):
        return []
    return [
        AwayQuestion(
            reply.name,
            is_coming,
            markings,
            path_to("settle_answer", known.viewer.campaign.id, reply.member_id),
        )
        for reply in date.replies
        if reply.answer in (Answer.YES, Answer.NO) and not reply.settled
        for is_coming in [reply.answer == Answer.YES]
        if (markings := _markings(known, mark_back if is_coming else mark_away, reply.user_id))
    ]


def ways_back(known: KnownState, date: SeenDate | None) -> list[Marking]:
    """Offers to bring back those who are away, and whom no question is about."""
    if not (date and known.viewer.is_gm):
        return []
    return [
        marking
        for reply in date.replies
        if reply.answer != Answer.YES or reply.settled
        for marking in _markings(known, mark_back, reply.user_id)
    ]


def _markings(known: KnownState, action: Action, player_id: int) -> list[Marking]:
    theirs = (view for view in known.characters if known.played_by(view).user_id == player_id)
    able = (view.character for view in theirs if not why_not(action, view))
    campaign_id = known.viewer.campaign.id
    return [
        Marking(each.name, ActionLinks(campaign_id, action.key, each.id).quick)
        for each in able
        if not (each.npc or each.left)
    ]
