from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import csrf_exempt

from campaign.models import Mailbox, User


@csrf_exempt
@login_not_required
def unsubscribe(request: HttpRequest, mailbox_id: UUID) -> HttpResponse:
    """Mail programs post here with no cookie, and follow no redirect (RFC 8058).

    A GET only asks, since scanners open every link in a message.
    """
    reader = User.objects.filter(id=get_object_or_404(Mailbox, id=mailbox_id).user_id)
    if request.method == "POST":
        reader.update(mail_when_waiting=False, mail_before_session=False)
    subscribed = User.objects.wanting_mail().filter(id__in=reader).exists()
    return render(request, "mail/unsubscribe.html", {"subscribed": subscribed})
