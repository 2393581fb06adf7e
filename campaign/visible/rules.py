"""A campaign's rules as one viewer may read them."""

from collections import Counter
from dataclasses import replace

from campaign.visible.viewer import Viewer
from mechanics.view import AnyView, View

_LATELY = 400


def for_listing(view: AnyView) -> AnyView:
    """A view for a page that lists a table's rows. For a player, no secret one exists in it."""
    if view.actor.gm:
        return view
    return View(replace(view.state, ruleset=view.ruleset.without_secret_rows()), actor=view.actor)


def facts_told_lately(viewer: Viewer) -> Counter[str]:
    """How often each fact is in the newest events, by its key."""
    newest = viewer.events().order_by("-seq").values_list("facts", flat=True)[:_LATELY]
    return Counter(fact["key"] for facts in newest for fact in facts)
