"""Reading a vault into waiting notes, one at a time, and saying what they would change."""

import json
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import Q
from django.utils import timezone

from campaign.exchange.notes import long_notes, notes, saving
from campaign.exchange.notes.catalogue import Catalogue
from campaign.exchange.notes.drafts import Words, draft
from campaign.exchange.notes.marks import Marks, Shown
from campaign.exchange.notes.matching import earlier_pages
from campaign.exchange.notes.notes import Heading
from campaign.exchange.notes.picture_changes import PictureChange, change_to
from campaign.exchange.notes.pictures import PictureReader
from campaign.exchange.notes.previews import Entry, Preview, news_in
from campaign.exchange.notes.remarks import Cause, Remarks
from campaign.exchange.notes.room import Room
from campaign.exchange.notes.vaults import Vault
from campaign.models import Page, PageName, WaitingNote, WaitingPicture
from campaign.serving import long_work
from campaign.store import erasing
from campaign.text.wiki_links import replace_links
from campaign.visible.viewer import Viewer
from campaign.world import limits
from mechanics.errors import Refused

_KEPT_FOR = timedelta(days=1)


def read(gm: Viewer, vault: Vault, progress: long_work.Report | None = None) -> Preview:
    """No page changes. It takes the place of this member's earlier preview."""
    gm.require_gm()
    if gm.campaign.archived:
        raise Refused("This campaign is archived. Bring it back in its settings to import notes.")
    stale = Q(member=gm.membership) | Q(read_at__lt=timezone.now() - _KEPT_FOR)
    erasing.discard(WaitingNote.objects.filter(stale))
    reader = _Reader(gm, vault)
    try:
        for batch in saving.in_batches(reader.waiting_notes(progress), lambda each: each.note.size):
            WaitingNote.objects.bulk_create(each.note for each in batch)
            WaitingPicture.objects.bulk_create(p for each in batch for p in each.pictures)
    except Refused:
        erasing.discard(saving.waiting(gm, reader.preview.upload))
        raise
    return reader.preview


class _Waiting(NamedTuple):
    note: WaitingNote
    pictures: list[WaitingPicture]


