"""What a note's pictures change on its page.

Those that were added on the site stay, and one that the GM has hidden there stays hidden.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple
from uuid import UUID

from campaign.models import Page, PagePicture, WaitingPicture
from campaign.play import page_pictures
from campaign.store.images import Encoded

Picture = PagePicture | WaitingPicture


class PictureChange(NamedTuple):
    before: list[PagePicture]
    after: list[Picture]

    def __bool__(self) -> bool:
        in_gm_part = _part(self.before, gm_only=True) != _part(self.after, gm_only=True)
        return in_gm_part or self.shows_to_players

    @property
    def shows_to_players(self) -> bool:
        return _part(self.before, gm_only=False) != _part(self.after, gm_only=False)

    @property
    def news(self) -> list[str]:
        """What players would see that they cannot now."""
        known = dict(_part(self.before, gm_only=False))
        lines = []
        for id, caption in _part(self.after, gm_only=False):
            lines += ["A new picture"] if id not in known else []
            lines += [f"The caption “{caption}”"] if caption and caption != known.get(id) else []
        return lines

    def save(self, page: Page) -> None:
        """It needs the lock."""
        staying = {each.pk for each in self.after if isinstance(each, PagePicture)}
        page_pictures.discard(each.pk for each in self.before if each.pk not in staying)
        for order, each in enumerate(self.after):
            each.order = order
            if isinstance(each, PagePicture):
                each.save()
            else:
                image = Encoded(bytes(each.whole), bytes(each.thumbnail))
                page_pictures.attach(page, image, by_gm=True, **page_pictures.values_of(each))
        page_pictures.settle(page)


def change_to(page: Page | None, waiting: Sequence[WaitingPicture] | None) -> PictureChange:
    if waiting is None:
        return PictureChange([], [])
    before = list(page.pictures.all()) if page else []
    unclaimed = {each.picture_id: copy(each) for each in before}
    after: list[Picture] = []
    for each in waiting:
        if each.same_as is None:
            after.append(each)
        elif row := unclaimed.pop(each.same_as, None):
            row.caption, row.section = each.caption or row.caption, each.section or row.section
            row.gm_only |= each.gm_only
            row.fingerprint = row.fingerprint and each.fingerprint
            after.append(row)
    added_here = [each for each in unclaimed.values() if not each.fingerprint]
    return PictureChange(before, [*added_here, *after])


def _part(pictures: Sequence[Picture], *, gm_only: bool) -> list[tuple[UUID | None, str]]:
    """Each one's id and caption, in the order of the page. A new one has no id."""
    return [
        (each.picture_id if isinstance(each, PagePicture) else None, each.caption)
        for each in pictures
        if each.gm_only == gm_only
    ]
