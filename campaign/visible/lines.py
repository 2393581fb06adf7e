"""Reading a line, or finding checks in a text, as one viewer."""

from urllib.parse import urlencode

from campaign.text.paths import path_to
from campaign.visible.known import KnownState
from mechanics.lines.reading import Reader
from mechanics.lines.spellings import Check


def reader_for(known: KnownState) -> Reader:
    """It knows the characters in play whom the viewer controls, and no others."""
    theirs = [view for view in known.characters if known.controls(view)]
    return Reader(known.view, [view for view in theirs if not view.character.left])


def form_url(campaign_id: object, check: Check, line: str) -> str:
    """Leads a GM to the form of the line's action, filled in and with the odds."""
    return f"{path_to('action', campaign_id, check.action.key)}?{urlencode({'line': line})}"
