"""Putting back stored values that no edit reaches, such as a death, a cure or a dropped prompt."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from mechanics.actions import Kind
from mechanics.common import facts
from mechanics.engine import flat_state
from mechanics.engine.flat_state import Change, FlatState, Values
from mechanics.facts import Fact
from mechanics.inputs import Record, fields_of
from mechanics.log import Log
from mechanics.state import Audience
from mechanics.turn import Turn
from mechanics.view import AnyView

_ABSENCE = ("away_since", "keeps_activities", "missed")


@dataclass(frozen=True)
class Restoration:
    label: str
    fact: Fact
    changes: Sequence[Change]
    """The changes from what stands now to what stood before."""
    audience: Audience = Audience.EVERYONE
    suggested: bool = True


def restore(log: Log, restoration: Restoration, audience: Audience) -> None:
    """Whatever an edit has already dealt with is passed over."""
    state, values = log.state, flat_state.flatten(log.state)
    if changes := [change for change in restoration.changes if _follows(values, change)]:
        character_id = changes[0]["character"] or None
        narrowest = Audience.narrowest(audience, restoration.audience)
        turn = Turn.begin(log, "restore", Kind.EDIT, character_id, audience=narrowest)
        turn.tell(restoration.fact.telling, **restoration.fact.data)
        flat_state.apply(values, changes)
        log.state = flat_state.restore(
            state.ruleset, values, state.ruled_out, state.start_date, state.calendar
        )


def for_character(view: AnyView, changes: Sequence[Change], now: FlatState) -> list[Restoration]:
    """Restorations for those of one character's net `changes` that nothing has overtaken."""
    found: list[Restoration] = []
    dropped = [back for change in changes for back in _dropped_prompt(view, change, changes)]
    for change in changes:
        if change["kind"] == "character":
            found += _standing(view, change, dropped, now)
            found += _absence(view, change, now)
            found += notes(change, "sheet.", view.sheet, view.character.name, now)
        elif change["kind"] == "disorder":
            found += _cure(view, change, now)
        elif change["kind"] == "bond":
            found += _bond_set_aside(view, change, now)
        elif change["before"] and (back := _back(change, change["before"], now)):
            found.append(_prompt(view, now["prompt", change["id"]], [back]))
    taken = [change for each in found for change in each.changes]
    for back in dropped:
        if back not in taken and not view.character.left:
            found += _prompt_alone(view, back, changes, now)
    return found


def notes(
    change: Change, prefix: str, record: Record, owner: str, now: FlatState
) -> Iterator[Restoration]:
    """The attributes that are the rules' own, such as when something was last tried."""
    own = type(record).model_fields.keys() - fields_of(type(record)).keys()
    if back := _back(change, {"activities_spent", *(prefix + name for name in own)}, now):
        label = f"{owner}: put back what else the rules kept count of"
        yield Restoration(label, Fact(facts.PUT_BACK, {}), [back])


def _standing(
    view: AnyView, change: Change, dropped: Sequence[Change], now: FlatState
) -> Iterator[Restoration]:
    """Being in play, or in a state, comes back together with the prompts that belong to it."""
    name, rules, before = view.character.name, view.ruleset, change["before"] or {}
    if leaving := _back(change, ["left"], now):
        back = _back(change, ["left", "epitaph", "state"], now) or leaving
        if before["left"] is None:
            yield Restoration(f"Return {name} to play", Fact(facts.RETURNED, {}), [back, *dropped])
        else:
            told = Fact(facts.DIED if before["left"] == "dead" else facts.RETIRED, {})
            owed = [
                _removal(view, prompt.id, now)
                for prompt in view.character.prompts
                if not rules.actions[prompt.action].crew
            ]
            yield Restoration(f"{name} is {before['left']} again", told, [back, *owed])
    elif (entering := _back(change, ["state"], now)) and not view.character.left:
        ending = [
            _removal(view, prompt.id, now)
            for prompt in view.character.prompts
            if view.character.state in rules.actions[prompt.action].holds
        ]
        if state := rules.states.get(before["state"]):
            holding = [each for each in dropped if before["state"] in _holds(view, each)]
            told = Fact(facts.STATE_RESUMED, {"state": state.label})
            # Without its prompt, a state that only a prompt ends would last for ever.
            if holding or all(before["state"] not in each.holds for each in rules.actions.values()):
                label = f"{name}: “{state.label}” again"
                yield Restoration(label, told, [entering, *ending, *holding])
        elif state := view.present_state:
            told = Fact(facts.STATE_ENDED, {"state": state.label})
            yield Restoration(f"End “{state.label}” for {name}", told, [entering, *ending])


