"""Each campaign's state as a worker last read it, for pages. The write path never uses it.

One change reloads every open page of a campaign, and the home page reads all of a person's.
docs/figures.md has each page with empty caches.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar, cast
from uuid import UUID

from campaign.models import Campaign
from campaign.store.loading import Snapshot, load_all
from campaign.store.memory import Memory

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")

_remembered: Memory[tuple[UUID, Snapshot]] = Memory(megabytes=24)
"""Each campaign's revision, which every write replaces, and its state at that revision."""


def snapshots_of(campaigns: Sequence[Campaign]) -> dict[UUID, Snapshot]:
    snapshots = {
        each.id: known[1]
        for each in campaigns
        if (known := _remembered.recall(each.id)) and known[0] == each.revision
    }
    if len(snapshots) < len(campaigns):
        missing = [each for each in campaigns if each.id not in snapshots]
        snapshots |= load_all(missing)
        for each in missing:
            snapshot = snapshots[each.id]
            _remembered.keep(each.id, (each.revision, snapshot), _size_of(snapshot))
    return snapshots


def _size_of(snapshot: Snapshot) -> int:
    """A rough size in bytes: objects, and what is worked out from them, outweigh their text."""
    state = snapshot.state
    # A part at a time, since the text of the whole can take tens of megabytes itself.
    text = sum(len(each.model_dump_json()) for each in (state.table, *state.characters.values()))
    return 20_000 + 10 * text + 500 * len(snapshot.pointers)


def once_a_snapshot(
    work: Callable[Concatenate[Snapshot, _Arguments], _Answer],
) -> Callable[Concatenate[Snapshot, _Arguments], _Answer]:
    """The answer is kept with the snapshot and shared, so nobody may change it."""

    @wraps(work)
    def answer(snapshot: Snapshot, /, *args: _Arguments.args, **more: _Arguments.kwargs) -> _Answer:
        key = (work, *args, *more.items())
        if key not in snapshot.worked_out:
            snapshot.worked_out[key] = work(snapshot, *args, **more)
        return cast(_Answer, snapshot.worked_out[key])

    return answer
