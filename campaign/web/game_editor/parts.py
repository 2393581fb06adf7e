"""The pages of one score, action, threshold, table or disorder."""

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.models import GameDraft
from campaign.play import game_drafts
from campaign.text.paths import path_to
from campaign.web.game_editor import drafts, rows
from campaign.web.game_editor.beside import Beside, beside
from campaign.web.game_editor.forms import NewPartForm
from campaign.web.game_editor.guards import Place, draft_view, part_view
from campaign.web.game_editor.kinds import KINDS, Data, formula_names
from campaign.web.game_editor.part_form import PartForm
from campaign.web.shared.http.guards import Request
from campaign.web.shared.http.heavy import sometimes_heavy
from campaign.web.shared.http.responses import form_page, go_to, one_time_key, posted, refusals_on
from mechanics.errors import Refused


@draft_view
def new_game_part(request: Request, draft: GameDraft, kind: str) -> HttpResponse:
    wanted = KINDS[kind]
    form = NewPartForm(posted(request), wanted)
    if form.is_valid():
        id = drafts.id_from(one_time_key(request))
        with refusals_on(form), game_drafts.revising(draft) as present:
            drafts.add_part(present.content, wanted, id, form.cleaned_data["label"])
        if not form.errors:
            return go_to(request, "", f"{path_to('game_part', draft.id, kind, id)}?at=new")
    context = {"title": wanted.addition, "lead": wanted.explanation, "button": "Add it"}
    return form_page(request, "form.html", form, **context)


def _form(request: Request, place: Place) -> PartForm:
    return PartForm(posted(request), place.kind.shape, place.part, place.draft.content)


def _sent(form: PartForm, place: Place) -> Data:
    return form.keyed(place.draft.content[place.kind.name])


@part_view
def game_part(request: Request, place: Place) -> HttpResponse:
    """Every button of the form saves it. `at` is the row that one has just added or moved."""
    draft, kind, at = place.draft, place.kind, request.GET.get("at", "")
    form = _form(request, place)
    if form.is_valid():
        with refusals_on(form):
            return _save(request, place, form)
    found = drafts.checked(draft.content)
    if not (form.is_bound or at):
        form.show(found.within(kind.name, place.position))
    shown = beside(draft, draft.content, found, kind, place.id, {})
    shown.work_out()
    names = formula_names(draft.content, place.part)
    context = {"place": place, "draft": draft, "beside": shown, "at": at, "names": names}
    return form_page(request, "game_editor/part.html", form, **context)


def _save(request: Request, place: Place, form: PartForm) -> HttpResponse:
    draft, kind, part = place.draft, place.kind, _sent(form, place)
    at = rows.press(request.POST, form.root, part, draft.content)
    if pasted := form.cleaned_data.get("pasted"):
        part["rows"], at = rows.pasted_rows(pasted), "rows"
    with game_drafts.revising(draft) as present:
        position = drafts.index_of(present.content, kind, place.id)
        if position is None:
            raise Refused(f"This {kind.one} has been removed.")
        form.refuse_to_replace(present.content[kind.name][position], part)
        present.content[kind.name][position] = part
    if at:
        return redirect(f"{place.url()}?at={at}#at-{at}")
    if drafts.checked(present.content).within(kind.name, position):
        return go_to(request, "Saved in your draft, with something still to mend.", place.url())
    back = path_to("game_draft", draft.id) if "done" in request.POST else place.url()
    return go_to(request, f"{part['label']} is saved in your draft.", back)


@part_view
def remove_game_part(request: Request, place: Place) -> HttpResponse:
    label, name = place.part["label"], place.kind.name
    if request.method == "POST":
        with game_drafts.revising(place.draft) as present:
            present.content[name] = [p for p in present.content[name] if p["id"] != place.id]
        return go_to(request, f"{label} is removed.", path_to("game_draft", place.draft.id))
    lead = "Any rule that uses it will be marked, for you to mend."
    context = {"title": f"Remove {label}?", "lead": lead, "button": "Remove it", "danger": True}
    return form_page(request, "form.html", Form(), **context)


@require_POST
@part_view
def raise_game_part(request: Request, place: Place) -> HttpResponse:
    with game_drafts.revising(place.draft) as present:
        if position := drafts.index_of(present.content, place.kind, place.id):
            parts = present.content[place.kind.name]
            parts.insert(position - 1, parts.pop(position))
    return redirect(f"{path_to('game_draft', place.draft.id)}#{place.kind.name}")


def _beside_what_is_typed(request: Request, place: Place) -> Beside:
    """With JavaScript the part's form comes along, unsaved. Without, the saved part is meant."""
    content = place.draft.content
    if "opened" in request.POST:
        form = _form(request, place)
        if not form.is_valid():
            return Beside(mistakes=form.refusals())
        content = drafts.with_part(content, place.kind, _sent(form, place))
    return beside(place.draft, content, drafts.checked(content), place.kind, place.id, request.POST)


def _drawn(request: Request, place: Place, shown: Beside) -> HttpResponse:
    shown.work_out()
    template = "game_editor/_beside.html" if request.htmx else "game_editor/trial.html"
    return render(request, template, {"place": place, "beside": shown})


@require_POST
@part_view
@sometimes_heavy
def preview_game_part(request: Request, place: Place) -> HttpResponse:
    shown = _beside_what_is_typed(request, place)
    shown.forget_what_no_longer_fits()
    return _drawn(request, place, shown)


@require_POST
@part_view
@sometimes_heavy
def game_part_odds(request: Request, place: Place) -> HttpResponse:
    return _drawn(request, place, _beside_what_is_typed(request, place))


@require_POST
@part_view
@sometimes_heavy
def try_game_part(request: Request, place: Place) -> HttpResponse:
    shown = _beside_what_is_typed(request, place)
    shown.roll()
    return _drawn(request, place, shown)
