from django.http import HttpResponse
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from campaign import games
from campaign.play.rules import Overtaken, carried_over
from campaign.play.rules import change as change_rules
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.rules.own_words import WORDS
from campaign.web.shared.drawing.rulebook import rulebook
from campaign.web.shared.http.guards import Request, gm_view, member_view
from campaign.web.shared.http.responses import go_to, one_time_key, page_of
from campaign.web.shared.http.rules_preview import preview_page
from mechanics.formats import rules_file


@member_view
def rules(request: Request, viewer: Viewer) -> HttpResponse:
    editable = viewer.is_gm and games.game_file_of(games.source_of(viewer.campaign)) is not None
    context = {"book": rulebook(known_to(viewer)), "editable": editable}
    return render(request, "rules/rules.html", context)


@require_POST
@gm_view
def change(request: Request, gm: Viewer) -> HttpResponse:
    """Save what a preview showed."""
    wanted = rules_file.read(request.POST.get("rules", ""))
    pages = {each.key: page_of(gm, "rule_table", each.key) for each in gm.rules.tables}
    pages[WORDS] = page_of(gm, "rule_sentences")
    table = next((key for key in pages if key == request.POST.get("table")), "")
    try:
        change_rules(gm, wanted, seen=request.POST.get("seen", ""), key=one_time_key(request))
    except Overtaken as overtaken:
        made_from = slugify(request.POST.get("made_from", ""))
        wanted = carried_over(gm.campaign, wanted, made_from)
        return preview_page(request, gm, wanted, overtaken.reason, table)
    return go_to(request, "The rules are changed.", pages.get(table, page_of(gm, "rules")))
