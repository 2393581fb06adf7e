"""A campaign file, as docs/files.md describes it.

Each class names the columns that are exported, and checks them on the way back in. A field
that an older format lacks has a default, which is all that it takes to read that format.
"""

from datetime import date
from typing import Annotated, Literal, Self
from uuid import uuid4

from django.db.models import Model
from pydantic import (
    AfterValidator,
    Field,
    StringConstraints,
    model_validator,
)

from campaign import models
from campaign.exchange.campaign_file.values import (
    Count,
    Day,
    Digest,
    Id,
    Key,
    Line,
    Many,
    Minute,
    Moment,
    Name,
    Notes,
    Part,
    Prose,
    Scalar,
    Values,
    Whole,
    Writing,
)
from campaign.games.versions import MOST_VERSIONS
from campaign.models.adventures import CLUE_LIMIT, FIRST_ADVENTURE, SCENE_TEXT_LIMIT
from campaign.models.campaigns import SCRATCH_PAD_LIMIT
from campaign.models.characters import TRIGGER_LIMIT
from campaign.models.schedule import Schedule
from campaign.models.timed_letters import MOST_TIMED_LETTERS
from campaign.play.safety import MOST_NOTES
from mechanics.calendars.calendar import Calendar
from mechanics.engine.flat_state import PartKind
from mechanics.facts import Mark
from mechanics.fields import NAME_LIMIT
from mechanics.log import Source
from mechanics.prose import PRONOUNS_LIMIT
from mechanics.skills import MOST_COUNTERS, MOST_SKILLS
from mechanics.state import MOST_SEGMENTS, Audience, Phase, Unit

FORMAT = 3
WHOLE_CAMPAIGN = "campaign"
PLAYERS_COPY = "player's copy"
_MOST_SKILLS = 2 * MOST_SKILLS
"""A game's usual skills join even a full sheet when they are marked."""


# The records of `mechanics.state`, which events change.


class TableState(Part):
    ruleset: Key
    rules_version: Digest = ""
    options: Values
    shared: Values
    downtime: Values
    clock: Minute
    phase: Phase
    session: Count
    played_on: Day


class CharacterState(Part):
    name: Name
    sheet: Values
    state: Key | None
    activities: Count
    activities_spent: Count
    npc: bool
    hidden: bool
    left: Literal["dead", "retired"] | None
    epitaph: Prose
    away_since: Count | None
    keeps_activities: bool
    missed: tuple[()] | tuple[Count, Count]
    skills: Annotated[dict[Name, Whole], Field(max_length=_MOST_SKILLS)] = {}
    marked: Annotated[Many[Name], Field(max_length=_MOST_SKILLS)] = []
    counters: Annotated[
        dict[Name, tuple[Count, Count | None]], Field(max_length=MOST_COUNTERS)
    ] = {}


class BondState(Part):
    character: Id
    order: Count
    name: Line
    note: Prose
    strength: Whole | None
    role: Key
    active: bool


class DisorderState(Part):
    character: Id
    order: Count
    key: Line
    name: Line
    note: Prose
    gained_at: Minute
    details: Values
    active: bool


class PromptState(Part):
    character: Id
    order: Count
    action: Key
    due: Minute
    fixed: Values
    note: Prose
    audience: Audience
    requested: bool
    optional: bool
    count: Annotated[int, Field(ge=1, le=10**6)]
    every: Count


class ProgressClockState(Part):
    order: Count
    name: Name
    segments: Annotated[int, Field(ge=2, le=MOST_SEGMENTS)]
    filled: Annotated[int, Field(ge=0, le=MOST_SEGMENTS)]
    secret: bool
    every: Annotated[int, Field(ge=1, le=999)]
    unit: Unit
    next_tick: Minute


class ReminderState(Part):
    order: Count
    text: Line
    due: Minute
    secret: bool


STATES: dict[PartKind, type[Part]] = {
    "table": TableState,
    "character": CharacterState,
    "bond": BondState,
    "disorder": DisorderState,
    "prompt": PromptState,
    "progress_clock": ProgressClockState,
    "reminder": ReminderState,
}


# The campaign as it stands.


class ProgressClock(ProgressClockState):
    id: Id


class Reminder(ReminderState):
    id: Id


class Campaign(TableState):
    name: Name
    pitch: Prose
    archived: bool
    start_date: date | None
    calendar: Calendar | None = None
    next_session_at: Moment | None
    schedule: Annotated[Values, AfterValidator(lambda given: Schedule(**given).stored())] = {}
    ruled_out: Many[Line]
    x_card: bool
    visions_are: models.Campaign.Visions = models.Campaign.Visions.UNUSED
    something_else_costs: bool = False
    scratch_pad: Annotated[str, StringConstraints(max_length=SCRATCH_PAD_LIMIT)] = ""
    progress_clocks: Many[ProgressClock] = []
    reminders: Many[Reminder] = []


class Character(CharacterState):
    id: Id
    undone: bool
    order: Count
    claimable: bool
    pronouns: Annotated[str, StringConstraints(max_length=PRONOUNS_LIMIT)] = ""
    biography: Writing
    gm_notes: Writing
    gear: Writing = ""


class Bond(BondState):
    id: Id
    undone: bool
    caused_by: Count
    to_page: Id | None = None
    to_character: Id | None = None
    made_page: bool = False


