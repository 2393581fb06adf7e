"""Parts of pages that a worker has drawn before: events, figures and the GM screen's tiles.

A reload after one action changes few of a page's parts. docs/figures.md has each page with empty
caches.
"""

from collections.abc import Hashable

from django.template import engines
from django.utils import timezone
from markupsafe import Markup

from campaign.store.memory import remembered


def drawn(template: str, **context: Hashable) -> str:
    """The key is all that the template is given, so this can neither leak nor go stale."""
    return _drawn(template, timezone.get_current_timezone_name(), **context)


@remembered(megabytes=16)
def _drawn(template: str, time_zone: str, **context: Hashable) -> str:
    return Markup(engines["jinja2"].get_template(template).render(context))
