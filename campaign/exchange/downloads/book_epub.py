"""The chronicle as an EPUB 3 book, from the templates that draw its page."""

import re
from collections.abc import Iterator
from html import escape, unescape
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from campaign.serving import long_work
from campaign.store.images import as_jpeg
from campaign.web.chronicle.book import Book

MEDIA_TYPE = "application/epub+zip"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LINK = re.compile(r'<a href="([^"]*)"')
_ADDRESS = re.compile(
    r"(?P<start>mailto:(?=[^?#])|https?://(?:[\w.~%:-]+@)?(?:\w[\w.-]*|\[[\da-f:]+\])(?::\d{1,5})?"
    r"(?=[/?#]|$))(?P<rest>[^#]*)(?:#(?P<fragment>.*))?",
    re.IGNORECASE | re.ASCII,
)
_ALLOWED = "%/?:@!$&'()*+,;="


class Document(NamedTuple):
    name: str
    title: str
    has_charts: bool = False


class Illustration(NamedTuple):
    name: str
    url: str
    """The book's address on the site."""
    webp: bytes


def as_epub(book: Book) -> bytes:
    content, documents = BytesIO(), []
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:

        def add(name: str, template: str, **context: Any) -> None:
            xml = render_to_string(f"chronicle/epub/{template}", {"book": book, **context})
            archive.writestr(name, _NOT_IN_XML.sub("", xml))

        archive.writestr("mimetype", MEDIA_TYPE, ZIP_STORED)  # First and plain, as EPUB demands.
        pictures = _pictures(book)
        for picture in pictures:
            archive.writestr(f"{picture.name}.jpg", as_jpeg(picture.webp))
        for document, body in _documents(book):
            for picture in pictures:
                body = body.replace(f'src="{picture.url}"', f'src="{picture.name}.jpg"')
            documents.append(document)
            long_work.give_way()
            add(
                f"{document.name}.xhtml",
                "page.xhtml",
                document=document,
                body=_LINK.sub(_link_for_a_book, body),
            )
        add("contents.xhtml", "contents.xhtml", documents=documents)
        add("book.opf", "book.opf", documents=documents, pictures=pictures)
        add("META-INF/container.xml", "container.xml")
        archive.writestr("book.css", Path(str(finders.find("frayed/book.css"))).read_bytes())
    return content.getvalue()


def _link_for_a_book(link: re.Match[str]) -> str:
    """A link into the site leads nowhere from a book, and a reader refuses a malformed address."""
    if not (address := _ADDRESS.fullmatch(unescape(link[1]))):
        return "<a"
    parts = (
        quote(each, _ALLOWED) for each in (address["rest"], address["fragment"]) if each is not None
    )
    return f'<a href="{escape(address["start"] + "#".join(parts))}"'


def _pictures(book: Book) -> list[Illustration]:
    faces = {role.character.face.picture_id: role.character.face.url for role in book.cast}
    kept = book.reader.campaign.pictures
    small = dict(kept.filter(id__in=faces).values_list("id", "thumbnail"))
    pictures = [
        Illustration(f"face-{number}", url, bytes(small[id]))
        for number, (id, url) in enumerate(faces.items())
        if id in small
    ]
    if book.cover and (cover := kept.filter(id__in=[book.cover.picture_id]).first()):
        pictures.append(Illustration("cover", book.cover.whole_url, bytes(cover.whole)))
    shown = {face.picture_id: face.whole_url for face in book.shown_pictures()}
    whole = dict(kept.filter(id__in=shown).values_list("id", "whole"))
    return pictures + [
        Illustration(f"handout-{number}", url, bytes(whole[id]))
        for number, (id, url) in enumerate(shown.items())
        if id in whole
    ]


def _documents(book: Book) -> Iterator[tuple[Document, str]]:
    def drawn(part: str, **context: Any) -> str:
        return render_to_string(f"chronicle/_{part}.html", {"book": book, **context})

    yield Document("title", book.title), drawn("title")
    yield Document("cast", book.words.cast), drawn("cast")
    for chapter in book.all_chapters():
        yield (
            Document(f"chapter-{chapter.number}", chapter.title),
            drawn("chapter", chapter=chapter),
        )
    endings = drawn("endings")
    yield Document("endings", book.last_heading, has_charts="<svg" in endings), endings
