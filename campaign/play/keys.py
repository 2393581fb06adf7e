"""One-time keys, by which a form or a request that arrives twice acts once."""

import json
from dataclasses import fields, is_dataclass
from hashlib import sha256
from typing import Any
from uuid import UUID

from django.db.models import Model

from campaign.models import Submission
from campaign.visible.viewer import Viewer
from mechanics.creation import Newcomer
from mechanics.errors import Refused


class KeyReused(Refused):
    def __init__(self) -> None:
        super().__init__("This was already sent once, with other values, and that took effect.")


def stored_form(viewer: Viewer, key: str) -> str:
    """Each member has keys of their own. Stored keys depend on this very spelling."""
    return _hash(f"({viewer.user_id}, {key!a})")


def submitted(viewer: Viewer, key: str) -> Submission | None:
    """What the member has already done with this key."""
    mine = Submission.objects.filter(campaign=viewer.campaign, key=stored_form(viewer, key))
    return next(iter(mine), None) if key else None


def use(viewer: Viewer, key: str, content: object = None) -> bool:
    """Spend the key of a write that makes no event: false if it is spent. It needs the lock."""
    if not key:
        return True
    first, is_new = Submission.objects.get_or_create(
        campaign=viewer.campaign,
        key=stored_form(viewer, key),
        defaults={"digest": digest(content)},
    )
    if content is not None:
        require_same(first, content)
    return is_new


def digest(content: object) -> str:
    """It depends on no order of keys, no name of a class, and no field left at its default."""
    return _hash(json.dumps(content, sort_keys=True, default=_as_json))


def require_same(earlier: Submission, content: object) -> None:
    if earlier.digest != digest(content):
        raise KeyReused


def _as_json(value: object) -> Any:
    match value:
        case Newcomer():
            # The API takes bonds as an object, whose order means nothing.
            in_order = value.but(bonds=tuple(sorted(value.bonds, key=digest)))
            return in_order.model_dump(exclude_defaults=True)
        case Model():
            return value.pk
        case UUID():
            return str(value)
        case _ if is_dataclass(value):
            given = ((field, getattr(value, field.name)) for field in fields(value))
            return {field.name: each for field, each in given if each != field.default}
    raise TypeError(f"A {type(value).__name__} has no digest.")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
