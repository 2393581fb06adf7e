"""Keeping a threat or a disorder that the GM wrote during play, as a house rule."""

from collections.abc import Sequence

from campaign import games
from campaign.games.row_keys import keys_in_use, new_key
from campaign.games.versions import version_of
from campaign.play.ledger import Ledger
from campaign.text.wiki_links import as_labels
from mechanics.actions import Command
from mechanics.engine.performing import check, rehearse
from mechanics.errors import Refused
from mechanics.fields import NAME_LIMIT
from mechanics.formats.rules_file import Rules
from mechanics.state import GM, Audience, Prompt, State
from mechanics.tables import SECRET

NAME = "keep_as"
"""The field that a refusal names, where the form asks for the row's name."""


def rules_keeping(ledger: Ledger, commands: Sequence[Command], name: str) -> Rules:
    """The campaign's rules with one more row. What is wrong with it is refused before any roll."""
    ledger.author.require_gm()
    action, view, inputs = check(ledger.state, GM, commands[0])
    if (keeping := action.keeps) is None:
        raise Refused(f"“{action.label}” has nothing to keep.")
    table, at = keeping.table, NAME if keeping.asks_name else "name"
    cells = {column: getattr(table.new, column) for column in table.columns}
    cells |= {key: cell for key, cell in keeping.cells(view, inputs).items() if key in cells}
    if None in cells.values():
        rehearse(ledger.state, GM, commands[0])  # The rule says best what is missing.
    is_secret = _is_secret(ledger.state, commands, view.prompt)
    if table.takes_secrets:
        cells[SECRET] = is_secret or games.hides_scores(ledger.campaign)
    elif is_secret:
        raise Refused(
            f"This is secret, and everyone reads {table.label}, so it cannot be kept there.", "keep"
        )
    name = cells["name"] = " ".join((name or as_labels(cells["name"])).split())
    if not 0 < len(name) <= NAME_LIMIT:
        raise Refused(f"To keep it, give it a name of {NAME_LIMIT} characters at most.", at)
    if any(row.name.casefold() == name.casefold() for row in view.every_row(table).values()):
        raise Refused(f"{table.label} already has “{name}”. To keep this, give another name.", at)
    present = games.source_of(ledger.campaign)
    house = present.house.with_rows(table, {new_key(name, keys_in_use(view)): cells})
    rules = present.but(house=house)
    games.built(version_of(rules).text)
    return rules


def _is_secret(state: State, commands: Sequence[Command], prompt: Prompt | None) -> bool:
    if prompt and prompt.audience is not Audience.EVERYONE:
        return True
    hidden = {id for id, character in state.characters.items() if character.hidden}
    return any(
        each.audience is not Audience.EVERYONE or each.conceal or each.character in hidden
        for each in commands
    )
