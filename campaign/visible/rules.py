"""A campaign's rules as one viewer may read them."""

from dataclasses import replace

from mechanics.view import AnyView, View


def for_listing(view: AnyView) -> AnyView:
    """A view for a page that lists a table's rows. A player's own view needs the secret ones."""
    if view.actor.gm:
        return view
    return View(replace(view.state, ruleset=view.ruleset.without_secret_rows()), actor=view.actor)
