"""What differs between two versions of a campaign's rules, in sentences."""

from collections.abc import Iterator, Mapping
from typing import Any

from mechanics import book_words
from mechanics.common.rulebook import SECTIONS
from mechanics.custom.schema import GameFile
from mechanics.ruleset import RuleSet
from mechanics.tables import SECRET, GameTable
from mechanics.view import AnyView, View
from mechanics.wording import listed

_MOST_QUOTED = 3
_PARTS = {
    "scores": "score",
    "actions": "action",
    "thresholds": "threshold",
    "tables": "table",
    "disorders": "disorder",
}


def between_game_files(old: GameFile, new: GameFile) -> Iterator[str]:
    for name, field in GameFile.model_fields.items():
        before, after = getattr(old, name), getattr(new, name)
        if name in _PARTS:
            yield from _parts(_PARTS[name], _by_key(before), _by_key(after))
        elif before != after and field.title:
            yield f"“{field.title}” is changed."


def _by_key(parts: tuple[Any, ...]) -> dict[str, Any]:
    return {getattr(part, "key", part.label): part for part in parts}


def _parts(word: str, before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    for key, part in {**before, **after}.items():
        if before.get(key) != after.get(key):
            what = "removed" if key not in after else "changed" if key in before else "added"
            yield f"The {word} “{part.label}” is {what}."


def between_house_rules(old: RuleSet, new: RuleSet) -> Iterator[str]:
    before: AnyView = View(old.begin())
    after: AnyView = View(new.begin())
    for table in new.tables:
        was, now = (game.house_rows.get(table.key, {}) for game in (old, new))
        for key in {**was, **now}:
            if was.get(key) != now.get(key) and table.key in old.in_force:
                yield from (f"{table.label}: {line}" for line in _row(table, key, before, after))
    titles = {each.anchor: each.title for each in (*new.rulebook(after), *SECTIONS)}
    for anchor in {**old.house_notes, **new.house_notes}:
        note = new.house_notes.get(anchor)
        if note != old.house_notes.get(anchor):
            what = "removed" if not note else "changed" if anchor in old.house_notes else "added"
            where = f"“{titles[anchor]}”" if anchor in titles else "the rules page"
            yield f"A note on {where} is {what}."
    yield from _words(old, new)


def _words(old: RuleSet, new: RuleSet) -> Iterator[str]:
    for saying in new.sayings.by_name.values():
        for key, tone in saying.keys.items():
            wordings = new.house_sentences.get(key, [])
            if wordings != old.house_sentences.get(key, []):
                which = f"“{saying.example}”" + (f", {tone.when}," if tone else "")
                told = listed((f"“{saying.tried(each)}”" for each in wordings[:_MOST_QUOTED]), "or")
                more = ", among others" if wordings[_MOST_QUOTED:] else ""
                yield f"{which} is now told as {told}{more}." if told else f"{which} is reset."
    for key, usual in book_words.USUAL.items():
        was, now = (game.house_book.get(key, usual) for game in (old, new))
        if was != now:
            what = "the language " * (key == book_words.LANGUAGE)
            yield f"In the book, {what}“{was}” becomes “{now}”."


def _row(table: GameTable[Any], key: str, before: AnyView, after: AnyView) -> Iterator[str]:
    was, now = (view.every_row(table).get(key) for view in (before, after))
    if was is None or now is None:
        yield from (
            f"“{row.name}” is {'added' if now else 'removed'}." for row in (was, now) if row
        )
        return
    cells = zip(
        table.columns.values(), table.cells(before, was), table.cells(after, now), strict=True
    )
    for field, old, new in cells:
        if old != new and (old, new) == (was.name, now.name):
            yield f"“{old}” is now called “{new}”."
        elif old != new:
            short = old and new and len(old + new) < 60
            change = f" from {old} to {new}" if short else ""
            yield f"for “{now.name}”, {field.label} changes{change}."
    marks = [view.ruleset.house_rows.get(table.key, {}).get(key, {}) for view in (before, after)]
    if (secret := SECRET in marks[1]) != (SECRET in marks[0]):
        yield f"“{now.name}” is {'kept from' if secret else 'shown to'} the players."
    if (offered := key in after.rows(table)) != (key in before.rows(table)):
        yield f"“{now.name}” is {'no longer hidden' if offered else 'hidden'}."