class Disorder(DisorderState):
    id: Id
    undone: bool
    caused_by: Count
    trigger: Annotated[str, StringConstraints(max_length=TRIGGER_LIMIT)] = ""
    came_up_in: Count = 0


class Prompt(PromptState):
    id: Id


class SafetyNote(Part):
    kind: models.SafetyNote.Kind
    text: Line


class Target(Part):
    character: Id | None
    inputs: Values


class Adventure(Part):
    id: Id
    order: Count
    title: Name
    notes: Notes = ""


class Clue(Part):
    id: Id
    adventure: Id
    order: Count
    text: Annotated[str, StringConstraints(min_length=1, max_length=CLUE_LIMIT)]


class PlannedScene(Part):
    adventure: Id | None = None
    order: Count
    title: Annotated[str, StringConstraints(max_length=NAME_LIMIT)]
    action: Key
    targets: Many[Target]
    audience: Audience
    fired: bool
    text: Annotated[str, StringConstraints(max_length=SCENE_TEXT_LIMIT)] = ""
    notes: Notes = ""
    clues: Many[Id] = []
    handout: Id | None = None
    public_title: Annotated[str, StringConstraints(max_length=NAME_LIMIT)] = ""
    later: bool = False
    playing_in: Count | None = None


class TimedLetter(Part):
    bond: Id
    title: Name
    text: Writing
    send_at: Moment
    held: bool


class RulesVersion(Part):
    digest: Digest
    text: str


class Present(Part):
    """All of a file but its events."""

    frayed: str
    format: int
    campaign: Campaign
    characters: Many[Character]
    bonds: Many[Bond]
    disorders: Many[Disorder]
    prompts: Many[Prompt]
    safety_notes: Annotated[Many[SafetyNote], Field(max_length=MOST_NOTES)]
    adventures: Many[Adventure] = []
    clues: Many[Clue] = []
    scenes: Many[PlannedScene]
    timed_letters: Annotated[Many[TimedLetter], Field(max_length=MOST_TIMED_LETTERS)] = []
    rules_versions: Annotated[Many[RulesVersion], Field(max_length=MOST_VERSIONS)] = []

    @model_validator(mode="after")
    def _gather_loose_scenes(self) -> Self:
        """Before format 3, a campaign had one list of scenes."""
        if loose := [scene for scene in self.scenes if scene.adventure is None]:
            first = Adventure(id=str(uuid4()), order=0, title=FIRST_ADVENTURE)
            self.adventures.append(first)
            for scene in loose:
                scene.adventure = first.id
        return self


# The history.


class Fact(Part):
    key: str
    data: dict[str, Scalar]


class Roll(Part):
    label: str
    dice: Many[tuple[Count, Whole, bool, bool]]
    modifiers: Many[tuple[str, Whole | None]]
    total: Whole | None
    target: str
    outcome: str
    open: bool
    secret: bool = Field(False, exclude_if=lambda secret: not secret)


class Change(Part):
    kind: PartKind
    id: Id | Literal[""]
    character: Id | Literal[""]
    before: Values | None
    after: Values | None


class Event(Part):
    """A file leaves out what has its default here. Events refer to each other by `seq`."""

    seq: Count
    submission: Count
    """The first event of those that were submitted together."""
    kind: models.Event.Kind
    action: Key
    character: Id | None = None
    character_name: Line = ""
    author_name: Line = ""
    author_character: Id | None = None
    confidant_character: Id | None = None
    planned_scene: Count | None = None
    """Which of `scenes` was played, from 1. Only a submission's first event has it."""
    by_gm: bool = False
    happened_at: Moment
    entered_later: bool = False
    minute: Minute
    session: Count
    in_downtime: bool = False
    audience: Audience
    secret: bool = False
    mark: Mark | Literal[""] = ""
    rules_version: Digest = ""
    facts: Many[Fact] = []
    tones: Many[tuple[Count, Line, Key, Count]] = []
    rolls: Many[Roll] = []
    dice_source: Source | Literal[""] = ""
    result: Scalar = None
    changes: Many[Change] = []
    read_shared: bool = False
    scores: Many[tuple[str, int | float]] = []
    title: Line = ""
    text: Writing = ""
    edited: bool = False
    withdrawn: bool = False
    about: Count | None = None
    follows: Count | None = None
    bond: Id | None = None
    clue: Id | None = None
    about_session: Count | None = None
    undone: bool = False
    struck: bool = False
    flagged: bool = False
    has_replies: bool = False
    in_chronicle: models.Event.InChronicle = models.Event.InChronicle.USUAL


EVENT_CHARACTERS = ("character", "author_character", "confidant_character")
EVENT_IDS = (*EVENT_CHARACTERS, "bond", "clue", "changes")
"""The parts of an event in which ids can stand."""

EXPORTED: dict[type[Model], type[Part]] = {
    models.Campaign: Campaign,
    models.Character: Character,
    models.Bond: Bond,
    models.Disorder: Disorder,
    models.Prompt: Prompt,
    models.SafetyNote: SafetyNote,
    models.Adventure: Adventure,
    models.Clue: Clue,
    models.PlannedScene: PlannedScene,
    models.TimedLetter: TimedLetter,
    models.RulesVersion: RulesVersion,
    models.Event: Event,
}
