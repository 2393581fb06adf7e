"""The chronicle as one Markdown file."""

from collections.abc import Iterator

from campaign.exchange.downloads.escaping import inert, with_emphasis
from campaign.visible.scenes import Scene
from campaign.web.chronicle.book import Book, Chapter, Ending, Role


def as_markdown(book: Book) -> Iterator[str]:
    return (f"{paragraph}\n\n" for paragraph in _book(book) if paragraph)


def _book(book: Book) -> Iterator[str]:
    yield f"# {inert(book.title)}"
    yield f"*{inert(book.subtitle)}*"
    yield with_emphasis(book.campaign.pitch)
    yield "## The cast"
    for role in book.cast:
        yield from _role(role)
    for chapter in book.all_chapters():
        yield from _chapter(chapter)
    yield "## Endings"
    for ending in book.endings():
        yield from _ending(ending, book.campaign.disorder_word)


def _role(role: Role) -> Iterator[str]:
    character = role.character
    yield f"### {inert(character.name)}"
    about = (role.pronouns, character.player and f"played by {character.player}")
    yield inert(", ".join(filter(None, about)))
    yield with_emphasis(role.biography)


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {inert(': '.join(dict.fromkeys((chapter.label, chapter.title))))}"
    yield with_emphasis(chapter.recap.text) if chapter.recap else ""
    for scene in chapter.scenes:
        yield from _scene(scene)
    if chapter.downtime:
        yield "### In the days after" if chapter.number else ""
    for scene in chapter.downtime:
        yield from _scene(scene)


def _scene(scene: Scene) -> Iterator[str]:
    yield "---"
    title = scene.title or next(iter(scene.headings), "")
    if heading := " ".join(filter(None, ("★" * scene.starred, inert(title)))):
        yield f"**{heading}**"
    yield from map(with_emphasis, scene.texts)
    yield from (inert(passage.text) for passage in scene.lines)
    for answer in scene.answers:
        yield with_emphasis(answer.event.text)
        yield f"*— {inert(answer.signature)}*"
    yield from (inert(passage.text) for passage in scene.aftermath)
    for event, signature in scene.accounts:
        yield with_emphasis(event.text)
        yield f"*— {inert(signature)}*" if signature else ""
    if scene.signature:
        yield f"*— {inert(scene.signature)}*"


def _ending(ending: Ending, disorder_word: str) -> Iterator[str]:
    character, chart = ending
    yield f"### {inert(character.name)}"
    yield inert(f"{character.left}. {character.epitaph}") if character.left else ""
    if chart:
        scores = (f"- {inert(line.label)}: {was} to {now}" for line, was, now in chart.journeys)
        yield "\n".join(scores)
    bonds = (f"{bond.name} ({bond.band})" if bond.band else bond.name for bond in character.bonds)
    yield inert(f"Bonds: {'; '.join(bonds)}.") if character.bonds else ""
    carried = "; ".join(disorder.name for disorder in character.disorders)
    yield inert(f"{disorder_word.capitalize()}s: {carried}.") if carried else ""
