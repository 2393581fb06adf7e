"""The checks in a text, which a GM gets as buttons. They are found in its words as drawn."""

from typing import cast

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from campaign.text.drawn_text import DrawnText
from campaign.text.markdown import render
from campaign.visible.known import known_to
from campaign.visible.lines import form_url, reader_for
from mechanics.lines.finding import Found, checks_in
from mechanics.lines.reading import Reader

_BUTTON = Markup('class="check" href="{url}" hx-get="{url}"')


def found_in(reader: Reader, text: str) -> list[Found]:
    """Those of a Markdown text that `with_checks` makes buttons of."""
    return checks_in(reader, DrawnText(render(text, marks_links=True)).words)


@pass_context
def with_checks(context: Context, html: Markup) -> Markup:
    """A filter for drawn Markdown. Players get it back as it is."""
    if not (reader := _reader(context)):
        return html
    drawn = DrawnText(str(html))
    found = checks_in(reader, drawn.words)
    return Markup(drawn.with_links((e.start, e.end, _button(context, e)) for e in found))


@pass_context
def check_buttons(context: Context, text: str) -> list[Markup]:
    """A text's checks as buttons, for a text that is in a box and so cannot hold them."""
    found = found_in(reader, text) if (reader := _reader(context)) else []
    return [Markup("<a {}>{}</a>").format(_button(context, each), each.line) for each in found]


@pass_context
def check_lines(context: Context, text: str) -> list[str]:
    return [each.line for each in found_in(reader, text)] if (reader := _reader(context)) else []


def _reader(context: Context) -> Reader | None:
    """One for all the texts of a page."""
    viewer, request = context["viewer"], context["request"]
    if not (viewer.is_gm and context["changeable"]):
        return None
    if not hasattr(request, "line_reader"):
        request.line_reader = reader_for(known_to(viewer))
    return cast(Reader, request.line_reader)


def _button(context: Context, found: Found) -> Markup:
    return _BUTTON.format(url=form_url(context["viewer"].campaign.id, found.check, found.line))
