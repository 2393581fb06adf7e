"""What a game offers the GM when a disorder's trigger comes up."""

from collections.abc import Mapping, Set
from typing import Any, NamedTuple


class Reaction(NamedTuple):
    """An action for a triggered disorder. The GM is offered the first that fits it now."""

    action: str
    inputs: Mapping[str, Any] = {}
    """The form opens with these. The reaction does not fit while one of them is not asked for."""
    kinds: Set[str] = frozenset()
    """The keys of the disorders that it is for. Empty means every disorder."""
    chosen_in: str = ""
    """The input in which the disorder is chosen, by its name."""
    telling: str = ""
    """The key of a fact which shows that the disorder came up, unless it names another."""

    def is_for(self, kind: str) -> bool:
        return not self.kinds or kind in self.kinds
