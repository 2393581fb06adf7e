"""How the schema's fields are put to someone who is no programmer.

Labels, help, limits and defaults come from the schema. A field that is not named here is still
offered, under "More".
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from mechanics.custom import schema
from mechanics.custom.schema import Part

FIRST: Mapping[type[Part], str] = {
    schema.GameFile: "name blurb breaking disorder_word hidden_scores bond_strength counters",
    schema.Score: "label low high start worse drawn boxes",
    schema.Action: "label who available inputs roll outcomes effects",
    schema.Input: "label kind low high default options keeps",
    schema.Option: "label value",
    schema.Counter: "label start",
    schema.Outcome: "label when result effects",
    schema.Effect: "do amount",
    schema.Threshold: "label score direction value breaks effects",
    schema.Table: "label dice rows effects",
    schema.Row: "low high label text effects",
    schema.Disorder: "label text lasts unit",
}
"""The fields that are in sight from the start, in this order."""

NOT_ASKED: Mapping[type[Part], str] = {
    schema.GameFile: "format version key scores actions thresholds tables disorders",
    schema.Action: "key",
    schema.Table: "key",
    schema.Effect: "target",
}

WITH_AMOUNTS = ("add", "subtract", "set", "strengthen_bond", "weaken_bond")
ONLY_WITH: Mapping[tuple[type[Part], str], tuple[str, Sequence[str]]] = {
    (schema.Effect, "amount"): ("do", WITH_AMOUNTS),
    (schema.Effect, "table"): ("do", ("table",)),
    (schema.Effect, "owe"): ("do", ("owe",)),
    (schema.Score, "boxes"): ("drawn", ("boxes", "clock")),
    (schema.Input, "low"): ("kind", ("number",)),
    (schema.Input, "high"): ("kind", ("number",)),
    (schema.Input, "default"): ("kind", ("number",)),
    (schema.Input, "optional"): ("kind", ("number",)),
    (schema.Input, "options"): ("kind", ("choice",)),
    (schema.Input, "keeps"): ("kind", ("advantage",)),
}

CHOICES: Mapping[str, Mapping[str, str]] = {
    "worse": {"high": "High is bad", "low": "Low is bad", "neither": "Neither"},
    "drawn": {"meter": "A bar", "boxes": "Boxes", "clock": "A clock", "number": "A number"},
    "who": {"gm": "The GM", "player": "The player"},
    "available": {
        "always": "At any time",
        "owed": "Only when it is owed",
        "activity": "As a downtime activity",
    },
    "empty_pool": {"lower_of_two": "Two, and keeps the lower"},
    "kind": {
        "number": "A number",
        "choice": "One of my choices",
        "flag": "Yes or no",
        "skill": "One of their skills, which makes this the skill roll",
        "advantage": "Advantage or disadvantage",
        "new_disorder": "A disorder to gain",
        "held_disorder": "A disorder that they have",
        "bond": "One of their bonds",
    },
    "keeps": {
        "outcome": "The better outcome",
        "higher": "The higher total",
        "lower": "The lower total",
        "outcome_then_lower": "The better outcome, and then the lower total",
    },
    "skills_written": {"plain": "As 3", "percent": "As 50%", "signed": "As +3"},
    "result": {"": "Neither", "total": "Just its total"},
}

HELP: Mapping[tuple[type[Part], str], str] = {
    (schema.Outcome, "result"): "",
    (schema.Row, "high"): "",
    (schema.Effect, "amount"): "Such as 2, or 1d4 + 1.",
    (schema.Table, "dice"): "Such as 2d6. Empty gives each number the same chance.",
    (schema.GameFile, "notes"): "Leave an empty line between two notes.",
    **dict.fromkeys(
        ((shape, "key") for shape in (schema.Score, schema.Input, schema.Option, schema.Disorder)),
        "Empty makes one from the name.",
    ),
}

LABELS: Mapping[tuple[type[Part], str], str] = {
    (schema.Action, "available"): "It can be done",
    (schema.Outcome, "when"): "Happens if",
    (schema.Threshold, "value"): "To this number",
}

OTHER_AMOUNTS = {
    "table": (
        "Number to read on the table",
        "Empty rolls its dice. “total” reads the roll.",
    ),
    "owe": ("Owed after how many minutes", "Empty is at once."),
}
"""With these verbs an amount means something else, so each has its own box, named after it."""

ONE: Mapping[type[Part], str] = {
    schema.Input: "question",
    schema.Option: "choice",
    schema.Outcome: "outcome",
    schema.Effect: "effect",
    schema.Row: "entry",
    schema.Counter: "counter",
}

ADDITIONS: Mapping[tuple[type[Part], str], str] = {
    (schema.Action, "inputs"): "Ask something first, such as a difficulty",
    (schema.Action, "before"): "Add an effect before the roll",
    (schema.Action, "outcomes"): "Add an outcome",
    (schema.Action, "effects"): "Add an effect, whatever the outcome",
    (schema.GameFile, "counters"): "Add a counter, such as hit points",
    (schema.Input, "options"): "Add a choice",
    (schema.Table, "rows"): "Add an entry",
    (schema.Table, "effects"): "Add an effect, whatever the entry",
}


class Question(NamedTuple):
    """One field of the schema."""

    name: str
    label: str
    help: str
    spec: Mapping[str, Any]
    """Its JSON schema."""
    is_first: bool

    @property
    def holds(self) -> type[Part] | None:
        """The kind of part of which it is a list."""
        reference = self.spec.get("items", {}).get("$ref")
        return getattr(schema, reference.rpartition("/")[2]) if reference else None

    @property
    def choices(self) -> list[tuple[str, str]]:
        worded = CHOICES.get(self.name, {})
        return [(v, worded.get(v, v.replace("_", " ").capitalize())) for v in self.spec["enum"]]


PASTED = Question(
    "pasted",
    "Entries to paste",
    "One to a line. They replace those above. Lines can start with numbers, such as 4-6.",
    {},
    is_first=False,
)


@cache
def questions_of(shape: type[Part]) -> Sequence[Question]:
    specs, first = shape.model_json_schema()["properties"], FIRST[shape].split()
    if shape is schema.Effect:
        specs |= {
            verb: specs["amount"] | {"title": label, "description": help}
            for verb, (label, help) in OTHER_AMOUNTS.items()
        }
    rest = (name for name in specs if name not in {*first, *NOT_ASKED.get(shape, "").split()})
    return [
        Question(
            name,
            LABELS.get((shape, name), spec["title"]),
            HELP.get((shape, name), spec.get("description", "")),
            {**spec, **spec.get("anyOf", [{}])[0]},
            name in first,
        )
        for name in (*first, *sorted(rest, key=lambda name: name == "key"))
        for spec in [specs[name]]
    ]


def place_of(shape: type[Part], path: Sequence[str | int]) -> Iterator[str]:
    """Such as "outcome 2", "effect 1", "How much"."""
    question = next((each for each in questions_of(shape) if each.name in path[:1]), None)
    if question and question.holds and path[1:]:
        yield f"{ONE[question.holds]} {int(path[1]) + 1}"
        yield from place_of(question.holds, path[2:])
    elif question:
        yield f"“{question.label}”"
