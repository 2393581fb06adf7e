from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.models import User
from campaign.play import deleting, stamps
from campaign.serving import daily_backups
from campaign.visible.campaigns import see_campaign
from campaign.web.home.summaries import summaries
from campaign.web.shared.http.guards import Request, inbox_for, viewers_for
from campaign.web.shared.http.responses import done

_FROM_THE_INBOX = 3


def home(request: Request) -> HttpResponse:
    viewers = viewers_for(request)
    in_play = [viewer for viewer in viewers if not viewer.campaign.archived]
    active = summaries(in_play)
    context = {
        "summaries": active,
        "x_card_for": in_play,
        "inbox": inbox_for(request)[:_FROM_THE_INBOX],
        "reset_mail_failed": request.user.is_superuser
        and User.objects.missing_reset_mail().exists(),
        "backup_failed": request.user.is_superuser and daily_backups.problem(),
        "has_deleted": deleting.recoverable_by(request.user).exists(),
        "waiting": [
            summary
            for summary in active
            if summary.waiting or not all(each.spent for each in summary.to_do)
        ],
        "with_news": [summary for summary in active if summary.unread],
        "answered_here": {each.character_id for summary in active for each in summary.to_do},
        "archived": [see_campaign(viewer) for viewer in viewers if viewer.campaign.archived],
    }
    return render(request, "home/home.html", context)


@require_POST
def mark_all_read(request: Request) -> HttpResponse:
    stamps.mark_all_read(viewers_for(request))
    return done(request, "You are up to date.", "home")
