"""Checking that the rows are what the event log adds up to."""

from campaign import games
from campaign.models import Campaign
from campaign.store.loading import read_flat_states
from mechanics.engine import flat_state
from mechanics.engine.flat_state import FlatState, Key, Values


def disagreements(campaign: Campaign) -> list[str]:
    """A line for each thing that differs. Safe to run while people play."""
    while True:
        campaign.refresh_from_db()
        stored = read_flat_states([campaign])[0][campaign.id]
        if Campaign.objects.filter(id=campaign.id, last_seq=campaign.last_seq).exists():
            break
    replayed: FlatState = {}
    events = campaign.events.filter(seq__lte=campaign.last_seq).order_by("seq")
    try:
        for changes in events.values_list("changes", flat=True).iterator():
            flat_state.apply(replayed, changes)
    except (KeyError, TypeError):
        return [f"{campaign.name}: the event log itself is damaged."]
    # Only a game that comes with Frayed gains fields. One that has been removed is still checked.
    rules = games.find(campaign.ruleset)
    return [
        f"{campaign.name}, {_owner(key, replayed | stored)}: {problem}"
        for key in replayed | stored
        for problem in _differences(key, stored, replayed, flat_state.defaults(rules, key[0]))
    ]


def _differences(key: Key, stored: FlatState, replayed: FlatState, defaults: Values) -> list[str]:
    kind = key[0]
    if key not in stored:
        return [f"the log has a {kind} that is not stored."]
    if key not in replayed:
        return [f"a {kind} is stored that the log does not have."]
    has, should = (defaults | flat_state.dotted(each[key]) for each in (stored, replayed))
    return [
        f"the {kind}'s {name} is {has.get(name)!r}, but the log gives {should.get(name)!r}."
        for name in has | should
        if has.get(name) != should.get(name)
    ]


def _owner(key: Key, known: FlatState) -> str:
    if key == flat_state.CAMPAIGN:
        return "the table"
    character = known.get(("character", known[key].get("character", key[1])), {})
    return str(character.get("name", "an unknown character"))
