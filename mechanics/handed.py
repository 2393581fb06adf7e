"""The types of the view and the turn, for the modules that `view` and `turn` are built on.

A `View` holds the game, whose fields and actions hold functions of a `View`. One side of that
cannot name the other, so declarations pass these along untyped.
"""

from typing import Any, TypeAlias

HandedView: TypeAlias = Any
"""A `view.View`."""
HandedTurn: TypeAlias = Any
"""A `turn.Turn`."""
