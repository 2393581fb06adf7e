"""What would offset an old event's changes to skills, marks and counters, a name at a time."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from mechanics.actions import Command
from mechanics.common import facts
from mechanics.engine.flat_state import Change
from mechanics.engine.restorations import Restoration
from mechanics.facts import Fact
from mechanics.skills import HIGHEST_COUNT, Counter
from mechanics.view import AnyView


class Offset(NamedTuple):
    label: str
    command: Command
    present: int | None = None
    """The number that its `value` replaces."""


def _moved(change: Change, field: str) -> Iterator[tuple[str, Any, Any]]:
    before: Mapping[str, Any] = (change["before"] or {}).get(field, {})
    after: Mapping[str, Any] = (change["after"] or {}).get(field, {})
    for name in sorted({*before, *after}):
        if before.get(name) != after.get(name):
            yield name, before.get(name), after.get(name)


def skills(view: AnyView, change: Change) -> Iterator[Offset]:
    who, rules = view.character, view.ruleset.skills
    for name, was, became in _moved(change, "skills"):
        now, named = who.skills.get(name), {"skill": name}
        if was is None:
            if now == became:
                yield Offset(f"Remove {who.name}'s {name}", Command("remove_skill", who.id, named))
        elif (now is None) == (became is None):
            value = min(rules.high, max(rules.low, was if now is None else now + was - became))
            command = Command("set_skill", who.id, {**named, "value": value})
            if now is None:
                yield Offset(f"Bring back {who.name}'s {name}, at {rules.write(value)}", command)
            elif value != now:
                yield Offset(f"{who.name}: {name} (now {rules.write(now)})", command, now)


def counters(view: AnyView, change: Change) -> Iterator[Offset]:
    who = view.character
    for name, was, became in _moved(change, "counters"):
        now, named = who.counters.get(name), {"counter": name}
        if was is None:
            if now == tuple(became):
                command = Command("remove_counter", who.id, named)
                yield Offset(f"Remove {who.name}'s {name}", command)
        elif now is None and became is None:
            command = Command("set_counter", who.id, {**named, "value": was[0], "maximum": was[1]})
            yield Offset(f"Bring back {who.name}'s {name}, at {Counter(name, *was)}", command)
        elif now and became:
            maximum = was[1] if now[1] == became[1] else now[1]
            highest = HIGHEST_COUNT if maximum is None else maximum
            value = min(highest, max(0, now[0] + was[0] - became[0]))
            command = Command("set_counter", who.id, {**named, "value": value, "maximum": maximum})
            if maximum != now[1]:
                label = f"{who.name}: {name} goes back to {Counter(name, value, maximum)}"
                yield Offset(label, command)
            elif value != now[0]:
                yield Offset(f"{who.name}: {name} (now {Counter(name, *now)})", command, now[0])


def marks(view: AnyView, change: Change) -> Iterator[Restoration]:
    was, became = (
        (values or {}).get("marked", []) for values in (change["before"], change["after"])
    )
    now = list(view.character.marked)
    wanted = [name for name in now if name in was or name not in became]
    wanted += [name for name in was if name not in became and name not in now]
    if wanted != now:
        back: Change = {**change, "before": {"marked": now}, "after": {"marked": wanted}}
        label = f"{view.character.name}: put back the marks on skills"
        yield Restoration(label, Fact(facts.PUT_BACK, {}), [back])
