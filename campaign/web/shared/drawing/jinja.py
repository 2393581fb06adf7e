"""The environment of the site's templates.

They are Jinja's, which draws a page several times as fast as Django's own language.
"""

import re
from collections.abc import MutableMapping
from typing import Any

import jinja2
from jinja2.ext import Extension

from campaign.web.shared.drawing.template_filters import FILTERS
from campaign.web.shared.drawing.template_functions import FUNCTIONS


class Unindented(Extension):
    """Indentation would be a fifth of a page, which has to be compressed for every request."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source) if name and name.endswith(".html") else source


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's is a `ChainMap`, and copying it takes longer than drawing a small template."""
        return {**self.globals, **(d or {})}


def environment(**from_django: Any) -> jinja2.Environment:
    site = _Environment(
        loader=from_django["loader"],
        auto_reload=from_django["auto_reload"],
        autoescape=jinja2.select_autoescape(disabled_extensions=["txt"], default=True),
        # As in Django's language, `viewer.campaign.id` is empty where there is no viewer.
        undefined=jinja2.ChainableUndefined,
        keep_trailing_newline=True,
        cache_size=-1,
        extensions=[Unindented],
    )
    site.filters.update(FILTERS)
    site.globals.update(FUNCTIONS)
    return site
