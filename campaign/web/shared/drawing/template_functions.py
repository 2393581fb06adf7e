"""The functions that every template can call."""

from collections.abc import Callable, Sequence
from functools import cache
from secrets import token_hex
from uuid import UUID

import heroicons.templatetags.heroicons as heroicons
from django import forms
from django.templatetags.static import static
from django.utils import timezone
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from campaign.text.paths import path_to
from campaign.visible.bonds import Suggestion, suggestions
from campaign.visible.clues import tellings
from campaign.visible.events import SeenEvent
from campaign.visible.faces import Face
from campaign.visible.known import known_to
from campaign.visible.scenes import Scene
from campaign.web.shared.drawing import fragments
from campaign.web.shared.drawing.checks import check_buttons, check_lines
from campaign.web.shared.drawing.cues import cues_in, triggers
from campaign.web.shared.drawing.story import drawn_scene, drawn_story
from mechanics.drawing import Figure


@cache
def icon(name: str) -> Markup:
    return Markup(
        heroicons.heroicon_mini(name, size=16, **{"class": "icon", "aria_hidden": "true"})
    )


@pass_context
def here(context: Context, name: str, *args: object) -> str:
    """The URL of a page of the campaign that is being looked at."""
    return path_to(name, context["viewer"].campaign.id, *args)


@pass_context
def querystring(context: Context, **changes: object) -> str:
    """This page's query, with these values changed. None takes one out."""
    query = context["request"].GET.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [str(value)])
    return f"?{query.urlencode()}" if context["request"].GET or any(query.values()) else ""


def _by_htmx(context: Context, method: str, url: str) -> Markup:
    """A task that is a page goes on as pages. A dialog would close onto its stale question."""
    return Markup() if context.get("task_is_a_page") else Markup(' hx-{}="{}"').format(method, url)


@pass_context
def opens(context: Context, url: str, **query: str) -> Markup:
    """Attributes for a link that opens in the dialog, or without JavaScript as a page."""
    for name, value in query.items():
        url += f"{'&' if '?' in url else '?'}{name}={value}"
    return Markup('href="{}"').format(url) + _by_htmx(context, "get", url)


@pass_context
def posts(context: Context, url: str) -> Markup:
    """Attributes for a form whose answer goes to the dialog."""
    return Markup('method="post" action="{}"').format(url) + _by_htmx(context, "post", url)


@pass_context
def csrf(context: Context) -> Markup:
    token = context["csrf_token"]
    return Markup(f'<input type="hidden" name="csrfmiddlewaretoken" value="{token}">')


@pass_context
def once(context: Context) -> Markup:
    """The hidden fields that most forms need: the CSRF token, and a one-time key."""
    return Markup(f'{csrf(context)}<input type="hidden" name="once" value="{token_hex(16)}">')


def set_apart(form: forms.BaseForm) -> str:
    """A form in the dialog needs ids of its own, or its labels point into the page behind it."""
    form.auto_id = "dialog_%s"
    return ""


@pass_context
def people_to_suggest(context: Context) -> list[Suggestion]:
    return suggestions(known_to(context["viewer"]))


@pass_context
def party_at_the_table(context: Context) -> list[tuple[UUID, str]]:
    """Each one's id and name."""
    every = (view.character for view in known_to(context["viewer"]).characters)
    return [
        (UUID(each.id), each.name) for each in every if not (each.npc or each.left or each.away)
    ]


@pass_context
def knows_a_clue(context: Context) -> bool:
    return tellings(context["viewer"]).exists()


def draw_face(shown: Face, size: str = "") -> str:
    """It goes beside a name, so screen readers pass over it. `size` can be small or large."""
    return fragments.drawn("shared/_face.html", face=shown, size=size)


def draw_figure(shown: Figure) -> str:
    return fragments.drawn(f"figures/{shown.shape}.html", figure=shown)


@pass_context
def draw_event(context: Context, seen: SeenEvent) -> str:
    mine = seen.invites_a_line and str(seen.character_id) in context.get("played", ())
    return fragments.drawn("shared/_event.html", event=seen, mine=mine)


@pass_context
def draw_scene(context: Context, told: Scene, with_dice: bool = False) -> str:
    return drawn_scene(told, context.get("played", ()), with_dice=with_dice)


@pass_context
def draw_story(context: Context, scenes: Sequence[Scene], fold: bool = True) -> Markup:
    return Markup(drawn_story(scenes, context.get("played", ()), fold=fold))


FUNCTIONS: dict[str, Callable[..., object]] = {
    "check_buttons": check_buttons,
    "check_lines": check_lines,
    "csrf": csrf,
    "cues_in": cues_in,
    "draw_event": draw_event,
    "draw_face": draw_face,
    "draw_figure": draw_figure,
    "draw_scene": draw_scene,
    "draw_story": draw_story,
    "drawn": fragments.drawn,
    "here": here,
    "icon": icon,
    "knows_a_clue": knows_a_clue,
    "once": once,
    "opens": opens,
    "party_at_the_table": party_at_the_table,
    "path_to": path_to,
    "people_to_suggest": people_to_suggest,
    "posts": posts,
    "querystring": querystring,
    "set_apart": set_apart,
    "static": static,
    "time_zone": timezone.get_current_timezone_name,
    "triggers": triggers,
}
