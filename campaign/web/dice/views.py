from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaign.play import free_rolls
from campaign.visible.events import see
from campaign.visible.viewer import Viewer
from campaign.web.dice.forms import DiceForm
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.responses import form_page, one_time_key, page_of, posted, refusals_on
from mechanics.state import Audience


@member_view
def roll_dice(request: Request, viewer: Viewer) -> HttpResponse:
    form = DiceForm(posted(request), viewer)
    form.initial["audience"] = request.GET.get("audience", Audience.EVERYONE)
    if form.is_valid():
        with refusals_on(form):
            [event] = free_rolls.roll(viewer, form.roll(), key=one_time_key(request))
            if not request.htmx:
                return redirect(page_of(viewer, "result", event.submission_id))
            return render(request, "dice/rolled.html", {"seen": see(viewer, event), "form": form})
    return form_page(request, "dice/roll.html", form, title="Roll dice", button="Roll")
