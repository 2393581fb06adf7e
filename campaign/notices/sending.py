"""Draining the outbox.

A sender claims a destination for one item at a time, its first. So any number of them can share a
database, each destination gets its items in order, and one that has to wait delays no other.
"""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.notices.courier import Answer, Courier, Item, Place, Verdict, Words

IDLE_SECONDS = 1.0
CLAIM_SECONDS = 120
"""Twelve times as long as a courier waits for an answer."""

AnyCourier = Courier[Any, Any, Any]

logger = logging.getLogger(__name__)


@contextmanager
def in_background(couriers: Sequence[AnyCourier]) -> Iterator[None]:
    """Each has its own thread, so that a server that hangs holds up no other."""
    stop = threading.Event()
    threads = [threading.Thread(target=_run, args=[each, stop], daemon=True) for each in couriers]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(timeout=2)


def _run(courier: AnyCourier, stop: threading.Event) -> None:
    next_gathering = time.monotonic()
    while not stop.is_set():
        try:
            if time.monotonic() >= next_gathering:
                next_gathering = time.monotonic() + courier.gather_seconds
                courier.gather()
            busy = make_round(courier)
        except Exception:
            logger.exception("The %s outbox could not be read, and will be again.", courier.name)
            connection.close()
            stop.wait(5 * IDLE_SECONDS)
        else:
            stop.wait(0 if busy else IDLE_SECONDS)
    connection.close()


def make_round(courier: AnyCourier) -> bool:
    """Take one item for each destination that is free, and say whether there was any."""
    ready = _free(courier).filter(id__in=courier.due().values(courier.destination_field))
    busy = False
    for id in list(ready.order_by("not_before").values_list("id", flat=True)):
        if _free(courier).filter(id=id).update(claimed_until=_after(CLAIM_SECONDS)):
            busy = True
            if item := courier.due().filter(**{courier.destination_field: id}).first():
                _settle(courier, id, item, *_deliver(courier, item))
            else:
                courier.destinations().filter(id=id).update(claimed_until=None)
    return busy


def _free(courier: Courier[Place, Any, Any]) -> QuerySet[Place]:
    now = timezone.now()
    return courier.destinations().filter(not_before__lte=now).exclude(claimed_until__gt=now)


def _deliver(courier: Courier[Any, Item, Words], item: Item) -> tuple[Words | None, Answer | None]:
    try:
        words = courier.compose(item)
    except DatabaseError:
        raise
    except Exception:
        # Left in the outbox, it would hold up the later ones for ever.
        logger.exception("A message in the %s outbox could not be put into words.", courier.name)
        return None, Answer(Verdict.REJECTED, "A message could not be put into words.")
    return words, courier.send(item, words) if words else None


@transaction.atomic
def _settle(courier: AnyCourier, id: UUID, item: Any, words: Any, answer: Answer | None) -> None:
    """Note what became of the item, and end the claim."""
    destination = courier.destinations().filter(id=id)
    if not destination.update(claimed_until=None):  # It was replaced or removed meanwhile.
        return
    this_item = type(item).objects.filter(id=item.id)
    not_before = _after(answer.pause if answer else 0)
    match answer:
        case None:
            this_item.delete()
        case Answer(Verdict.DELIVERED):
            this_item.delete()
            courier.delivered(item, words)
        case Answer(Verdict.RATE_LIMITED):
            pass
        case Answer(Verdict.UNAVAILABLE) if item.attempts < len(courier.retry_seconds):
            this_item.update(attempts=F("attempts") + 1)
            not_before = _after(courier.retry_seconds[item.attempts])
            courier.failed(item, answer, kept=True)
        case _:
            this_item.delete()
            courier.failed(item, answer, kept=False)
    paused = courier.destinations() if answer and answer.pauses_all else destination
    paused.filter(not_before__lt=not_before).update(not_before=not_before)


def _after(seconds: float) -> datetime:
    return timezone.now() + timedelta(seconds=seconds)
