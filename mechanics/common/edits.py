"""Changes by hand. Each is on the record, with what stood before and after."""

from collections.abc import Container, Mapping
from typing import Annotated, Any

from mechanics.actions import Action, Kind, Who
from mechanics.common import facts
from mechanics.errors import Refused, Unchanged
from mechanics.fields import NAME_LIMIT, Choice, Flag, Item, Number, Text
from mechanics.inputs import R, Record, differences, fields_of
from mechanics.state import Options, Sheet
from mechanics.turn import AnyTurn, Turn
from mechanics.view import AnyView

MOST_ACTIVITIES = 999


def tell_differences(
    turn: AnyTurn, owner: str, before: R, after: R, open_keys: Container[str] | None = None
) -> None:
    """Report each changed field. An edit that changes none is refused."""
    changed = list(differences(before, after))
    if not changed:
        raise Unchanged
    for key, field in changed:
        now = field.display(getattr(after, key), turn)
        if isinstance(field, Text) and field.keeps_its_readers:
            turn.tell(facts.REWRITTEN, owner=owner, what=field.label, after=now)
            continue
        turn.tell(
            facts.CHANGED if open_keys is None or key in open_keys else facts.SCORE_CHANGED,
            owner=owner,
            what=field.label,
            before=field.display(getattr(before, key), turn),
            after=now,
        )


def _replace_sheet(turn: AnyTurn, sheet: Sheet) -> None:
    secrecy = turn.ruleset.secrecy
    open_keys = secrecy.open_fields if secrecy else None
    tell_differences(turn, turn.character.name, turn.sheet, sheet, open_keys)
    turn.update_character(sheet=sheet)
    turn.ruleset.on_edit(turn)


@Action(
    "Edit the sheet",
    "Changes the sheet by hand. It triggers nothing, and the history shows before and after.",
    kind=Kind.EDIT,
    alone=True,
    section="edits",
    present=lambda view, given: dict(view.sheet),
)
def edit_sheet(turn: AnyTurn, typed: Sheet) -> None:
    given = {key for key, _ in differences(turn.sheet, typed)}
    _replace_sheet(turn, typed.settled(turn.options, turn.sheet, given))


class Profile(Record):
    name: Annotated[str, Text("Name", NAME_LIMIT, needed=True)]
    hidden: Annotated[
        bool,
        Flag(
            "Hidden from the players",
            help="What happens to a hidden NPC is for the GM alone.",
            gm_only=True,
            when=lambda view: view.character.npc,
        ),
    ] = False
    activities: Annotated[
        int,
        Number(
            "Activities left",
            0,
            MOST_ACTIVITIES,
            gm_only=True,
            when=lambda v: v.ruleset.has_activities,
        ),
    ] = 0


def _profile(view: AnyView, given: Mapping[str, Any]) -> dict[str, Any]:
    return {key: getattr(view.character, key) for key in Profile.model_fields}


@Action(
    "Rename or correct",
    "Renames the character. The GM can also hide or show an NPC, and set the activities left.",
    kind=Kind.EDIT,
    alone=True,
    section="edits",
    present=_profile,
)
def edit_profile(turn: AnyTurn, profile: Profile) -> None:
    if not profile.name:
        raise Refused("The character needs a name.", "name")
    if profile.hidden and not turn.character.npc:
        raise Refused("Only an NPC can be hidden.", "hidden")
    before = Profile.model_construct(**_profile(turn, {}))
    if before.hidden and not profile.hidden:
        # What a hidden NPC was called, or had, stays the GM's.
        turn.tell(facts.JOINED)
    else:
        tell_differences(turn, before.name, before, profile)
    turn.update_character(**dict(profile))


@Action(
    "Change the options",
    "Changes the options of this campaign's rules, from now on.",
    kind=Kind.EDIT,
    who=Who.GM,
    for_table=True,
    section="options",
    present=lambda view, given: dict(view.options),
)
def set_options(turn: AnyTurn, options: Options) -> None:
    open_keys = {key for key, field in fields_of(type(options)).items() if not field.gm_only}
    tell_differences(turn, "Options", turn.options, options, open_keys)
    turn.update_table(options=options)
    for character in turn.state.characters.values():
        sheet = character.sheet.settled(options, character.sheet, frozenset())
        if sheet != character.sheet:
            _replace_sheet(Turn.begin(turn.log, "edit_sheet", Kind.EDIT, character.id), sheet)


@Action(
    "Correct the party's numbers",
    "Changes what the whole party shares, by hand. It triggers nothing.",
    kind=Kind.EDIT,
    who=Who.GM,
    for_table=True,
    section="edits",
    present=lambda view, given: dict(view.shared),
)
def edit_shared(turn: AnyTurn, shared: Record) -> None:
    tell_differences(turn, "The party", turn.shared, shared)
    turn.update_table(shared=shared)


def _cancellable(view: AnyView) -> list[Item]:
    return [
        Item(prompt.id, view.ruleset.actions[prompt.action].label, prompt.note)
        for prompt in view.character.prompts
        if view.actor.gm or prompt.optional
    ]


class Cancellation(Record):
    prompt: Annotated[str, Choice("The prompt", _cancellable)]


@Action(
    "Cancel a prompt",
    "Drops something that is waiting for an answer. A player can only decline an offer.",
    kind=Kind.EDIT,
    alone=True,
    section="prompts",
    relevant=lambda view: bool(_cancellable(view)),
)
def cancel_prompt(turn: AnyTurn, cancellation: Cancellation) -> None:
    prompt = next(each for each in turn.character.prompts if each.id == cancellation.prompt)
    action = turn.ruleset.actions[prompt.action]
    turn.entry.audience = prompt.audience
    turn.drop([prompt])
    turn.tell(facts.CANCELLED if turn.actor.gm else facts.DECLINED, action=action.label)
    state = turn.present_state
    if state and turn.character.state in action.holds and not turn.prompts(action.key):
        turn.enter(None)
        turn.tell(facts.STATE_ENDED, state=state.label)
