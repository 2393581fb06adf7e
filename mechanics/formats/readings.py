"""A character as plain data, in the vocabulary of scenario files and the API."""

from typing import Any

from mechanics.skills import counters_of
from mechanics.view import AnyView
from mechanics.wording import whole_if_possible


def readings(view: AnyView) -> dict[str, Any]:
    """While scores are hidden, a player gets only those that the game lists as open."""
    character, secrecy = view.character, view.ruleset.secrecy
    own = {
        key: whole_if_possible(value) if isinstance(value, float) else value
        for key, value in view.ruleset.readings(view).items()
        if not (secrecy and view.veiled) or key in secrecy.open_readings
    }
    return {
        "owed": sorted(prompt.action for prompt in view.due for _ in range(prompt.count)),
        "activities": character.activities,
        "bonds": {bond.name: bond.strength for bond in view.bonds if not bond.role},
        "disorders": [disorder.key for disorder in view.disorders],
        "state": character.state or character.left,
        "skills": dict(sorted(character.skills.items())),
        "counters": {name: [value, maximum] for name, value, maximum in counters_of(view)},
        **own,
    }
