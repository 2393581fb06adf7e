from uuid import UUID

from django.http import HttpResponse

from campaign.visible import planned_scenes as visible
from campaign.visible.known import known_to
from campaign.visible.lines import reader_for
from campaign.visible.viewer import Viewer
from campaign.web.forecast.forecasts import ComingScenes
from campaign.web.forecast.forms import OrderForm
from campaign.web.forecast.steps import ordeal_of
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.heavy import sometimes_heavy
from campaign.web.shared.http.responses import form_page


@gm_view
@sometimes_heavy
def forecast(request: Request, gm: Viewer, adventure_id: UUID | None = None) -> HttpResponse:
    """The plan's page asks after every change in the campaign, and says what it has `seen`."""
    known = known_to(gm)
    adventure = (
        visible.adventure(gm, adventure_id) if adventure_id else visible.adventures(gm).first()
    )
    scenes = visible.planned_scenes(gm).filter(adventure=adventure)
    reader = reader_for(known)
    ordeals = {scene: ordeal_of(scene, known.state, reader) for scene in scenes}
    form = OrderForm(
        request.GET, [s for s, each in ordeals.items() if each.steps or each.assumptions]
    )
    coming = ComingScenes.of(known.state, [ordeals[scene] for scene in form.chosen()])
    digest, in_the_plan = coming.digest(), request.htmx.target == "forecast"
    if in_the_plan and request.GET.get("seen") == digest:
        return HttpResponse(status=204)
    template = "forecast/_forecast.html" if in_the_plan else "forecast/forecast.html"
    return form_page(
        request, template, form, forecast=coming.forecast(), digest=digest, adventure=adventure
    )
