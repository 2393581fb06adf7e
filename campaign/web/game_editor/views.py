"""A draft as a whole."""

from collections.abc import Sequence
from typing import NamedTuple

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.models import GameDraft
from campaign.play import game_drafts
from campaign.text.paths import path_to
from campaign.web.game_editor import drafts, playing, rows
from campaign.web.game_editor.forms import NewGameForm
from campaign.web.game_editor.guards import draft_view
from campaign.web.game_editor.kinds import KINDS, Kind
from campaign.web.game_editor.part_form import PartForm
from campaign.web.shared.http.guards import Request, not_for_guests
from campaign.web.shared.http.responses import form_page, go_to, one_time_key, posted, refusals_on
from mechanics.custom.files import write_game
from mechanics.custom.schema import GameFile
from mechanics.custom.starters import STARTERS
from mechanics.custom.words import in_plain_words


@not_for_guests
def own_games(request: Request) -> HttpResponse:
    form = NewGameForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            start = STARTERS.get(form.cleaned_data["start"], GameFile(name="Nothing"))
            content = drafts.content_of(start) | {"name": name}
            draft = game_drafts.begin(request.user, content, key=one_time_key(request))
            return go_to(request, "", path_to("game_draft", draft.id))
    return form_page(
        request,
        "game_editor/own_games.html",
        form,
        title="Make your own game",
        lead="Build it with forms, and try each rule as you go. Only you can see your drafts.",
        button="Open the editor",
        drafts=request.user.game_drafts.order_by("-changed_at"),
    )


class Listed(NamedTuple):
    label: str
    url: str
    raise_url: str
    words: Sequence[str]
    has_a_mistake: bool


def _listed(draft: GameDraft, found: drafts.Checked, kind: Kind) -> list[Listed]:
    return [
        Listed(
            part["label"],
            path_to("game_part", draft.id, kind.name, part["id"]),
            path_to("raise_game_part", draft.id, kind.name, part["id"]),
            in_plain_words(found.game, sound) if found.game and sound else (),
            bool(found.within(kind.name, index)),
        )
        for index, part in enumerate(draft.content[kind.name])
        for sound in [found.part(kind, part["id"])]
    ]


@draft_view
def game_draft(request: Request, draft: GameDraft) -> HttpResponse:
    content = draft.content
    found, gm = drafts.checked(content), playing.gm_of(request, draft)
    is_begun = any(content[name] for name in KINDS)
    context = {
        "draft": draft,
        "sections": [(kind, _listed(draft, found, kind)) for kind in KINDS.values()],
        "is_begun": is_begun,
        "mistakes": list(drafts.mistakes(draft, content, found.problems)),
        "gm": gm,
        "behind": playing.BEHIND if gm and playing.is_behind(gm, draft) else "",
    }
    return render(request, "game_editor/draft.html", context)


@draft_view
def game_details(request: Request, draft: GameDraft) -> HttpResponse:
    details = drafts.details_of(draft.content)
    form = PartForm(posted(request), GameFile, details, draft.content)
    if form.is_valid():
        with refusals_on(form), game_drafts.revising(draft) as present:
            changed = form.value()
            at = rows.press(request.POST, form.root, changed, draft.content)
            form.refuse_to_replace(drafts.details_of(present.content), changed)
            present.content = changed | {name: present.content[name] for name in KINDS}
        if not form.errors and at:
            return redirect(f"{request.path}?at={at}#at-{at}")
        if not form.errors:
            return go_to(request, "Saved in your draft.", path_to("game_draft", draft.id))
    at = request.GET.get("at", "")
    if not (form.is_bound or at):
        form.show([p for p in drafts.checked(draft.content).problems if drafts.is_detail(p)])
    return form_page(request, "game_editor/details.html", form, draft=draft, at=at)


@draft_view
def download_game(request: Request, draft: GameDraft) -> HttpResponse:
    game = drafts.finished(draft.content)
    name = f"{slugify(game.name, allow_unicode=True) or 'game'}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write_game(game), "application/json", headers=headers)


@draft_view
def delete_game(request: Request, draft: GameDraft) -> HttpResponse:
    if request.method == "POST":
        draft.delete()
        return go_to(request, f"The draft of {draft} is deleted.", path_to("own_games"))
    context = {
        "title": f"Delete the draft of {draft}?",
        "lead": "This cannot be undone. A campaign that plays the game keeps it.",
        "button": "Delete the draft",
        "danger": True,
    }
    return render(request, "form.html", context | {"form": Form()})
