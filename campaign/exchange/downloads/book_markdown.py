"""The chronicle as one Markdown file."""

from collections.abc import Iterator

from campaign.exchange.downloads.escaping import inert, with_emphasis
from campaign.web.chronicle.book import Book, Chapter, Ending, Role
from campaign.web.chronicle.entries import Entry
from mechanics.book_words import BookWords


def as_markdown(book: Book) -> Iterator[str]:
    return (f"{paragraph}\n\n" for paragraph in _book(book) if paragraph)


def _book(book: Book) -> Iterator[str]:
    yield f"# {inert(book.title)}"
    yield f"*{inert(book.subtitle)}*"
    yield with_emphasis(book.campaign.pitch)
    yield f"## {inert(book.words.cast)}"
    for role in book.cast:
        yield from _role(role, book.words)
    for chapter in book.all_chapters():
        yield from _chapter(chapter, book.words)
    yield f"## {inert(book.last_heading)}"
    for ending in book.endings():
        yield from _ending(ending, book.words, numbers=book.numbers)


def _role(role: Role, words: BookWords) -> Iterator[str]:
    character = role.character
    yield f"### {inert(character.name)}"
    about = (role.pronouns, character.player and words.say("played_by", player=character.player))
    yield inert(" · ".join(filter(None, about)))
    yield with_emphasis(role.biography)


def _chapter(chapter: Chapter, words: BookWords) -> Iterator[str]:
    yield f"## {inert(': '.join(dict.fromkeys((chapter.label, chapter.title))))}"
    yield with_emphasis(chapter.recap.text) if chapter.recap else ""
    for entry in chapter.scenes:
        yield from _entry(entry)
    if chapter.downtime:
        yield f"### {inert(words.downtime)}" if chapter.number else ""
    for entry in chapter.downtime:
        yield from _entry(entry)


def _entry(entry: Entry) -> Iterator[str]:
    yield "---"
    if heading := " ".join(filter(None, ("★" * entry.scene.starred, inert(entry.title)))):
        yield f"**{heading}**"
    for block in entry.blocks:
        if block.handout:
            yield f"**{inert(block.handout.name)}**"
        if block.kind == "signature":
            yield f"*— {inert(block.text)}*"
        elif block.kind == "reply":
            yield "\n".join(f"> {line}" for line in with_emphasis(block.text).splitlines())
        else:
            yield inert(block.text) if block.kind == "told" else with_emphasis(block.text)


def _ending(ending: Ending, words: BookWords, *, numbers: bool) -> Iterator[str]:
    character, chart, left = ending
    yield f"### {inert(character.name)}"
    yield inert(f"{left}. {character.epitaph}") if left else ""
    yield inert(words.say("state", state=character.state.label)) if character.state else ""
    journeys = (
        words.say("journey", score=line.label, first=first, last=last)
        for line, first, last in (chart.journeys if chart and numbers else ())
    )
    yield "\n".join(f"- {inert(each)}" for each in journeys)
    bonds = "; ".join(
        f"{bond.name} ({bond.band if words.is_english else bond.strength})"
        if bond.band
        else bond.name
        for bond in character.bonds
    )
    yield inert(f"{words.bonds}: {bonds}.") if bonds else ""
    carried = "; ".join(disorder.name for disorder in character.disorders)
    yield inert(f"{words.carries}: {carried}.") if carried else ""
