"""The forms for house rules. Each leads to the preview, and saves nothing itself."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign import games
from campaign.games.row_keys import keys_in_use, new_key
from campaign.visible.known import known_to
from campaign.visible.viewer import Viewer
from campaign.web.rules import pasting
from campaign.web.rules.forms import NoteForm, PasteForm, RowForm
from campaign.web.shared.drawing.rulebook import rulebook
from campaign.web.shared.http.guards import Request, gm_view
from campaign.web.shared.http.responses import form_page, posted, refusals_on
from campaign.web.shared.http.rules_preview import preview_page
from mechanics.errors import Refused
from mechanics.tables import SECRET, Cells, GameTable
from mechanics.view import AnyView


class ListedRow(NamedTuple):
    key: str
    name: str
    cells: Sequence[str]
    standing: str
    """Empty for a row as the game has it."""
    way_back: str


@gm_view
def table(request: Request, gm: Viewer, key: str) -> HttpResponse:
    view, found = known_to(gm).view, _table(gm, key)
    rows = [_listed(view, found, each) for each in view.every_row(found) if each not in found.fixed]
    headers = [field.label for name, field in found.columns.items() if name != "name"]
    changed = found.key in gm.rules.house_rows
    shown = {"table": found, "headers": headers, "rows": rows, "changed": changed}
    return render(request, "rules/table.html", shown)


@gm_view
def row(request: Request, gm: Viewer, key: str) -> HttpResponse:
    view, found = known_to(gm).view, _table(gm, key)
    chosen = _chosen_row(request, view, found)
    if not (chosen or found.new):
        raise Refused("The rules need just the rows that this table has.")
    form = RowForm(posted(request), view, found, chosen)
    if form.is_valid():
        with refusals_on(form):
            cells = form.cells()
            row_key = chosen or new_key(cells["name"], keys_in_use(view))
            return _preview_rows(request, gm, found, {row_key: cells})
    title = view.row(found, chosen).name if chosen else f"Add to {found.label}"
    return form_page(request, "form.html", form, title=title, button="Preview")


@gm_view
def paste(request: Request, gm: Viewer, key: str) -> HttpResponse:
    view, found = known_to(gm).view, _table(gm, key)
    form = PasteForm(posted(request), found)
    if form.is_valid():
        with refusals_on(form):
            rows = pasting.read(view, found, form.cleaned_data["lines"])
            if form.cleaned_data.get("only"):
                rows = pasting.hiding_the_rest(view, found, rows)
            return _preview_rows(request, gm, found, rows)
    title = f"Paste into {found.label}"
    return form_page(request, "form.html", form, title=title, button="Preview")


@gm_view
def reset(request: Request, gm: Viewer, key: str) -> HttpResponse:
    """One row, or else the whole table."""
    view, found = known_to(gm).view, _table(gm, key)
    chosen = _chosen_row(request, view, found)
    keys = [chosen] if chosen else view.every_row(found)
    return _preview_rows(request, gm, found, {each: {} for each in keys})


@gm_view
def note(request: Request, gm: Viewer, key: str) -> HttpResponse:
    section = next((each for each in rulebook(known_to(gm)).sections if each.anchor == key), None)
    if section is None:
        raise Http404
    form = NoteForm(posted(request), section.note)
    if form.is_valid():
        rules = games.source_of(gm.campaign)
        with refusals_on(form):
            house = rules.house.with_note(key, form.text())
            return preview_page(request, gm, rules.but(house=house), typed_at=_typed_at(request))
    return form_page(
        request, "form.html", form, title=f"A note on {section.title}", button="Preview"
    )


def _table(gm: Viewer, key: str) -> GameTable[Any]:
    found = next((each for each in gm.rules.tables if each.key == key), None)
    if found is None:
        raise Http404
    return found


def _chosen_row(request: Request, view: AnyView, found: GameTable[Any]) -> str | None:
    key = request.GET.get("row")
    if key and (key not in view.every_row(found) or key in found.fixed):
        raise Refused("That row is no longer in the table.")
    return key


def _listed(view: AnyView, found: GameTable[Any], key: str) -> ListedRow:
    each, added = view.row(found, key), key not in found.released
    cells = dict(zip(found.columns, found.cells(view, each), strict=True))
    cells.pop("name", None)
    standing = ""
    if changed := view.ruleset.house_rows.get(found.key, {}).get(key):
        standing = "Hidden" if key not in view.rows(found) else "Added" if added else "Changed"
        standing += ", secret" if SECRET in changed else ""
    return ListedRow(key, each.name, [*cells.values()], standing, "Remove" if added else "Reset")


def _preview_rows(
    request: Request, gm: Viewer, found: GameTable[Any], rows: Mapping[str, Cells]
) -> HttpResponse:
    rules = games.source_of(gm.campaign)
    house = rules.house.with_rows(found, rows)
    return preview_page(
        request, gm, rules.but(house=house), table=found.key, typed_at=_typed_at(request)
    )


def _typed_at(request: Request) -> str:
    return request.get_full_path() if request.method == "POST" else ""
