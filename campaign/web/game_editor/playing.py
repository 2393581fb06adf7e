"""Takes a campaign's game into the editor, and the editor's game into a campaign."""

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign import games
from campaign.models import GameDraft
from campaign.play import campaigns, game_drafts
from campaign.play.edits import fingerprint
from campaign.text.paths import path_to
from campaign.visible.viewer import Viewer
from campaign.web.game_editor import drafts
from campaign.web.game_editor.forms import FirstCampaignForm
from campaign.web.game_editor.guards import draft_view
from campaign.web.shared.http.guards import Request, gm_view, viewers_for
from campaign.web.shared.http.responses import (
    form_page,
    go_to,
    one_time_key,
    page_of,
    posted,
    refusals_on,
)
from campaign.web.shared.http.rules_preview import preview_page
from mechanics.custom.files import write_game
from mechanics.custom.schema import GameFile
from mechanics.errors import Refused
from mechanics.formats.rules_file import Rules

BEHIND = (
    "The campaign's game was changed outside this draft. Saving the draft replaces that change."
)


def gm_of(request: Request, draft: GameDraft) -> Viewer | None:
    """The author as a GM of the draft's campaign, for as long as they are one."""
    theirs = (each for each in viewers_for(request) if each.is_gm)
    return next((each for each in theirs if each.campaign.id == draft.campaign_id), None)


def _game_of(gm: Viewer) -> GameFile:
    game = games.game_file_of(games.source_of(gm.campaign))
    if game is None:
        raise Refused("This game cannot be opened in the editor. It can have house rules.")
    return game


def _mark(game: GameFile) -> str:
    return fingerprint(write_game(game))


def is_behind(gm: Viewer, draft: GameDraft) -> bool:
    game = games.game_file_of(games.source_of(gm.campaign))
    return game is None or _mark(game) not in draft.based_on.split()


@require_POST
@gm_view
def edit_game(request: Request, gm: Viewer) -> HttpResponse:
    game = _game_of(gm)
    content = drafts.content_of(game)
    draft = game_drafts.begin(request.user, content, campaign=gm.campaign, based_on=_mark(game))
    return redirect(path_to("game_draft", draft.id))


@gm_view
def retake_game(request: Request, gm: Viewer) -> HttpResponse:
    draft = get_object_or_404(request.user.game_drafts, campaign=gm.campaign)
    if request.method == "POST":
        game = _game_of(gm)
        with game_drafts.revising(draft) as present:
            present.content, present.based_on = drafts.content_of(game), _mark(game)
        return go_to(request, "The draft is the campaign's game.", path_to("game_draft", draft.id))
    return form_page(
        request,
        "form.html",
        Form(),
        title="Start again from the campaign's game?",
        lead="Whatever is only in your draft will be lost.",
        button="Start again",
        danger=True,
    )


@require_POST
@gm_view
def save_game(request: Request, gm: Viewer) -> HttpResponse:
    """Shows the preview, whose own button changes the rules."""
    draft = get_object_or_404(request.user.game_drafts, campaign=gm.campaign)
    game, played = drafts.finished(draft.content), _game_of(gm)
    if game == played:
        notice = "The campaign already plays by these rules."
        return go_to(request, notice, path_to("game_draft", draft.id))
    behind = is_behind(gm, draft)
    base = draft.based_on.partition(" ")[0] if behind else _mark(played)
    with game_drafts.revising(draft) as present:
        present.based_on = f"{base} {_mark(game)}"
    wanted = games.source_of(gm.campaign).but(game=game)
    return preview_page(request, gm, wanted, BEHIND if behind else "")


@draft_view
def play_game(request: Request, draft: GameDraft) -> HttpResponse:
    game = drafts.finished(draft.content)
    form = FirstCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            name, pitch = form.cleaned_data["name"], form.cleaned_data["pitch"]
            key = one_time_key(request)
            gm = campaigns.begin(request.user, name, Rules(game=game), pitch=pitch, key=key)
            if gm_of(request, draft) is None:
                with game_drafts.revising(draft) as present:
                    present.campaign, present.based_on = gm.campaign, _mark(game)
            return go_to(request, "", page_of(gm, "campaign"))
    lead = "You will be its GM, and can go on changing the game from its rules page."
    title, button = f"A new campaign of {game.name}", "Create the campaign"
    return form_page(request, "form.html", form, title=title, lead=lead, button=button)