class _Reader:
    def __init__(self, gm: Viewer, vault: Vault) -> None:
        self.preview = Preview()
        self._gm, self._vault, self._remarks = gm, vault, self.preview.remarks
        self._headings = list(self._read_headings())
        self._earlier = earlier_pages(gm.campaign, self._headings)
        characters = gm.characters().values_list("name", flat=True)
        self._catalogue = Catalogue(self._headings, self._other_names(), characters)
        self._pictures = PictureReader(vault, self._remarks)
        self._room = Room(gm.campaign)
        self._room.take(pages=len(self._headings) - len(self._earlier))

    def waiting_notes(self, progress: long_work.Report | None) -> Iterator[_Waiting]:
        if self._catalogue.has_namesakes():  # Only the links tell which need another name.
            for heading in self._headings:
                long_work.give_way()
                draft(self._note_at(heading.path), self._catalogue, Remarks())
        for number, heading in enumerate(self._headings):
            long_work.give_way()
            if progress:
                progress(number, len(self._headings))
            for waiting in self._read(heading):
                self._room.take_for(*waiting)
                yield waiting
        used = self._pictures.digests.keys() | {file.path for file in self._vault.notes}
        for path in sorted(self._vault.files.keys() - used):
            self._remarks.add(Cause.FILE, path)

    def _read_headings(self) -> Iterator[Heading]:
        for file in self._vault.notes:
            long_work.give_way()
            try:
                yield self._note_at(file.path).heading
            except Refused as refusal:
                self._remarks.add(Cause.NOTE, file.path, refusal.reason)

    def _note_at(self, path: str) -> notes.Note:
        return notes.read(self._vault.files[path], self._vault.decoder)

    def _other_names(self) -> list[str]:
        names = PageName.objects.filter(campaign=self._gm.campaign, page__deleted=False)
        matched = set(self._earlier.values())
        return [key for key, page in names.values_list("key", "page") if page not in matched]

    def _read(self, heading: Heading) -> Iterator[_Waiting]:
        note = self._note_at(heading.path)
        words, pictures = draft(note, self._catalogue, self._remarks)
        page = self._page(self._earlier.get(heading.path))
        if page and page.deleted:
            self.preview.deleted.append(Entry(page.name, heading.path, page.kind))
            return
        if page and heading.page_id and self._respelled(Words.of(page), heading) == _even(words):
            words = Words.of(page)
        later_parts: list[Words] = []
        if long_notes.is_too_long(words):
            words, *later_parts = long_notes.in_parts(
                words, self._catalogue.name_for_links(heading)
            )
            self._remarks.add(Cause.LONG, heading.path, f"{len(later_parts) + 1} parts")
        if waiting := self._waiting(heading, words, page, pictures):
            yield waiting
        for number, part in enumerate(later_parts, 2):
            if waiting := self._later_part(heading, number, part, page):
                yield waiting

    def _later_part(
        self, heading: Heading, number: int, words: Words, first: Page | None
    ) -> _Waiting | None:
        path, page = long_notes.part_path(heading.path, number), None
        if first:
            earlier_path = long_notes.part_path(first.imported_from, number)
            parts = self._gm.campaign.pages.filter(imported_from__in=(path, earlier_path))
            page = parts.select_related("note").first()
        if page and page.deleted:
            self.preview.deleted.append(Entry(page.name, path, page.kind))
            return None
        self._room.take(pages=page is None)
        return self._waiting(replace(heading, path=path), words, page, [])

    def _waiting(
        self, heading: Heading, words: Words, page: Page | None, shown: list[Shown]
    ) -> _Waiting | None:
        kind = heading.kind if heading.kind_is_stated else ""
        waiting = WaitingNote(
            member=self._gm.membership,
            upload=self.preview.upload,
            path=heading.path,
            page_id=page.id if page else uuid4(),
            kind=kind if page else heading.kind,
            style=heading.style,
            fingerprint=_fingerprint(words, kind, heading.style),
            **words._asdict(),
        )
        try:
            limits.check_page(Page(**words._asdict()))
        except Refused as refusal:
            self._remarks.add(Cause.NOTE, heading.path, refusal.reason)
            return None
        waiting.picture_fingerprint, pictures = self._pictures.read(shown, heading.path, page)
        waiting.sets_pictures = pictures is not None
        change, pictures = change_to(page, pictures), pictures or []
        for picture in pictures:
            picture.note = waiting
        waiting.size = saving.size_of(waiting, pictures)
        new_pictures = sum(bool(each.whole) for each in pictures)
        has_gm_part = bool(words.gm_text) or any(each.gm_only for each in pictures)
        entry = Entry(words.name, heading.path, heading.kind, new_pictures, has_gm_part)
        if page is None:
            self.preview.made.append(entry)
        elif not self._compare(waiting, change, page, entry):
            return None
        return _Waiting(waiting, pictures)

    def _compare(
        self, waiting: WaitingNote, pictures: PictureChange, page: Page, entry: Entry
    ) -> bool:
        """Whether there is anything to save, if only where the note now is."""
        changes = saving.changes(waiting, page)
        if not changes and not pictures:
            self.preview.unchanged += 1
            return page.imported_from not in ("", waiting.path)
        stated = (waiting.kind and page.kind, waiting.style and page.style)
        as_it_is = _fingerprint(Words.of(page), *stated)
        is_edited = hasattr(page, "note") and page.note.fingerprint != as_it_is
        entry = entry._replace(kind=page.kind, overwrites_edits=bool(changes) and is_edited)
        waiting.announced = saving.players_would_see(waiting, pictures, page)
        if waiting.announced:
            news = news_in(Words.of(waiting if changes else page), page, pictures.news)
            self.preview.shared.append(entry._replace(news=news))
        else:
            self.preview.updated.append(entry)
        return True

    def _page(self, id: UUID | None) -> Page | None:
        return Page.objects.select_related("note").filter(id=id).first() if id else None

    def _respelled(self, words: Words, heading: Heading) -> Words:
        """The words with links as an import writes them. A download spells them for Obsidian."""
        marks = Marks(heading, {}, self._catalogue, Remarks())
        text, gm_text = (
            replace_links(each, lambda link: marks.convert(link[0], False))
            for each in (words.text, words.gm_text)
        )
        return _even(words._replace(text=text, gm_text=gm_text))


def _fingerprint(words: Words, stated_kind: str, style: str) -> str:
    stated = [stated_kind, style] if style else [stated_kind]
    return sha256(json.dumps([*words, *stated]).encode()).hexdigest()


def _even(words: Words) -> Words:
    """The words without the differences that no reader sees."""
    return Words._make(each.replace("\r\n", "\n").replace("\\|", "|").strip() for each in words)
