"""Erasing deleted campaigns, a batch at a time.

Each batch leaves every remaining link whole, so the work can be stopped anywhere, and taken up by
any process. The links are read from the models, so a new model needs nothing here.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import CASCADE, ForeignObjectRel, Model, QuerySet

from campaign.models import Campaign, Event, PageSearchText, Picture, SearchBlock, WaitingPicture
from campaign.models.deletions import being_erased
from campaign.models.pages import PageWords
from campaign.serving import long_work

_ROWS = 500
_BULKY_ROWS = 20
_BULKY = (PageSearchText, PageWords, Picture, SearchBlock, WaitingPicture)
_BATCHES_IN_A_REQUEST = 50
"""Enough for a small campaign."""

Step = Callable[[], object]

logger = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


def begin(campaign_id: UUID) -> None:
    """Start erasing a deleted campaign. What would keep the caller waiting goes on behind."""
    if not Event.objects.filter(campaign=campaign_id)[_ROWS:].exists():
        erase(campaign_id, _BATCHES_IN_A_REQUEST)
    transaction.on_commit(resume)


def resume() -> None:
    """In the background, erase whatever is left of any campaign that is past recovering."""
    if Campaign.objects.filter(being_erased()).exists():
        threading.Thread(target=_erase_all, daemon=True).start()


def erase(campaign_id: UUID, most_batches: int | None = None) -> None:
    doomed = Campaign.objects.filter(being_erased(), id=campaign_id)
    # Events point to most other things, and only back to one another.
    history = Event.objects.filter(campaign=campaign_id).order_by("-seq")
    for step in islice(_steps_for(history, doomed), most_batches):
        with long_work.batch():
            # Another process may have finished it, and an import then reused its id.
            if not doomed.select_for_update().exists():
                return
            step()


def discard(rows: QuerySet[Any]) -> None:
    """Delete rows that may be too many, or too large, for one transaction."""
    for step in _steps_for(rows):
        with long_work.batch():
            step()


def _erase_all() -> None:
    with _one_at_a_time:
        try:
            while campaign := Campaign.objects.filter(being_erased()).first():
                erase(campaign.id)
        except DatabaseError:
            logger.exception("Erasing a deleted campaign stopped. It goes on at the next start.")
        finally:
            connection.close()


def _steps_for(*doomed: QuerySet[Any]) -> Iterator[Step]:
    """Whatever points to a row lets go of it if it can, and otherwise goes before it."""
    for rows in doomed:
        for batch in _batches_of(rows):
            ids = list(batch.values_list("pk", flat=True))
            for link in links_to(rows.model):
                name = link.field.name
                pointing = link.field.model._base_manager.filter(**{f"{name}__in": ids})
                if link.field.null and link.on_delete is not CASCADE:
                    yield from (partial(e.update, **{name: None}) for e in _batches_of(pointing))
                else:
                    yield from _steps_for(pointing)
            yield batch.only("pk").delete


def _batches_of(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """Each has to stop matching before the next is asked for."""
    size = _BULKY_ROWS if issubclass(rows.model, _BULKY) else _ROWS
    while ids := list(rows.values_list("pk", flat=True)[:size]):
        yield rows.model._base_manager.filter(pk__in=ids)


def links_to(model: type[Model]) -> list[ForeignObjectRel]:
    fields = model._meta.get_fields(include_hidden=True)
    return [f for f in fields if isinstance(f, ForeignObjectRel) and not f.many_to_many]
