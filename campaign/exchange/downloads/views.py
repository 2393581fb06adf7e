"""Downloads, and the two uploads."""

from django.http import HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_GET

from campaign.exchange.campaign_file.exporting import export_campaign
from campaign.exchange.csv_writing import CSV_TYPE
from campaign.exchange.downloads import timelines
from campaign.exchange.downloads.players_copy import export_players_copy
from campaign.exchange.transfers import download
from campaign.visible.viewer import Viewer
from campaign.web.shared.http.guards import Request, member_view
from campaign.web.shared.http.heavy import heavy


@member_view
@require_GET
@heavy
def export(request: Request, viewer: Viewer) -> HttpResponseBase:
    if viewer.is_gm:
        return download(viewer, ".json", "application/json", export_campaign(viewer))
    parts = export_players_copy(viewer.with_stored_names())
    return download(viewer, "-players-copy.json", "application/json", parts)


@member_view
@require_GET
@heavy
def timeline_markdown(request: Request, viewer: Viewer) -> HttpResponseBase:
    parts = timelines.as_markdown(viewer.with_stored_names(), timezone.get_current_timezone())
    return download(viewer, "-timeline.md", "text/markdown; charset=utf-8", parts)


@member_view
@require_GET
@heavy
def timeline_csv(request: Request, viewer: Viewer) -> HttpResponseBase:
    parts = timelines.as_csv(viewer.with_stored_names(), timezone.get_current_timezone())
    return download(viewer, "-timeline.csv", CSV_TYPE, parts)
