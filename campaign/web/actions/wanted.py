"""From an action's address to its form, for whoever may take it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render

from campaign.models import Event
from campaign.play import downtime
from campaign.play.keys import submitted
from campaign.visible.action_links import ActionLinks
from campaign.visible.known import KnownState, known_to
from campaign.visible.lines import reader_for
from campaign.visible.viewer import Viewer
from campaign.web.actions.dated_form import DatedForm
from campaign.web.actions.forms import SessionEndForm
from campaign.web.shared.drawing import offers
from campaign.web.shared.forms.action_forms import ActionForm, PartyForm
from campaign.web.shared.forms.inputs import GAME
from campaign.web.shared.http.cursors import cursor_in
from campaign.web.shared.http.guards import PageView, Request, member_view, refusal_page
from campaign.web.shared.http.outcomes import outcome
from campaign.web.shared.http.responses import one_time_key, posted
from mechanics.actions import Action, Command
from mechanics.common.edits import edit_profile
from mechanics.engine.availability import why_not
from mechanics.engine.performing import locate
from mechanics.engine.reacting import reaction_to
from mechanics.errors import Forbidden, Refused
from mechanics.fields import Choice, Item, Text
from mechanics.inputs import defaults_of, fields_of
from mechanics.lines.reading import Line
from mechanics.state import Audience
from mechanics.view import AnyView

_FORMS: dict[str, type[ActionForm]] = {
    "end_session": SessionEndForm,
    **dict.fromkeys(("wait", "add_reminder", "edit_reminder"), DatedForm),
}


@dataclass(frozen=True)
class Wanted:
    """The action that an address names, for one character, the party or the campaign."""

    known: KnownState
    action: Action
    command: Command
    links: ActionLinks
    follows: Event | None
    """What the character did in downtime, if the GM is attaching this to it."""

    @property
    def viewer(self) -> Viewer:
        return self.known.viewer

    @property
    def for_the_party(self) -> bool:
        return not (self.action.for_table or self.command.character)


def action_view(view: Callable[[Request, Wanted], HttpResponse]) -> PageView:
    """Calls `view(request, wanted)`."""

    @member_view
    @wraps(view)
    def guarded(
        request: Request, viewer: Viewer, key: str, character_id: UUID | None = None
    ) -> HttpResponseBase:
        wanted = _wanted(request, viewer, key, character_id)
        try:
            response = view(request, wanted)
        except Forbidden:
            raise
        except Refused as refusal:
            response = refusal_page(request, refusal, typed=_typed_text(request, wanted.action))
        # The second click of a double click finds the first one's work in its way.
        if response.status_code == 422 and (earlier := submitted(viewer, one_time_key(request))):
            events = list(earlier.events.order_by("seq"))
            return outcome(request, viewer, wanted.action, events, again=True)
        return response

    return guarded


def form_view(view: Callable[[Request, Wanted, ActionForm], HttpResponse]) -> PageView:
    """Calls `view(request, wanted, form)`."""

    @action_view
    @wraps(view)
    def with_form(request: Request, wanted: Wanted) -> HttpResponse:
        known, action = wanted.known, wanted.action
        if wanted.for_the_party:
            views = offers.require_eligible(known, action)
            form = PartyForm(posted(request), action, views, _opening(request, known, action))
            return view(request, wanted, form)
        _, place = locate(known.state, known.view.actor, wanted.command)
        reason = why_not(action, place)
        if reason and (request.method == "GET" or (action.owed and not place.prompt)):
            raise Refused(reason)
        settled = {}
        if subject := _subject(action, wanted.links):
            key, field = subject
            choices = {str(item.value): item for item in field.offered(place)}
            if wanted.links.subject not in choices:
                return _choose_first(request, wanted, list(choices.values()))
            settled[key] = choices[str(wanted.links.subject)].value
        kind, filled = _FORMS.get(action.key, ActionForm), _triggered(request, action, place)
        own_form = kind(posted(request), action, place, settled, filled)
        own_form.initial["audience"] = known.note_audience(place, wanted.links.subject).value
        if wanted.follows:
            own_form.initial["audience"] = _narrowest_audience(wanted.viewer, wanted.follows)
        return view(request, wanted, own_form)

    return with_form


def _wanted(request: Request, viewer: Viewer, key: str, character_id: UUID | None) -> Wanted:
    action = viewer.rules.actions.get(key)
    if action is None or action.is_timer:
        raise Http404
    if character_id:
        viewer.require_control(viewer.character(character_id))
    else:
        viewer.require_gm()
        if not (action.for_table or action.party):
            raise Http404
    character, prompt = str(character_id) if character_id else None, request.GET.get("prompt")
    links = ActionLinks(viewer.campaign.id, key, character, prompt, request.GET.get("subject"))
    follows = _followed(request, viewer)
    links = links._replace(follows=follows and follows.id)
    if key == edit_profile.key:
        viewer = viewer.with_stored_names()
    return Wanted(known_to(viewer), action, Command(key, character, prompt=prompt), links, follows)


def _opening(request: Request, known: KnownState, action: Action) -> dict[str, Mapping[str, Any]]:
    """Whom to tick and what to fill in, when a line or a bond's loss opens the form."""
    if typed := request.GET.get("line"):
        line = reader_for(known).read(typed)
        commands = line.commands if isinstance(line, Line) else []
        return {str(each.character): each.inputs for each in commands if each.action == action.key}
    griefs = {str(place): each.inputs for place, each in enumerate(known.viewer.rules.griefs)}
    return dict.fromkeys(request.GET.getlist("for"), griefs.get(request.GET.get("grief", ""), {}))