def _absence(view: AnyView, change: Change, now: FlatState) -> Iterator[Restoration]:
    if "away_since" in (change["before"] or {}) and (back := _back(change, _ABSENCE, now)):
        word, telling = (
            ("back", facts.CAME_BACK) if view.character.away else ("away", facts.WENT_AWAY)
        )
        yield Restoration(f"Mark {view.character.name} as {word}", Fact(telling, {}), [back])


def _cure(view: AnyView, change: Change, now: FlatState) -> Iterator[Restoration]:
    if not (change["before"] or {}).get("active") or not (back := _back(change, ["active"], now)):
        return
    ended = now["disorder", change["id"]]
    kind = view.disorder_kind(ended["key"])
    if ended["key"] in view.state.ruled_out:
        return
    if kind and not (kind.custom or kind.repeats) and view.has(kind.key):
        return
    label = f"Bring back {view.character.name}'s {ended['name']}"
    yield Restoration(label, Fact(facts.DISORDER_RESUMED, {"disorder": ended["name"]}), [back])


def _bond_set_aside(view: AnyView, change: Change, now: FlatState) -> Iterator[Restoration]:
    if (change["before"] or {}).get("active") and (back := _back(change, ["active"], now)):
        bond = now["bond", change["id"]]
        if not bond["role"] and all(each.name != bond["name"] for each in view.bonds):
            label = f"Bring back {view.character.name}'s bond with {bond['name']}"
            yield Restoration(label, Fact(facts.BOND_ADDED, {"bond": bond["name"]}), [back])


def _dropped_prompt(view: AnyView, change: Change, changes: Sequence[Change]) -> Iterator[Change]:
    """A request holds a person's words, which may be withdrawn by now. The GM can ask again."""
    prompt = change["before"]
    if change["kind"] != "prompt" or not prompt or change["after"] or prompt["requested"]:
        return
    made = {each["id"] for each in changes if each["before"] is None}
    superseded = view.ruleset.actions[prompt["action"]].is_timer and any(
        each.fixed == prompt["fixed"] and each.id not in made
        for each in view.prompts(prompt["action"])
    )
    if not superseded:
        yield from flat_state.reversed_changes([change])


def _prompt_alone(
    view: AnyView, back: Change, changes: Sequence[Change], now: FlatState
) -> Iterator[Restoration]:
    prompt = back["after"] or {}
    if (holds := _holds(view, back)) and view.character.state not in holds:
        return
    if not view.ruleset.actions[prompt["action"]].is_timer:
        # Whether the question was a mistake too, or only its answer, is for the GM to say.
        yield _prompt(view, prompt, [back], suggested=bool(holds))
        return
    restarted = [
        change["id"]
        for change in changes
        if change["before"] is None and (change["after"] or {}).get("action") == prompt["action"]
    ]
    if all(("prompt", id) in now for id in restarted):
        yield _prompt(view, prompt, [*(_removal(view, id, now) for id in restarted), back])


def _prompt(
    view: AnyView, prompt: Values, changes: Sequence[Change], *, suggested: bool = True
) -> Restoration:
    action = view.ruleset.actions[prompt["action"]].label
    return Restoration(
        f"Put “{action}” back as it was for {view.character.name}",
        Fact(facts.OWED_AGAIN, {"action": action}),
        changes,
        Audience(prompt["audience"]),
        suggested,
    )


def _holds(view: AnyView, restored_prompt: Change) -> tuple[str, ...]:
    return view.ruleset.actions[(restored_prompt["after"] or {})["action"]].holds


def _removal(view: AnyView, prompt_id: str, now: FlatState) -> Change:
    before = now["prompt", prompt_id]
    return Change(
        kind="prompt", id=prompt_id, character=view.character.id, before=before, after=None
    )


def _back(change: Change, names: Container[str], now: FlatState) -> Change | None:
    """The way back for these values, if the change moved any and they are as it left them."""
    before, after = change["before"] or {}, change["after"] or {}
    moved = [
        name for name in after if name in names and before.get(name, after[name]) != after[name]
    ]
    back: Change = {
        **change,
        "before": {name: after[name] for name in moved},
        "after": {name: before[name] for name in moved},
    }
    return back if moved and _follows(now, back) else None


def _follows(now: FlatState, change: Change) -> bool:
    present = now.get((change["kind"], change["id"]))
    if present is None or change["before"] is None:
        return present is change["before"]
    return change["before"].items() <= flat_state.dotted(present).items()
