from uuid import UUID

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from campaign.play import triggers
from campaign.visible.triggers import disorder
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import done, form_page, page_of, posted, refusals_on
from campaign.web.triggers.forms import TriggerForm


@gm_view
def edit(request: Request, gm: Viewer, disorder_id: UUID) -> HttpResponse:
    row = disorder(gm, disorder_id)
    form = TriggerForm(posted(request), row)
    if form.is_valid():
        with refusals_on(form):
            triggers.write(gm, row, form.cleaned_data["trigger"], form.opened())
            return done(request, "Saved.", row.character)
    name = gm.portrayal.name_of(row.character_id, row.character.name)
    return form_page(
        request,
        "form.html",
        form,
        title=f"The trigger of {name}'s {row.name}",
        lead="You are reminded of it beside any scene or page that mentions it.",
        readers="The GM alone",
        button="Save",
    )


@require_POST
@gm_view
def came_up(request: Request, gm: Viewer, disorder_id: UUID) -> HttpResponse:
    triggers.note_that_it_came_up(gm, disorder(gm, disorder_id))
    return done(request, "Noted.", page_of(gm, "screen"))
