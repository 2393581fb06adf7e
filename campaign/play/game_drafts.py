"""Keeping the editor's drafts. They are outside every campaign's history."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import NAMESPACE_OID, uuid4, uuid5

from django.db import transaction

from campaign.models import Campaign, GameDraft, User
from mechanics.custom.files import MOST_BYTES
from mechanics.errors import Refused

MOST_DRAFTS = 30


def begin(
    author: User,
    content: dict[str, Any],
    *,
    campaign: Campaign | None = None,
    based_on: str = "",
    key: str = "",
) -> GameDraft:
    """Begin a draft, or give the one that the author has for this campaign or this key."""
    id = uuid5(NAMESPACE_OID, ascii((author.id, author.date_joined, key))) if key else uuid4()
    with transaction.atomic():
        drafts = User.objects.select_for_update().get(id=author.id).game_drafts
        if begun := (
            drafts.filter(campaign=campaign) if campaign else drafts.filter(id=id)
        ).first():
            return begun
        if drafts.count() >= MOST_DRAFTS:
            raise Refused(f"You can keep {MOST_DRAFTS} games in the editor. Delete one first.")
        return drafts.create(id=id, content=content, campaign=campaign, based_on=based_on)


@contextmanager
def revising(draft: GameDraft) -> Iterator[GameDraft]:
    """Gives it as it stands under a lock, and saves what is done to it."""
    with transaction.atomic():
        present = GameDraft.objects.select_for_update().filter(id=draft.id).first()
        if present is None:
            raise Refused("This draft has been deleted.")
        yield present
        if len(json.dumps(present.content, ensure_ascii=False).encode()) > MOST_BYTES:
            raise Refused(f"A game can take {MOST_BYTES // 1000} KB at most, so this is not saved.")
        present.save()
