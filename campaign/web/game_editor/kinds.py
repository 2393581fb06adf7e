"""The five kinds of part that a game is made of, and how a new one of each begins."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import Any, NamedTuple

from campaign.text.searching import fold
from mechanics.custom import schema
from mechanics.custom.checking import problems_in

Data = dict[str, Any]
"""A game file or a part of one, as plain data that may be unfinished."""
_LISTS = schema.GameFile.model_json_schema()["properties"]


class Kind(NamedTuple):
    name: str
    """The name of its list in a game file."""
    shape: type[schema.Part]
    one: str
    explanation: str
    example: str
    begun: Callable[[Data], Data]
    """A new one works from the start, so that there are words and odds to change."""

    @property
    def heading(self) -> str:
        return self.name.capitalize()

    @property
    def most(self) -> int:
        return int(_LISTS[self.name]["maxItems"])

    @property
    def addition(self) -> str:
        return f"Add {'an' if self.one[0] in 'aeiou' else 'a'} {self.one}"


def stored_scores(game: Data) -> list[Data]:
    return [score for score in game.get("scores", ()) if not score.get("formula")]


def formula_names(game: Data, part: Data) -> dict[str, str]:
    """What a formula in this part can have in it, and what each stands for."""
    names = {score["key"]: score["label"] for score in game["scores"]}
    for asked in (each for each in part.get("inputs", ()) if "key" in each):
        options = [each for each in asked.get("options", ()) if "key" in each]
        kind = asked.get("kind", "number")
        if kind in ("number", "flag", "advantage", "skill", "bond") or any(
            "value" in each for each in options
        ):
            names[asked["key"]] = asked.get("label", "")
        names |= {f"{asked['key']} is {each['key']}": each.get("label", "") for each in options}
    if part.get("roll"):
        names["total"] = "What the roll came to"
    return names | {f"has({each['key']})": each["label"] for each in game["disorders"]}


def worsening(game: Data) -> Data:
    """An effect that costs a point of the first score."""
    score = next(iter(stored_scores(game)), None)
    if score is None:
        return {"do": "say"}
    verb = "subtract" if score.get("worse") == "low" else "add"
    return {"do": verb, "target": score["key"], "amount": "1"}


def _check(game: Data) -> Data:
    success = {"label": "Success", "when": "total >= 7", "result": "success"}
    failure = {"label": "Failure", "result": "failure", "effects": [worsening(game)]}
    return {"roll": "2d6", "outcomes": [success, failure]}


def _threshold(game: Data) -> Data:
    score = next(iter(stored_scores(game)), {})
    falls = score.get("worse") == "low"
    end = "low" if falls else "high"
    return {
        "score": score.get("key", ""),
        "direction": "falls" if falls else "rises",
        "value": str(score.get(end, schema.Score.model_fields[end].default)),
    }


SCORES = Kind(
    "scores",
    schema.Score,
    "score",
    "A number on every character's sheet: what wears down, or what they roll with.",
    "Stress, Sanity or Nerve",
    lambda game: {},
)
ACTIONS = Kind(
    "actions",
    schema.Action,
    "action",
    "What can be done in play: a check with its outcomes, a rest or a downtime activity.",
    "Fear check or Rest",
    _check,
)
THRESHOLDS = Kind(
    "thresholds",
    schema.Threshold,
    "threshold",
    "What happens when a score gets too far. This is where a character breaks.",
    "Breaking point",
    _threshold,
)
TABLES = Kind(
    "tables",
    schema.Table,
    "table",
    "Something to roll on, which an action or a threshold calls for.",
    "Panic",
    lambda game: {"rows": [{"low": number} for number in (1, 2, 3, 4)]},
)
DISORDERS = Kind(
    "disorders",
    schema.Disorder,
    "disorder",
    "What stays with a character, for a time or until it is cured.",
    "Haunted",
    lambda game: {},
)
KINDS = {kind.name: kind for kind in (SCORES, ACTIONS, THRESHOLDS, TABLES, DISORDERS)}


def key_for(label: str, taken: Collection[str]) -> str:
    """The short name that someone would guess from the label, if it is free."""
    stem = "_".join(re.findall("[a-z0-9]+", fold(label)))[:24].rstrip("_")
    if not stem[:1].isalpha() or stem.startswith("model"):
        stem = f"my_{stem}".rstrip("_")
    return next(key for key in _numbered(stem) if key not in taken and not _is_reserved(key))


def _numbered(stem: str) -> Iterator[str]:
    yield stem
    yield from (f"{stem}_{number}" for number in count(2))


def _is_reserved(key: str) -> bool:
    parts = [{"key": key, "label": key}]
    probe = {"name": key, "scores": parts, "actions": parts, "disorders": parts}
    return bool(problems_in(schema.GameFile.model_validate(probe)))
