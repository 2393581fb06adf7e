"""A note as the words and the picture of a page."""

from typing import NamedTuple, Self

from campaign.exchange.notes.blocks import Parting
from campaign.exchange.notes.catalogue import Catalogue
from campaign.exchange.notes.footnotes import handed_over
from campaign.exchange.notes.marks import Marks
from campaign.exchange.notes.notes import Note
from campaign.exchange.notes.remarks import Cause, Remarks
from campaign.models.pages import PAGE_TEXT_LIMIT, PageWords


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
    pictures: list[str]
    """The note's references to pictures, the likeliest to be its own first."""


def draft(note: Note, catalogue: Catalogue, remarks: Remarks) -> Draft:
    heading = note.heading
    marks = Marks(heading, note.properties, catalogue, remarks)
    parting = Parting(marks.convert, marks.remark, from_frayed=bool(heading.page_id))
    text, secrets = handed_over(*parting.part(note.body))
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
    stated = [each.strip("![]").partition("|")[0] for each in note.pictures]
    pictures = list(dict.fromkeys([*stated, *marks.pictures]))
    return Draft(Words(heading.name, other_names, text, gm_text), pictures)
