from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_GET, require_POST

from campaign.models import PushSubscription
from campaign.notices.push import client, devices
from campaign.play import stamps
from campaign.text.paths import path_to
from campaign.web.phone.forms import SubscriptionForm, TabForm
from campaign.web.shared.http.guards import Request, viewers_for

_GROUND = "#14151a"


@login_not_required
@require_GET
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"frayed/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "name": "Frayed",
        "id": path_to("home"),
        "start_url": path_to("home"),
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@login_not_required
@require_GET
def service_worker(request: HttpRequest) -> HttpResponse:
    unreachable = render_to_string("phone/unreachable.html")
    script = render_to_string("phone/service-worker.js", {"unreachable": unreachable})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_GET
def push_key(request: Request) -> HttpResponse:
    return _in_words(client.public_key())


@require_POST
def subscribe(request: Request) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    if not form.is_valid():
        return _in_words(str(next(iter(form.errors.values()))[0]), status=422)
    device = PushSubscription(
        user=request.user,
        login_id=request.session.session_key or "",
        site_host=split_domain_port(request.get_host())[0][:255],
        **form.cleaned_data,
    )
    devices.subscribe(device)
    # Pages that are open elsewhere reload, and so begin to say when they are in front.
    stamps.move_for(viewers_for(request))
    return HttpResponse(status=204)


@require_POST
def unsubscribe(request: Request) -> HttpResponse:
    request.user.push_subscriptions.filter(login=request.session.session_key).delete()
    return HttpResponse(status=204)


@require_POST
def note_tab(request: Request) -> HttpResponse:
    form = TabForm(request.POST)
    if not form.is_valid():
        return _in_words("A tab needs its number.", status=422)
    devices.note_tab(request.user, **form.cleaned_data)
    return HttpResponse(status=204)


def _in_words(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
