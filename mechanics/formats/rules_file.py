"""A campaign's rules as one document, which docs/house-rules.md describes.

It is a game file as it stands, or else house rules together with the game that they are for.
"""

import json
from typing import Annotated, Any, Literal

from pydantic import StringConstraints, ValidationError

from mechanics.custom import json_text
from mechanics.custom.files import game_from, write_game
from mechanics.custom.schema import GameFile
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.house_rules import HouseRules
from mechanics.inputs import Record

HOUSE_RULES = "frayed-house-rules"
GAME_FILE = "frayed-game"
VERSION = 2
"""It brought secret rows and a campaign's own words. Rules with neither are written as 1."""
MOST_BYTES = 300_000


class Rules(Record):
    game: str | GameFile
    """The key of a game that comes with Frayed, or a game of the GM's own."""
    house: HouseRules = HouseRules()

    @property
    def key(self) -> str:
        return self.game if isinstance(self.game, str) else self.game.key


class _Header(Record):
    format: Literal["frayed-house-rules"]
    version: Literal[1, 2] = 1
    game: Annotated[str, StringConstraints(max_length=40)] | dict[str, Any]


def written(rules: Rules) -> str:
    game: Any = rules.game
    if isinstance(rules.game, GameFile):
        game = json.loads(write_game(rules.game))
    house = rules.house.model_dump(mode="json", exclude_defaults=True)
    version = VERSION if rules.house.has_secrets or house.keys() & {"sentences", "book"} else 1
    header = {"format": HOUSE_RULES, "version": version, "game": game}
    document = header | house if house or isinstance(game, str) else game
    text = json.dumps(document, ensure_ascii=False, indent=1) + "\n"
    _check_size(len(text.encode(errors="replace")))
    return text


def read(source: str | bytes) -> Rules:
    """House rules are checked against their game only when that is built."""
    _check_size(len(source))
    try:
        document = json_text.loads(source)
        json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as broken:
        raise Refused(f"This file is not JSON: it breaks on line {broken.lineno}.") from None
    except (ValueError, RecursionError):
        raise Refused("This is not a rules file: it is not JSON that can be read.") from None
    try:
        if _format_of(document) == GAME_FILE:
            return Rules(game=game_from(document))
        header = _Header(
            **{key: document.pop(key) for key in _Header.model_fields & document.keys()}
        )
        game = header.game if isinstance(header.game, str) else game_from(header.game)
        return Rules(game=game, house=HouseRules.model_validate(document))
    except ValidationError as invalid:
        error = invalid.errors()[0]
        steps = (f"number {s + 1}" if isinstance(s, int) else s[:NAME_LIMIT] for s in error["loc"])
        raise Refused(f"This file has a mistake in {', '.join(steps)}. {error['msg']}.") from None


def _format_of(document: Any) -> str:
    if isinstance(document, dict) and "frayed" in document:
        raise Refused("This is a whole campaign, and not its rules. Import it from the home page.")
    if not isinstance(document, dict) or document.get("format") not in (HOUSE_RULES, GAME_FILE):
        raise Refused("This is neither a game nor house rules that Frayed can read.")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise Refused("This file is from a newer release of Frayed. Upgrade this site first.")
    return str(document["format"])


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refused(f"A campaign's rules can take {MOST_BYTES // 1000} KB at most.")
