"""The words of each hundred events, by which a search passes over most of a long history."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from campaign.models import SearchBlock, SearchText

_EVENTS = 100


def number_of(seq: int) -> int:
    return seq // _EVENTS


def refresh(campaign_id: UUID, seqs: Iterable[int]) -> None:
    """Rebuild the blocks of events whose search text has changed. It needs the campaign's lock."""
    words: dict[int, set[str]] = defaultdict(set)
    rows = SearchText.objects.filter(campaign=campaign_id, block__in=set(map(number_of, seqs)))
    for number, *texts in rows.values_list("block", "text", "veiled_text"):
        words[number].update(" ".join(texts).split())
    SearchBlock.objects.bulk_create(
        [
            SearchBlock(campaign_id=campaign_id, number=number, words=" ".join(sorted(each)))
            for number, each in words.items()
        ],
        update_conflicts=True,
        unique_fields=["campaign", "number"],
        update_fields=["words"],
    )


def having(
    campaign_id: UUID, words: Iterable[str], *, or_holding: Iterable[int] = ()
) -> QuerySet[SearchBlock, int]:
    """The blocks in which an event may have them all. Secret events count, so none is shown.

    `or_holding` has the sequence numbers of events that are known to have them.
    """
    has_all = Q(*(Q(words__contains=word) for word in words))
    known = Q(number__in=set(map(number_of, or_holding)))
    blocks = SearchBlock.objects.filter(has_all | known, campaign=campaign_id)
    return blocks.values_list("number", flat=True)
