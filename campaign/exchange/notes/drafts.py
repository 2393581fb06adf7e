"""A note as the words and the picture of a page."""

from typing import NamedTuple, Self

from campaign.exchange.notes.blocks import Parting
from campaign.exchange.notes.catalogue import Catalogue
from campaign.exchange.notes.footnotes import handed_over
from campaign.exchange.notes.marks import STAND_IN, Marks, Shown
from campaign.exchange.notes.notes import Note
from campaign.exchange.notes.remarks import Cause, Remarks
from campaign.models.pages import PAGE_TEXT_LIMIT, PageWords
from campaign.text.sections import sections_of
from campaign.world.reviews import section_of


class Words(NamedTuple):
    name: str
    other_names: str
    text: str
    gm_text: str

    @classmethod
    def of(cls, row: PageWords) -> Self:
        return cls._make(getattr(row, field) for field in cls._fields)


class Draft(NamedTuple):
    words: Words
    pictures: list[Shown]
    """The note's references to pictures, the likeliest to be its own first."""


def draft(note: Note, catalogue: Catalogue, remarks: Remarks) -> Draft:
    heading = note.heading
    marks = Marks(heading, note.properties, catalogue, remarks)
    text, secrets = _parted(note, marks)
    in_the_body = len(marks.pictures)
    # A property is as often a note to oneself as a fact for the players.
    properties = "\n".join(
        marks.convert(f"- {key}: {', '.join(values)}", True)
        for key, values in note.other_properties.items()
    )
    if note.unread_front_matter:
        marks.remark(Cause.FRONT_MATTER)
        properties = f"```\n{note.unread_front_matter}```"
    gm_text = "\n\n".join(filter(None, (secrets, properties)))
    if max(len(text), len(gm_text)) > PAGE_TEXT_LIMIT:
        catalogue.name_for_links(heading)  # Its second part will link to it.
    added = catalogue.added_names.get(heading.path)
    if added:
        marks.remark(Cause.NAMESAKE, added)
    other_names = "\n".join(filter(None, (*heading.other_names, added)))
    stated = [Shown(each.strip("![]").partition("|")[0]) for each in note.pictures]
    placed = _placed(note, catalogue) if in_the_body else []
    pictures = [*stated, *placed, *marks.pictures[in_the_body:]]
    return Draft(Words(heading.name, other_names, text, gm_text), pictures)


def _parted(note: Note, marks: Marks) -> tuple[str, str]:
    parting = Parting(marks.convert, marks.remark, from_frayed=bool(note.heading.page_id))
    return handed_over(*parting.part(note.body))


def _placed(note: Note, catalogue: Catalogue) -> list[Shown]:
    """Parts the note again, to see where its pictures end up. A footnote may turn out secret."""
    marks = Marks(note.heading, note.properties, catalogue, Remarks())
    marks.leaves_stand_ins = True
    text, _ = _parted(note, marks)
    sections = {
        int(number): section_of(STAND_IN.sub("", section))
        for section in sections_of(text)
        for number in STAND_IN.findall(section)
    }
    return [
        each._replace(gm_only=each.gm_only or n not in sections, section=sections.get(n, ""))
        for n, each in enumerate(marks.pictures)
    ]
