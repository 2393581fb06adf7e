"""The filters that templates have beside Jinja's own."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from itertools import groupby
from typing import Any, NamedTuple

import jinja2
from crispy_forms.templatetags.crispy_forms_filters import as_crispy_field
from django.template import defaultfilters
from django.utils import dateformat, timezone
from jinja2.filters import make_attrgetter
from markupsafe import Markup, escape

from campaign.store.memory import remembered
from campaign.text.markdown import render
from campaign.text.times import real_time
from campaign.web.shared.drawing.checks import with_checks
from campaign.web.shared.drawing.link_marks import marked_as_in
from mechanics import wording


class Run(NamedTuple):
    grouper: Any
    list: list[Any]


def markdown(text: str, source: object = None) -> Markup:
    """Its links can be followed if `source` is the id of the row that has the text."""
    return Markup(marked_as_in(source, _html(text, bool(source))))


@remembered(megabytes=4)
def _html(text: str, marks_links: bool) -> str:
    """Live pages have pitches, biographies and planned scenes, which seldom change."""
    return render(text, marks_links=marks_links)


def page_markdown(text: str, page_id: object) -> Markup:
    return Markup(marked_as_in(page_id, _page_html(text)))


@remembered(megabytes=8)
def _page_html(text: str) -> str:
    """The longest page takes 0.2 s as prose, and live pages reload."""
    return render(text, top_heading=2, marks_links=True)


def with_asides(sentence: str) -> Markup:
    """Sentences keep their numbers in brackets, which are set more quietly than the story."""
    html = str(escape(sentence))
    return Markup(re.sub(r"\([^()]*\)", r'<span class="aside">\g<0></span>', html))


def capfirst(text: str) -> str:
    return text[:1].upper() + text[1:] if text else ""


def upto(count: float) -> range:
    return range(1, int(count) + 1)


def local_date(moment: date | None, layout: str) -> str:
    """A time is given in the reader's zone."""
    if isinstance(moment, datetime) and timezone.is_aware(moment):
        moment = timezone.localtime(moment)
    return dateformat.format(moment, layout) if moment else ""


def in_utc(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


@jinja2.pass_environment
def regroup(environment: jinja2.Environment, items: Iterable[Any], attribute: str) -> list[Run]:
    """Jinja's `groupby` would sort them first."""
    value_of = make_attrgetter(environment, attribute, postprocess=lambda value: value or None)
    return [Run(value, list(run)) for value, run in groupby(items, value_of)]


FILTERS: dict[str, Callable[..., object]] = {
    "as_crispy_field": as_crispy_field,
    "capfirst": capfirst,
    "date": local_date,
    "filesizeformat": defaultfilters.filesizeformat,
    "in_utc": in_utc,
    "linebreaksbr": defaultfilters.linebreaksbr,
    "markdown": markdown,
    "number": wording.number,
    "page_markdown": page_markdown,
    "percent": wording.percent,
    "pluralize": defaultfilters.pluralize,
    "real_time": real_time,
    "regroup": regroup,
    "timesince": defaultfilters.timesince_filter,
    "truncatechars": defaultfilters.truncatechars,
    "upto": upto,
    "with_asides": with_asides,
    "with_checks": with_checks,
}
