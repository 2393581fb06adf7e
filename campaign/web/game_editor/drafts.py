"""What a draft holds, and what is still wrong with it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, uuid4, uuid5

from campaign.models import GameDraft
from campaign.text.paths import path_to
from campaign.web.game_editor.kinds import KINDS, Data, Kind, key_for
from campaign.web.game_editor.wording import place_of
from mechanics.custom.checking import BadGameFile, Problem
from mechanics.custom.files import game_from
from mechanics.custom.formulas import parse_number
from mechanics.custom.schema import GameFile
from mechanics.errors import Refused

_MOST_ROUNDS = 5


def content_of(game: GameFile) -> Data:
    content = game.model_dump(mode="json", exclude_defaults=True)
    return content | {name: [*map(_with_id, content.get(name, ()))] for name in KINDS}


def _with_id(part: Data) -> Data:
    """A part's place in its list would be no address, since another tab can change that."""
    return {**part, "id": str(uuid4())}


def id_from(key: str) -> str:
    """A form that is sent twice adds one part."""
    return str(uuid5(NAMESPACE_OID, ascii(key)) if key else uuid4())


def add_part(content: Data, kind: Kind, id: str, label: str) -> None:
    others = content[kind.name]
    if index_of(content, kind, id) is not None:
        return
    if len(others) >= kind.most:
        raise Refused(f"A game can have {kind.most} {kind.name} at most.")
    part = {"id": id, "label": label, **kind.begun(content)}
    if "key" in kind.shape.model_fields:
        part["key"] = key_for(label, {each["key"] for each in others})
    others.append(part)


def details_of(content: Data) -> Data:
    return {name: value for name, value in content.items() if name not in KINDS}


def is_detail(problem: Problem) -> bool:
    return not problem.path or problem.path[0] not in KINDS


def with_part(content: Data, kind: Kind, part: Data) -> Data:
    parts = [part if each["id"] == part["id"] else each for each in content[kind.name]]
    return content | {kind.name: parts}


def index_of(content: Data, kind: Kind, id: str) -> int | None:
    return next((n for n, each in enumerate(content[kind.name]) if each["id"] == id), None)


def game_in(content: Data) -> GameFile:
    """Raises `BadGameFile`."""
    parts = {
        name: [{k: v for k, v in part.items() if k != "id"} for part in content[name]]
        for name in KINDS
    }
    game = game_from(content | parts)
    if problems := list(_out_of_reach(game)):
        raise BadGameFile(problems)
    return game


def _out_of_reach(game: GameFile) -> Iterator[Problem]:
    """Only the editor refuses such a threshold, since stored games that have one must open."""
    scores = {score.key: score for score in game.scores if not score.formula}
    for index, threshold in enumerate(game.thresholds):
        score, value = scores.get(threshold.score), parse_number(threshold.value)
        # One past the end is how a game says that a track overflows.
        if score and isinstance(value, int) and not score.low - 1 <= value <= score.high + 1:
            message = (
                f"{score.label} runs from {score.low} to {score.high}, so it is never {value}."
            )
            yield Problem(("thresholds", index, "value"), message)


def finished(content: Data) -> GameFile:
    try:
        return game_in(content)
    except BadGameFile:
        raise Refused("This game is not finished. The editor lists what is left to mend.") from None


class Checked(NamedTuple):
    problems: Sequence[Problem]
    game: GameFile | None
    """The game without the parts that have or rely on a problem, so that the rest can be tried."""
    kept: Data

    def part(self, kind: Kind, id: str) -> Any:
        index = index_of(self.kept, kind, id)
        return getattr(self.game, kind.name)[index] if self.game and index is not None else None

    def within(self, *path: str | int) -> list[Problem]:
        """The problems inside a part, with their paths from there on."""
        found = (each for each in self.problems if each.path[: len(path)] == path)
        return [Problem(each.path[len(path) :], each.message) for each in found]


def checked(content: Data) -> Checked:
    problems: Sequence[Problem] = ()
    for _ in range(_MOST_ROUNDS):
        try:
            return Checked(problems, game_in(content), content)
        except BadGameFile as bad:
            problems = problems or bad.problems
            faulty = {each.path[:2] for each in bad.problems}
        sound = {
            name: [part for n, part in enumerate(content[name]) if (name, n) not in faulty]
            for name in KINDS
        }
        if content | sound == content:
            break
        content = content | sound
    return Checked(problems, None, content)


class Mistake(NamedTuple):
    place: str
    message: str
    url: str


def mistakes(draft: GameDraft, content: Data, problems: Sequence[Problem]) -> Iterator[Mistake]:
    """Each with a link to its field."""
    for path, message in problems:
        match path:
            case (str(name), int(index), *inside) if name in KINDS:
                kind, part = KINDS[name], content[name][index]
                place = ", ".join([part.get("label", kind.one), *place_of(kind.shape, inside)])
                url = path_to("game_part", draft.id, name, part["id"])
                yield Mistake(place, message, f"{url}#id_{'-'.join(map(str, inside))}")
            case (str(name),) if name in KINDS:
                yield Mistake(
                    KINDS[name].heading, message, path_to("new_game_part", draft.id, name)
                )
            case _:
                yield Mistake("The game", message, path_to("game_details", draft.id))
