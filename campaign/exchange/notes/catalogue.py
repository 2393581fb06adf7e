"""Finding the note or the picture that a link means, as Obsidian does, in any letter case."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from unicodedata import normalize

from campaign.exchange.notes.notes import Heading
from campaign.exchange.notes.titles import without_id
from campaign.exchange.notes.vaults import NOTE_ENDINGS
from campaign.models.pages import PAGE_NAME_LIMIT
from campaign.text.wiki_links import key_of


class Paths:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_file_name: dict[str, dict[str, str]] = defaultdict(dict)
        for path in paths:
            self._by_file_name[posixpath.basename(_plain(path))][_plain(path)] = path

    def find(self, target: str, source: str) -> str | None:
        """The linked note: beside the linking one, or else the nearest whose path ends so."""
        wanted, folder = _plain(target), posixpath.dirname(_plain(source))
        candidates = self._by_file_name.get(posixpath.basename(wanted), {})
        if beside := candidates.get(posixpath.normpath(posixpath.join(folder, wanted))):
            return beside
        ending = "/" + posixpath.normpath(wanted).lstrip("./")
        fitting = [each for each in candidates if _end_alike(f"/{each}", ending)]
        return candidates[nearest(fitting, folder)] if fitting else None


class Catalogue:
    def __init__(
        self, headings: Sequence[Heading], other_pages: Iterable[str], characters: Iterable[str]
    ) -> None:
        """`other_pages` are the keys of the names that the campaign's other pages bear."""
        self._characters = set(map(key_of, characters))
        self._notes = {each.path: each for each in headings}
        self._paths = Paths(self._notes)
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._bearers = Counter(other_pages)
        for each in headings:
            keys = set(map(key_of, each.names))
            self._bearers.update(keys)
            for key in keys | {key_of(PurePosixPath(each.path).stem)}:
                self._by_key[key].append(each.path)
        self.added_names: dict[str, str] = {}
        """Names by path, for the notes that are linked to and have none of their own."""

    def find(self, target: str, source: str) -> Heading | None:
        if path := self._paths.find(target, source):
            return self._notes[path]
        paths = self._by_key.get(key_of(target)) or self._by_key.get(key_of(stem_of(target)))
        return self._notes[nearest(paths, posixpath.dirname(source))] if paths else None

    def knows(self, name: str) -> bool:
        return key_of(name) in self._bearers or key_of(name) in self._characters

    def has_namesakes(self) -> bool:
        return not all(map(self._own_name, self._notes.values()))

    def _own_name(self, note: Heading) -> str | None:
        return next((name for name in note.names if self._bearers[key_of(name)] == 1), None)

    def name_for_links(self, note: Heading) -> str:
        """One that no other page will bear."""
        if name := self._own_name(note):
            return name
        if note.path not in self.added_names:
            path = PurePosixPath(note.path)
            name = note.name[: PAGE_NAME_LIMIT // 2]
            folder = without_id(path.parent.name)[:50] or "notes"
            added, number = f"{name} ({folder})", 1
            while self.knows(added):
                added = f"{name} ({folder} {(number := number + 1)})"
            self._bearers[key_of(added)] = 1
            self.added_names[note.path] = added
        return self.added_names[note.path]


def stem_of(target: str) -> str:
    return without_id(_without_ending(posixpath.basename(target.rstrip("/"))).strip())


def nearest(paths: Sequence[str], folder: str) -> str:
    def distance(path: str) -> tuple[int, int]:
        shared = posixpath.commonprefix([path.split("/")[:-1], folder.split("/")])
        return -len(shared), path.count("/")

    return min(paths, key=distance)


def _end_alike(path: str, link: str) -> bool:
    """A link may start below the folder that was zipped, or above it."""
    return path.endswith(link) or link.endswith(path)


def _plain(path: str) -> str:
    return _without_ending(normalize("NFC", path.strip()).casefold())


def _without_ending(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(NOTE_ENDINGS) else path