def _triggered(request: Request, action: Action, view: AnyView) -> Mapping[str, Any]:
    """What to fill in, when a disorder's trigger opens the form."""
    held = view.disorders if view.character_id and view.actor.gm else ()
    disorder = next((each for each in held if each.id == request.GET.get("trigger")), None)
    reaction = reaction_to(view, disorder) if disorder else None
    return reaction.inputs if reaction and reaction.action == action.key else {}


def _followed(request: Request, viewer: Viewer) -> Event | None:
    if (id := cursor_in(request, "follows")) is None:
        return None
    if not downtime.may_attach(viewer, event := viewer.event(id)):
        raise Refused("A roll or a change can no longer be added to that.")
    return event


def _narrowest_audience(gm: Viewer, activity: Event) -> str:
    """What is attached to it starts as private as the activity, or any answer to it."""
    answers = gm.events().filter(follows=activity, action=Event.ANSWER, undone=False)
    return Audience.narrowest(activity.audience, *answers.values_list("audience", flat=True)).value


def _subject(action: Action, links: ActionLinks) -> tuple[str, Choice] | None:
    """The choice that is made first: what an edit is of, or a skill or counter on the sheet."""
    key, field = next(iter(fields_of(action.inputs).items()), ("", None))
    comes_first = action.present or (action.everyday and links.subject)
    if comes_first and isinstance(field, Choice) and key not in defaults_of(action.inputs):
        return key, field
    return None


def _choose_first(request: Request, wanted: Wanted, choices: list[Item]) -> HttpResponse:
    if request.method == "POST" or not choices:
        raise Refused("That is no longer there to change.")
    links = [(item, wanted.links._replace(subject=item.value).form) for item in choices]
    context = {"action": offers.see_action(wanted.action), "choices": links}
    return render(request, "actions/choose.html", context)


def _typed_text(request: Request, action: Action) -> list[tuple[str, str]]:
    """When there is no form to go back to, the words at least are not lost."""
    return [
        (field.label, text)
        for key, field in fields_of(action.inputs).items()
        if isinstance(field, Text) and (text := request.POST.get(GAME + key, ""))
    ]
