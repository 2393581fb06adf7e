"""The fields that a new campaign and its settings share."""

from collections.abc import Sequence

from campaign import games
from campaign.web.shared.forms.inputs import ItemField, TextField, prose
from mechanics.fields import PROSE_LIMIT, Item
from mechanics.game import Game

_ANY_OTHER = "For any other game"


def pitch_field() -> TextField:
    return prose("Pitch", PROSE_LIMIT, help_text="A line or two that players see when invited.")


def _heading(rules: Game) -> str:
    return f"If you play {rules.played_with}" if rules.played_with else _ANY_OTHER


def game_field(initial: str | None = None, *, also: Sequence[Item] = ()) -> ItemField:
    """Each game stands under the one that its groups already play."""
    known = sorted(games.on_offer(), key=lambda r: (not r.played_with, r.played_with.casefold()))
    offered = [Item(rules.key, rules.name, rules.blurb, _heading(rules)) for rules in known]
    others = [item._replace(group=_ANY_OTHER) for item in also]
    return ItemField([*offered, *others], label="Game", initial=initial, required=True)
