"""JSON documents too long to hold in memory: an object with `LONG_LISTS` in it."""

import codecs
import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import IO, Any

import ijson

from campaign.exchange import limits
from campaign.serving import long_work
from mechanics.errors import Refused

LONG_LISTS = frozenset({"pages", "page_versions", "links", "pictures", "visions", "events"})
Batches = Iterable[Sequence[Any]]

_BYTES_IN_A_BATCH = 300_000
_encode = json.JSONEncoder(sort_keys=True, default=lambda when: when.isoformat()).encode


def write(head: Mapping[str, Any], events: Batches, **before: Batches) -> Iterator[str]:
    """A record to a line, and in ASCII, which no console or editor can spoil."""
    yield "{\n"
    for key, value in head.items():
        listed = isinstance(value, list) and value
        yield f'"{key}": [\n{_lines(value)}\n],\n' if listed else f'"{key}": {_encode(value)},\n'
    for key, batches in before.items():
        yield from _long_list(key, batches)
        yield ",\n"
    yield from _long_list("events", events)
    yield "\n}\n"


def _long_list(key: str, batches: Batches) -> Iterator[str]:
    yield f'"{key}": ['
    for number, batch in enumerate(filter(None, batches)):
        yield f"{',' if number else ''}\n{_lines(batch)}"
    yield "\n]"


def survey(file: IO[bytes], check: Callable[[dict[str, Any]], None]) -> tuple[Any, Counter[str]]:
    """All but the long lists, and their lengths, once the whole file is known to be sound JSON.

    `check` sees what has been read when a long list begins, and can spare reading it.
    """
    source, head, shape = _SurveyedSource(file), ijson.ObjectBuilder(), _Shape()
    lengths: Counter[str] = Counter()
    skipped = kept = 0
    long_list = ""
    try:
        for token, value in ijson.basic_parse(source, use_float=True):
            weight = shape.follow(token, value)
            if shape.depth == 1 and token == "map_key":
                long_list = value if value in LONG_LISTS else ""
                if long_list:
                    check(head.value)
            if shape.depth <= 2:
                size = source.take_count()
                if long_list:
                    skipped += size
                    lengths[long_list] += shape.depth == 2 and token != "start_array"
            if not long_list:
                head.event(token, value)
                kept += weight
                rest = "Even without its events, pages and pictures, this file"
                limits.check_size(source.total - skipped, limits.CAMPAIGN_WITHOUT_EVENTS, rest)
                limits.check_weight(kept, limits.CAMPAIGN_IN_MEMORY, rest)
    except (ijson.JSONError, UnicodeError):
        if not shape.depth and isinstance(getattr(head, "value", None), dict):
            raise Refused("This file is damaged: more text follows its end.") from None
        if not shape.depth:
            raise Refused("This is not a campaign file: it is not JSON.") from None
        if source.exhausted:
            raise Refused("This file is cut short. Export the campaign again.") from None
        raise Refused("This file is damaged: it is not valid JSON.") from None
    return head.value, lengths


def read(file: IO[bytes], key: str, length: int, batch_size: int) -> Iterator[list[Any]]:
    """One long list of a file that has passed `survey`. A batch of large records ends early."""
    source, batch, size = _Source(file), [], 0
    # Given its length, the parser need not read on through the rest of the file.
    records = islice(ijson.items(source, f"{key}.item", use_float=True), length)
    for number, record in enumerate(records, 1):
        batch.append(record)
        size += source.take_count()
        if number % batch_size == 0 or size > _BYTES_IN_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class _Shape:
    """Refuses a document that is too deep, too wide or too dense, before any of it is built."""

    def __init__(self) -> None:
        self.keys: list[int] = []
        """How many each of the open containers has had."""
        self.depth = self.record_weight = 0

    def follow(self, token: str, value: Any) -> int:
        """Gives the weight that the token adds."""
        if token in ("end_map", "end_array"):
            self.depth -= 1
            self.keys.pop()
            return 0
        weight = limits.weight(value)
        self.record_weight = weight + (self.record_weight if self.depth > 2 else 0)
        limits.check_weight(self.record_weight, limits.RECORD_IN_MEMORY, "One record in this file")
        if token in ("start_map", "start_array"):
            self.depth += 1
            self.keys.append(0)
            if self.depth > limits.NESTING:
                raise Refused(f"This file is nested more than {limits.NESTING} levels deep.")
        elif token == "map_key":
            self.keys[-1] += 1
            if self.keys[-1] > limits.KEYS_IN_AN_OBJECT:
                raise Refused(f"An object in this file has over {limits.KEYS_IN_AN_OBJECT:,} keys.")
        if isinstance(value, str) and "\0" in value:
            raise Refused("This file is damaged: some text in it holds a NUL character.")
        return weight


class _Source:
    """The file from its start, as the parser wants it: UTF-8 with no byte-order mark."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self.text = codecs.getreader(encoding)(file)
        self.total = self.counted = 0
        self.exhausted = False

    def read(self, size: int) -> bytes:
        long_work.give_way()
        data = self.text.read(size).encode()
        self.total += len(data)
        self.exhausted = bool(size) and not data
        return data

    def take_count(self) -> int:
        """The bytes read since the last call. Call it between records."""
        count, self.counted = self.total - self.counted, self.total
        return count


class _SurveyedSource(_Source):
    """The parser would gather a string of any length before it gave a token to measure."""

    def read(self, size: int) -> bytes:
        limits.check_size(self.total - self.counted, limits.ONE_RECORD, "One record in this file")
        return super().read(size)


def _lines(records: Iterable[Any]) -> str:
    return ",\n".join(map(_encode, records))
