"""What the headers of a spreadsheet mean in a game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaign import games
from campaign.exchange.characters.cells import plain, quoted
from campaign.exchange.characters.skill_names import SkillNames
from mechanics.engine.creation import creation_fields
from mechanics.errors import Refused
from mechanics.game import Game
from mechanics.inputs import fields_of
from mechanics.view import AnyView
from mechanics.wording import listed

SKILL, COUNTER = "skill:", "counter:"
"""These begin the key of a column that holds one skill or counter."""


class Meaning(NamedTuple):
    key: str
    doubt: int = 0
    """0 for the game's own word. People's other words count up from 1, the likeliest first."""


class Column(NamedTuple):
    place: int
    guessed: bool
    """Its header is not the game's own word, so it may hold something else."""


def meanings(rules: Game) -> dict[str, Meaning]:
    word, fields = rules.disorder_word, fields_of(rules.sheet)
    own = {
        "name": ("name", "character", "character name"),
        "bonds": ("bond", "bonds"),
        "disorders": ("disorder", "disorders", word, f"{word}s"),
        "biography": ("biography",),
        "pronouns": ("pronouns", "pronoun"),
        "skills": ("skills",),
        "counters": ("counters",),
        **{key: (key, field.label) for key, field in fields.items()},
    }
    others = {
        "name": ("pc", "pc name", "char name", "characters"),
        "bonds": ("relationships",),
        "disorders": rules.disorder_headers,
        "biography": ("bio", "backstory"),
        **{key: field.headers for key, field in fields.items()},
    }
    return {
        plain(header): Meaning(key, doubt)
        for key, headers in others.items()
        for doubt, header in enumerate(headers, 1)
    } | {plain(header): Meaning(key) for key, headers in own.items() for header in headers}


def check_game(titles: Sequence[str], rules: Game) -> None:
    def on_the_sheet(game: Game) -> int:
        known = meanings(game)
        found = filter(None, (known.get(plain(title)) for title in titles))
        sure = (each for each in found if game is rules or not each.doubt)
        return sum(each.key in fields_of(game.sheet) for each in sure)

    likeliest = max(games.on_offer(), key=on_the_sheet)
    if on_the_sheet(likeliest) > 2 * on_the_sheet(rules) + 1:
        raise Refused(f"These columns look like {likeliest.name}, and not like {rules.name}.")


def columns_of(
    titles: Sequence[str], view: AnyView, names: SkillNames
) -> tuple[Mapping[str, Column], list[str]]:
    """Where each value is, and notes on the headers that are skipped."""
    known = meanings(view.ruleset)
    for title in titles:
        if skill := names.skill(title):
            known.setdefault(plain(title), Meaning(SKILL + skill))
        elif counter := names.counter(title):
            known.setdefault(plain(title), Meaning(COUNTER + counter.name, doubt=1))
    barred_keys = fields_of(view.ruleset.sheet).keys() - creation_fields(view).keys()
    meant = {place: known.get(plain(title)) for place, title in enumerate(titles)}
    columns: dict[str, Column] = {}
    skipped = defaultdict[str, list[str]](list)
    for place, meaning in sorted(meant.items(), key=lambda each: each[1].doubt if each[1] else 0):
        title = quoted(titles[place])
        if meaning is None:
            if titles[place].strip():
                skipped["not on this game's sheet"].append(title)
        elif meaning.key in barred_keys:
            skipped["the GM's to set"].append(title)
        elif meaning.key not in columns:
            columns[meaning.key] = Column(place, guessed=bool(meaning.doubt))
        else:
            first = quoted(titles[columns[meaning.key].place])
            if not meaning.doubt:
                raise Refused(f"The columns {first} and {title} mean the same. Remove one.")
            skipped[f"{first} is read instead"].append(title)
    return columns, [f"Skipped, as {reason}: {listed(each)}." for reason, each in skipped.items()]
