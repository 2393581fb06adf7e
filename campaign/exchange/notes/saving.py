"""Making waiting notes into pages, a few at a time, so that nobody waits long for the lock.

A batch takes its notes away as it saves them. So an import that was cut short can be finished, and
one that is confirmed twice makes nothing twice.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar
from uuid import UUID

from django.db.models import QuerySet

from campaign.exchange.notes.drafts import Words
from campaign.exchange.notes.picture_changes import PictureChange, change_to
from campaign.models import Campaign, ImportedNote, Page, WaitingNote, WaitingPicture
from campaign.play import pages
from campaign.play.ledger import locked
from campaign.serving import long_work
from campaign.visible.pages import readable
from campaign.visible.viewer import Viewer
from campaign.world import limits
from mechanics.wording import counted

_NOTES_AT_ONCE = 20
_SIZE_AT_ONCE = 100_000
_PICTURE_BYTES_TO_A_LETTER = 20

T = TypeVar("T")


@dataclass
class Saved:
    made: int = 0
    updated: int = 0
    left: int = 0
    """Pages that players can read, and whose changes the GM has not agreed to."""

    def __str__(self) -> str:
        told = [
            self.made and f"Made {counted(self.made, 'page')} for the GM alone.",
            self.updated and f"Updated {counted(self.updated, 'page')}.",
            self.left and f"Did not change {counted(self.left, 'page')} that players can read.",
        ]
        return " ".join(each for each in told if each) or "No page needed changing."


def waiting(gm: Viewer, upload: UUID) -> QuerySet[WaitingNote]:
    return WaitingNote.objects.filter(member=gm.membership, upload=upload)


def save(
    gm: Viewer, upload: UUID, *, update_shared: bool, progress: long_work.Report | None = None
) -> Saved:
    gm.require_gm()
    saved = Saved()
    sizes = dict(waiting(gm, upload).order_by("path").values_list("id", "size"))
    done = 0
    for ids in in_batches(sizes, sizes.__getitem__):
        _Batch(gm, saved, update_shared).save(ids)
        done += len(ids)
        if progress:
            progress(done, len(sizes))
    return saved


def size_of(note: WaitingNote, pictures: Iterable[WaitingPicture]) -> int:
    picture_bytes = sum(len(each.whole) for each in pictures)
    return limits.size_of(Words.of(note)) + picture_bytes // _PICTURE_BYTES_TO_A_LETTER


def changes(note: WaitingNote, page: Page) -> dict[str, str]:
    """Empty while the note is as it was last imported, however the page has been edited since."""
    was_imported = not page._state.adding and hasattr(page, "note")
    if was_imported and page.note.fingerprint == note.fingerprint:
        return {}
    values = Words.of(note)._asdict() | {
        "kind": note.kind or page.kind,
        "style": note.style or page.style,
    }
    return {name: value for name, value in values.items() if value != getattr(page, name)}


def players_would_see(note: WaitingNote, pictures: PictureChange, page: Page) -> bool:
    would_show = pictures.shows_to_players or bool(changes(note, page).keys() - {"gm_text"})
    return would_show and not pages.is_the_gms_alone(page)


def in_batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    taken = 0
    for item in items:
        batch.append(item)
        taken += size(item)
        if len(batch) == _NOTES_AT_ONCE or taken >= _SIZE_AT_ONCE:
            yield batch
            batch, taken = [], 0
    if batch:
        yield batch


class _Batch:
    def __init__(self, gm: Viewer, saved: Saved, update_shared: bool) -> None:
        self._gm, self._saved, self._update_shared = gm, saved, update_shared
        self._seen_to_change: list[UUID] = []
        self._pictures: dict[UUID, PictureChange] = {}

    def save(self, ids: Sequence[UUID]) -> None:
        with long_work.batch(), locked(self._gm, self._sees_a_change) as campaign:
            rows = WaitingNote.objects.filter(id__in=ids)
            notes = list(rows.order_by("path").prefetch_related("pictures"))
            rows.delete()
            earlier = campaign.pages.select_related("note").in_bulk(n.page_id for n in notes)
            for note in notes:
                pictures = list(note.pictures.all()) if note.sets_pictures else None
                self._pictures[note.id] = change_to(earlier.get(note.page_id), pictures)
            taken = [note for note in notes if self._takes(note, earlier.get(note.page_id))]
            self._write(campaign, taken, earlier)

    def _sees_a_change(self, member: Viewer) -> bool:
        return member.is_gm or (
            Page.objects.filter(readable(member), id__in=self._seen_to_change).exists()
        )

    def _takes(self, note: WaitingNote, page: Page | None) -> bool:
        """It is asked under the lock, since the page may have been shown after the preview."""
        if page is None:
            return bool(note.kind)  # Without one, it was to update a page that has been erased.
        if players_would_see(note, self._pictures[note.id], page):
            if not (self._update_shared and note.announced):
                self._saved.left += 1
                return False
            self._seen_to_change.append(page.id)
        return True

    def _write(
        self, campaign: Campaign, notes: list[WaitingNote], earlier: dict[UUID, Page]
    ) -> None:
        reworded, pictured = [], []
        for note in notes:
            page = earlier.get(note.page_id) or Page(
                id=note.page_id, campaign=campaign, audience=Page.Audience.GM
            )
            if self._reword(page, note):
                reworded.append(page)
            if self._pictures[note.id]:
                pictured.append((page, self._pictures[note.id]))
        pages.save(campaign, self._gm, reworded)
        for page, pictures in pictured:
            pictures.save(page)
        ImportedNote.objects.bulk_create(
            map(_record, notes),
            update_conflicts=True,
            unique_fields=["page"],
            update_fields=["fingerprint", "picture_fingerprint"],
        )

    def _reword(self, page: Page, note: WaitingNote) -> bool:
        """Whether it has a new version to be saved."""
        values = changes(note, page)
        if page._state.adding:
            self._saved.made += 1
        else:
            self._saved.updated += bool(values or self._pictures[note.id])
            pages.before_changing(page, values)
            if values or self._pictures[note.id]:
                page.reviewed = False
            if not values:
                row = Page.objects.filter(id=page.id)
                row.update(imported_from=note.path, reviewed=page.reviewed)
        for name, value in (values | {"imported_from": note.path}).items():
            setattr(page, name, value)
        return bool(values)


def _record(note: WaitingNote) -> ImportedNote:
    return ImportedNote(
        page_id=note.page_id,
        fingerprint=note.fingerprint,
        picture_fingerprint=note.picture_fingerprint,
    )
