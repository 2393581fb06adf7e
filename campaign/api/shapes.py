"""What requests and answers hold. The docstrings here are shown on the OpenAPI page."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field

from campaign import games
from mechanics.engine.creation import MOST_CHARACTERS
from mechanics.state import Audience


class _Request(BaseModel):
    # Nothing is coerced, so the rules get, and refuse, just what a scenario file would give them.
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class _Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_attribute_docstrings=True)


class NewCampaign(_Request):
    name: str
    ruleset: str = Field(examples=[rules.key for rules in games.on_offer()])
    options: dict[str, Any] = Field({}, examples=[{}])


class NewCharacter(_Request):
    name: str
    sheet: dict[str, Any] = Field({}, examples=[{"level": 1, "wis": 8}])
    """The sheet's keys, and any numbers that the party shares."""
    bonds: dict[str, Any] = Field({}, examples=[{"Mara": 2}])
    """Each name with its strength, or null for the usual one."""
    skills: dict[str, Any] = Field({}, examples=[{"Stealth": 4}])
    """Each name with its number."""
    counters: dict[str, Any] = Field({}, examples=[{"HP": [9, 10], "Gold": [80, None]}])
    """Each name with its value, and its maximum or null."""
    pronouns: str = Field("", examples=["she/her"])
    """Sentences say "they" without them."""


class TableStep(_Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"with": {"minutes": 60}}]})

    inputs: dict[str, Any] = Field({}, alias="with")
    dice: list[Any] | None = None
    """The faces in rolling order. If absent, the site rolls; if empty, none may be needed."""
    text: str = ""
    """What happened, in your own words."""


class _CharactersStep(TableStep):
    audience: Annotated[Audience, Field(strict=False)] = Audience.EVERYONE
    ask: bool = False
    """The GM leaves the roll to the player."""
    conceal: bool = False
    """With `ask`: the player gets no difficulty and no odds until they have rolled."""


class PartyStep(_CharactersStep):
    characters: (
        Annotated[list[Annotated[UUID, Field(strict=False)]], Field(max_length=MOST_CHARACTERS)]
        | None
    ) = None
    """Ids, for an action that the GM screen offers for the party. `dice` follow this order."""


class Line(_Request):
    line: str = Field(examples=["1/1d6 unnatural"])
    ask: bool = True
    """A GM's line leaves the rolls to the players."""
    audience: Annotated[Audience, Field(strict=False)] = Audience.EVERYONE


class Step(_CharactersStep):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"with": {"aspect": "trauma", "level": "4"}, "dice": [9]}]}
    )

    prompt: str | None = None
    """The id of the prompt that this answers. If absent, the oldest one for an owed action."""


class Refusal(_Answer):
    detail: str


class Campaign(_Answer):
    id: UUID
    name: str
    ruleset: str
    options: dict[str, Any]


class Clock(_Answer):
    id: UUID
    name: str
    filled: int
    segments: int
    secret: bool


class Character(_Answer):
    id: UUID
    name: str
    pronouns: str
    readings: dict[str, Any]


class Choice(_Answer):
    value: Any
    label: str
    help: str


class Input(_Answer):
    key: str
    label: str
    help: str
    type: Literal["number", "boolean", "choice", "list", "text", "date"]
    required: bool
    default: Any = None
    minimum: int | float | None = None
    maximum: int | float | None = None
    step: int | float | None = None
    max_length: int | None = None
    """Characters of a text, or phrases in a list."""
    choices: list[Choice] | None = None
    """For a list, each choice is a whole list."""


class Action(_Answer):
    key: str
    label: str
    summary: str
    for_table: bool
    """It concerns the campaign, and no one character."""
    rolls: bool
    takes_dice: bool
    """You may send faces of your own."""
    prompt: str | None
    """The id of the prompt that it would answer."""
    note: str
    inputs: list[Input]


class CharacterWithActions(Character):
    actions: list[Action]
    """What you can do for this character now, answers to prompts first."""


class Die(_Answer):
    name: str
    face: int
    kept: bool
    subtracted: bool


class Roll(_Answer):
    label: str
    dice: list[Die]
    modifiers: list[str]
    total: int | None
    target: str
    outcome: str


class Vision(_Answer):
    """Another version of a text, for one character. A player gets it here once it is revealed."""

    character_name: str
    text: str
    in_force: bool
    """False if its player was never shown it."""
    revealed: bool


class Event(_Answer):
    id: UUID
    url: str
    kind: str
    mark: str
    """Why it is a key moment, if it is one."""
    character_id: UUID | None
    character_name: str
    author_name: str
    happened_at: datetime
    entered_later: bool
    game_time: str
    session: int
    in_downtime: bool
    audience: str
    sentences: list[str]
    rolls: list[Roll]
    dice_source: str
    title: str
    text: str
    visions: list[Vision]
    edited: bool
    withdrawn: bool
    undone: bool
    struck: bool
    about_id: UUID | None
    replies: list["Event"]


class TableOutcome(_Answer):
    result: Any
    """The result of the action's check. Null if it made none, or if it is hidden from you."""
    events: list[Event]
    """Oldest first."""


class Outcome(TableOutcome):
    readings: dict[str, Any]


class EventPage(_Answer):
    events: list[Event]
    """Newest first."""
    cursor: UUID | None
    """Send it back to get the next page. Null on the last one."""
