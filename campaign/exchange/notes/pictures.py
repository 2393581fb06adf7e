"""Reading the pictures that a note shows."""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from campaign.exchange.limits import check_size
from campaign.exchange.notes.catalogue import Paths
from campaign.exchange.notes.marks import Shown
from campaign.exchange.notes.remarks import Cause, Remarks
from campaign.exchange.notes.vaults import Vault
from campaign.models import Page, WaitingPicture
from campaign.models.page_pictures import MOST_IN_A_PART
from campaign.serving import long_work
from campaign.store import images
from mechanics.errors import Refused


class Pictures(NamedTuple):
    """What a note's pictures come to. With no `waiting`, the page's are left as they are."""

    fingerprint: str
    waiting: list[WaitingPicture] | None = None


class PictureReader:
    def __init__(self, vault: Vault, remarks: Remarks) -> None:
        self._files, self._remarks = vault.files, remarks
        self._paths = Paths(file.path for file in vault.pictures)
        self.digests: dict[str, str] = {}
        """By path, the digest of each file that a note has shown. Empty if it cannot be read."""

    def read(self, shown: Sequence[Shown], note_path: str, page: Page | None) -> Pictures:
        found, is_whole = self._by_content(shown, note_path)
        listed = [(key, each.caption, each.gm_only) for key, each in found.items()]
        fingerprint = _digest(json.dumps(listed).encode()) if found else ""
        before = page.note.picture_fingerprint if page and hasattr(page, "note") else ""
        if fingerprint == before or not (found or is_whole):
            return Pictures(before)
        waiting = list(self._waiting(found, note_path, page))
        if page and not is_whole:  # Any of the page's could be one that was left out of the zip.
            rest = page.pictures.exclude(picture__in=[each.same_as for each in waiting])
            waiting += [
                WaitingPicture(order=order, same_as=row.picture_id, fingerprint=row.fingerprint)
                for order, row in enumerate(rest.exclude(fingerprint=""), len(found))
            ]
        return Pictures(fingerprint, waiting)

    def _by_content(self, shown: Sequence[Shown], note_path: str) -> tuple[dict[str, Shown], bool]:
        """Each picture once, and whether all were found. One that is secret anywhere is secret."""
        found: dict[str, Shown] = {}
        is_whole = True
        for each in shown:
            if (path := self._paths.find(each.target, note_path)) is None:
                self._remarks.add(Cause.NO_PICTURE, note_path, each.target)
                is_whole = False
                continue
            if path not in self.digests:
                self.digests[path] = self._digest_of(path)
            if key := self.digests[path]:
                first = found.get(key, each)
                found[key] = Shown(
                    path,
                    first.caption or each.caption,
                    first.gm_only or each.gm_only,
                    first.section or each.section,
                )
            else:
                is_whole = False
        return found, is_whole

    def _digest_of(self, path: str) -> str:
        long_work.give_way()
        try:
            check_size(self._files[path].size, images.LARGEST_UPLOAD, "This picture")
            return _digest(self._files[path].read())
        except Refused as refusal:
            self._remarks.add(Cause.PICTURE, path, refusal.reason)
            return ""

    def _waiting(
        self, found: dict[str, Shown], note_path: str, page: Page | None
    ) -> Iterator[WaitingPicture]:
        known = _known_on(page) if page and found else {}
        taken = {True: 0, False: 0}
        for order, (key, (path, caption, gm_only, section)) in enumerate(found.items()):
            if taken[gm_only] == MOST_IN_A_PART:
                self._remarks.add(Cause.SPARE_PICTURE, note_path, path)
                continue
            picture = WaitingPicture(
                order=order, caption=caption, gm_only=gm_only, section=section, fingerprint=key
            )
            try:
                self._fill(picture, path, known)
            except Refused as refusal:
                self._remarks.add(Cause.PICTURE, path, refusal.reason)
                continue
            taken[gm_only] += 1
            yield picture

    def _fill(self, picture: WaitingPicture, path: str, known: dict[str, UUID]) -> None:
        picture.same_as = known.get(picture.fingerprint)
        if picture.same_as is None:
            long_work.give_way()
            [image] = images.as_kept([self._files[path].read()])
            picture.same_as = known.get(_digest(image.whole))
            if picture.same_as is None:
                picture.whole, picture.thumbnail = image


def _known_on(page: Page) -> dict[str, UUID]:
    """A page's pictures, by the files that they came from and by those that a download has."""
    rows = page.pictures.values_list("picture", "fingerprint", "picture__whole").iterator(1)
    return {key: id for id, source, whole in rows for key in (source, _digest(bytes(whole)))}


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
