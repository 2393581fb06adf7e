"""Reading and writing game files, which nobody has vouched for."""

import json

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mechanics.custom import json_text
from mechanics.custom.checking import BadGameFile, Problem, problems_in
from mechanics.custom.schema import VERSION, GameFile

MOST_BYTES = 256_000
MOST_PROBLEMS = 100

_TOO_LARGE = Problem((), f"A game file can be {MOST_BYTES // 1000} KB at most.")

_MESSAGES = {
    "missing": "This is needed.",
    "string_too_short": "This is needed.",
    "extra_forbidden": "A game file has no such field.",
    "model_type": "This must be an object, in {{ }}.",
    "tuple_type": "This must be a list, in [ ].",
    "string_type": "This must be text, in quotes.",
    "string_unicode": "This has a character that cannot be shown.",
    "int_type": "This must be a whole number.",
    "bool_type": "This must be true or false.",
    "literal_error": "This must be {expected}.",
    "too_long": "There can be {max_length} of these at most.",
    "string_too_long": "This can be {max_length} characters at most.",
    "greater_than_equal": "This must be at least {ge}.",
    "less_than_equal": "This can be {le} at most.",
    "string_pattern_mismatch": "Use up to 30 small letters and digits, starting with a letter.",
    "value_error": "{error}",
}


def read_game(content: bytes) -> GameFile:
    """Raises `BadGameFile`."""
    if len(content) > MOST_BYTES:
        raise BadGameFile([_TOO_LARGE])
    try:
        data = json_text.loads(content)
    except (ValueError, RecursionError) as error:
        raise BadGameFile([Problem((), f"This is not JSON ({error}).")]) from None
    if not isinstance(data, dict) or data.get("format") != "frayed-game":
        raise BadGameFile([Problem((), "This is not a game file.")])
    return game_from(data)


def game_from(data: object) -> GameFile:
    """Read a game from plain data, as JSON or a form gives it. Raises `BadGameFile`."""
    if isinstance(data, dict) and data.get("version", 1) not in (1, VERSION):
        problem = "This Frayed reads versions 1 and 2 of game files. A newer one may read this."
        raise BadGameFile([Problem(("version",), problem)])
    try:
        game = GameFile.model_validate(data)
    except ValidationError as error:
        raise BadGameFile([_problem(each) for each in error.errors()[:MOST_PROBLEMS]]) from None
    # What is accepted must be readable again once it has been downloaded.
    if len(write_game(game).encode()) > MOST_BYTES:
        raise BadGameFile([_TOO_LARGE])
    if problems := problems_in(game):
        raise BadGameFile(problems[:MOST_PROBLEMS])
    return game


def write_game(game: GameFile) -> str:
    """Leaves out whatever is at its default."""
    data = {"format": game.format, "version": game.oldest_version}
    data |= game.model_dump(mode="json", exclude_defaults=True)
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


def _problem(error: ErrorDetails) -> Problem:
    message = _MESSAGES.get(error["type"], "This cannot be read.")
    path = tuple(part if isinstance(part, int) else ascii(part[:30])[1:-1] for part in error["loc"])
    return Problem(path, message.format_map(error.get("ctx", {})))
