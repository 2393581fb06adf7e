"""What stands around a page. Each part is worked out only if a template asks for it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from campaign.models import PushSubscription
from campaign.visible.pages import ListedPage, handout_of
from campaign.web.frame.banner import Notices, notices
from campaign.web.frame.seen import Seen
from campaign.web.shared.http.guards import Request, inbox_for, viewers_for


@dataclass
class Frame:
    request: Request
    campaign_id: UUID | None
    """The page's campaign, if it belongs to one."""

    @property
    def poll_query(self) -> str:
        members = [each.membership for each in viewers_for(self.request)]
        return Seen.of(members, str(self.campaign_id)).query

    @property
    def inbox_count(self) -> int:
        return len(inbox_for(self.request))

    @property
    def is_in_a_campaign(self) -> bool:
        return bool(viewers_for(self.request))

    @property
    def is_a_player(self) -> bool:
        return not all(each.is_gm or each.campaign.archived for each in viewers_for(self.request))

    @cached_property
    def logins_pushed_to(self) -> list[str]:
        theirs = PushSubscription.objects.logged_in().filter(user=self.request.user)
        return list(theirs.values_list("login", flat=True)) if self.request.user.tried_push else []

    @property
    def is_pushed_to_here(self) -> bool:
        return self.request.session.session_key in self.logins_pushed_to

    @cached_property
    def handout(self) -> ListedPage | None:
        return handout_of(self.request.viewer) if self.campaign_id else None

    @cached_property
    def here(self) -> Notices:
        viewers = [self.request.viewer] if self.campaign_id else viewers_for(self.request)
        return notices(viewers, self.campaign_id)

    @cached_property
    def elsewhere(self) -> Notices:
        here = self.campaign_id
        others = [each for each in viewers_for(self.request) if here and each.campaign.id != here]
        return notices(others, here)
