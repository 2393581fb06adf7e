"""The history as one member may read it, oldest first, as Markdown or CSV."""

from collections.abc import Iterator
from datetime import tzinfo

from campaign.exchange.csv_writing import BYTE_ORDER_MARK, csv_lines
from campaign.exchange.downloads.escaping import inert
from campaign.models import Event
from campaign.text.wiki_links import as_labels
from campaign.visible.events import (
    EVERY_COMMENT,
    SeenEvent,
    SeenRoll,
    for_reading,
    see_with_replies,
)
from campaign.visible.timeline import Filters, matching
from campaign.visible.viewer import Viewer
from campaign.web.shared.drawing.chapters import chapters

_BATCH = 250
_COLUMNS = (
    *("When", "Game time", "Game session", "Downtime", "Kind", "Character", "Author"),
    *("Audience", "What happened", "Rolls", "Title", "Text", "Notes", "Time zone"),
)


def in_batches(viewer: Viewer) -> Iterator[list[SeenEvent]]:
    events = for_reading(matching(viewer, Filters())).order_by("seq")
    after = 0
    while batch := list(events.filter(seq__gt=after)[:_BATCH]):
        yield see_with_replies(viewer, batch, comments=EVERY_COMMENT)
        after = batch[-1].seq


def comments_on(event: SeenEvent) -> list[SeenEvent]:
    """Its other replies have their own place in the timeline."""
    return [reply for reply in event.replies if reply.kind == Event.Kind.COMMENT]


def other_versions(event: SeenEvent) -> list[str]:
    return [f"As {e.character_name} saw it: {e.text}" for e in event.visions if e.in_force]


def notes_on(event: SeenEvent) -> list[str]:
    notes = {
        "undone": event.undone,
        "struck": event.struck,
        "edited": event.edited,
        "words withdrawn": event.withdrawn,
        "entered afterwards": event.entered_later,
        event.dice_label: bool(event.dice_label),
    }
    return [note for note, applies in notes.items() if applies]


def as_markdown(viewer: Viewer, zone: tzinfo) -> Iterator[str]:
    campaign = viewer.campaign
    yield f"# {inert(campaign.name)}\n\nA campaign of {viewer.rules.name}.\n\n"
    yield f"Real times are in the time zone {inert(str(zone))}.\n\n"
    yield _quoted(as_labels(campaign.pitch))
    heading = ""
    for batch in in_batches(viewer):
        parts = []
        for chapter in chapters(viewer, batch):
            # A chapter can run on from the batch before.
            if chapter.heading != heading:
                heading = chapter.heading
                parts.append(f"## {heading}{chapter.title and ': '}{inert(chapter.title)}\n\n")
            parts += [part for event in chapter.contents for part in _paragraphs(event, zone)]
        yield "".join(parts)


def as_csv(viewer: Viewer, zone: tzinfo) -> Iterator[str]:
    yield BYTE_ORDER_MARK + csv_lines([_COLUMNS])
    for batch in in_batches(viewer):
        yield csv_lines(
            _row(each, zone) for event in batch for each in (event, *comments_on(event))
        )


def _row(event: SeenEvent, zone: tzinfo) -> tuple[str, ...]:
    return (
        _when(event, zone),
        event.game_time,
        str(event.session),
        "yes" if event.in_downtime else "no",
        Event.Kind(event.kind).label,
        event.character_name,
        event.author_name,
        event.audience_label or "Everyone",
        " ".join(event.sentences),
        "; ".join(map(_roll, event.rolls)),
        event.title,
        "\n\n".join([event.text, *other_versions(event)]),
        ", ".join(notes_on(event)),
        str(zone),
    )


def _paragraphs(event: SeenEvent, zone: tzinfo) -> Iterator[str]:
    subject = "" if event.sentences else event.character_name
    audience = event.audience_label and f"seen by: {event.audience_label}"
    details = (_when(event, zone), event.author_name, subject, audience, *notes_on(event))
    yield f"**{inert(event.game_time)}** · {inert(' · '.join(filter(None, details)))}\n\n"
    if event.sentences:
        yield f"{inert(' '.join(event.sentences))}\n\n"
    if event.rolls:
        yield "".join(f"- {inert(_roll(roll))}\n" for roll in event.rolls) + "\n"
    yield _quoted(f"{event.title}\n{event.text}")
    yield from map(_quoted, other_versions(event))
    for comment in comments_on(event):
        if comment.title or comment.text:
            yield _quoted(f"{comment.author_name} comments: {comment.title}\n{comment.text}")


def _when(event: SeenEvent, zone: tzinfo) -> str:
    return f"{event.happened_at.astimezone(zone):%Y-%m-%d %H:%M}"


def _roll(roll: SeenRoll) -> str:
    dice = (f"{die.name}: {die.shown}{'' if die.kept else ' (dropped)'}" for die in roll.dice)
    total = "" if roll.total is None else f"total {roll.total}"
    parts = (*dice, *roll.modifiers, total, roll.target, roll.outcome)
    return f"{roll.label} ({', '.join(filter(None, parts))})"


def _quoted(text: str) -> str:
    lines = [f"> {inert(line)}\n" for line in text.splitlines() if line.strip()]
    return ">\n".join(lines) + "\n" if lines else ""
