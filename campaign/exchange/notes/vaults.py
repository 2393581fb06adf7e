"""A zip, a folder or one note, as files by their paths. No path is ever written to the disk."""

import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import SEEK_END
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, NamedTuple
from unicodedata import normalize
from weakref import finalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaign.exchange.decoding import Decoder
from campaign.exchange.limits import MEGABYTE, check_size
from campaign.exchange.notes import limits
from mechanics.errors import Refused

NOTE_ENDINGS = (".md", ".markdown")
PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".avif", ".bmp", ".svg")

_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_LONGEST_PATH = 1000
_DAMAGE = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, zlib.error)


class File(NamedTuple):
    path: str
    size: int
    read: Callable[[], bytes]


class Vault:
    def __init__(self, files: Iterable[File], decoder: Decoder) -> None:
        self.decoder = decoder
        by_path: dict[str, File] = {}
        for count, file in enumerate(files, 1):
            _check_count(count, limits.FILES, "files")
            if path := _tidied(file.path):
                by_path[path] = file._replace(path=path)
        self.files = dict(sorted(by_path.items()))
        self.notes = self._ending_in(NOTE_ENDINGS)
        self.pictures = self._ending_in(PICTURE_ENDINGS)
        if not self.notes:
            raise Refused("There are no notes here. A note is a file whose name ends in .md.")
        _check_count(len(self.notes), limits.NOTES, "notes")
        text = sum(file.size for file in self.notes)
        check_size(text, limits.TEXT, "Unpacked, the text of these notes")
        whole = text + sum(file.size for file in self.pictures)
        check_size(whole, limits.VAULT, "Unpacked, this vault")

    def _ending_in(self, endings: tuple[str, ...]) -> list[File]:
        return [file for path, file in self.files.items() if path.lower().endswith(endings)]


def in_file(file: IO[bytes], name: str, decoder: Decoder | None = None) -> Vault:
    decoder = decoder or Decoder()
    size = file.seek(0, SEEK_END)
    check_size(size, limits.VAULT)
    if name.lower().endswith(NOTE_ENDINGS):
        return Vault([File(_from_the_disk(name), size, partial(_from_the_start, file))], decoder)
    _check_count(_count_entries(file), limits.FILES, "files")
    with _refusing_damage():
        archive = ZipFile(file)
    files = list(_zipped(archive, decoder))
    has_notes = any(_tidied(each.path).lower().endswith(NOTE_ENDINGS) for each in files)
    return Vault(files if has_notes else _in_inner_zips(archive, decoder), decoder)


def _count_entries(file: IO[bytes]) -> int:
    """Opening a zip lists all its entries in memory, however many there are."""
    file.seek(0)
    return sum(piece.count(_ENTRY) for piece in iter(partial(file.read, MEGABYTE), b""))


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Refused(
            "This is not a zip or a Markdown note, or it is damaged. Zip the folder of your notes."
        ) from None


def _in_inner_zips(archive: ZipFile, decoder: Decoder) -> Iterator[File]:
    """Notion's download holds only zips. Each is copied out, so as to be read in any order."""
    inner = [each for each in archive.infolist() if _tidied(each.filename).lower().endswith(".zip")]
    _check_count(len(inner), limits.INNER_ZIPS, "zips inside it")
    check_size(sum(each.file_size for each in inner), limits.VAULT, "Unpacked, this vault")
    entries = 0
    for entry in inner:
        with ExitStack() as cleanup, _refusing_damage(), archive.open(entry) as source:
            copy = cleanup.enter_context(TemporaryFile())
            copyfileobj(source, copy)
            _check_count(entries := entries + _count_entries(copy), limits.FILES, "files")
            opened = ZipFile(copy)
            finalize(opened, cleanup.pop_all().close)
        yield from _zipped(opened, decoder)


def in_folder(folder: Path, decoder: Decoder) -> Vault:
    return Vault(_found_in(folder), decoder)


def _from_the_start(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _found_in(folder: Path) -> Iterator[File]:
    """A symbolic link is not followed, since it could lead to any file on the server."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not _is_housekeeping(name)]
        for path in (Path(parent, name) for name in names):
            if path.is_file() and not path.is_symlink():
                name = _from_the_disk(path.relative_to(folder).as_posix())
                yield File(name, path.stat().st_size, path.read_bytes)


def _from_the_disk(name: str) -> str:
    return os.fsencode(name).decode(errors="backslashreplace").replace("\\x", "%")


def _zipped(archive: ZipFile, decoder: Decoder) -> Iterator[File]:
    unsaid = [each for each in archive.infolist() if _is_named_in_bytes(each)]
    decoded = decoder.zipped_names([each.filename.encode("cp437") for each in unsaid])
    names = dict(zip(unsaid, decoded, strict=True))
    for entry in archive.infolist():
        if entry.flag_bits & _ENCRYPTED:
            raise Refused("This zip has a password. Zip the folder again without one.")
        # Python unpacks the other methods without a bound on memory.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refused("This zip is compressed in an unusual way. Zip it again with Deflate.")
        if not (name := names.get(entry, entry.filename)).endswith(("/", "\\")):
            yield File(name, entry.file_size, partial(_unpacked, archive, entry))


def _is_named_in_bytes(entry: ZipInfo) -> bool:
    """Python reads those as cp437, unless the entry also has its name in Unicode."""
    has_unicode = entry.filename != entry.orig_filename.replace(os.sep, "/").partition("\0")[0]
    return not (entry.flag_bits & _NAMED_IN_UTF_8 or has_unicode)


def _unpacked(archive: ZipFile, entry: ZipInfo) -> bytes:
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)  # The stated size bounds the work, even if it lies.
    except _DAMAGE:
        raise Refused("It is damaged in the zip.") from None


def _tidied(path: str) -> str:
    """Empty for a file that is no part of the notes."""
    printable = "".join(each for each in path[-_LONGEST_PATH:] if each >= " ")
    parts = PurePosixPath(normalize("NFC", printable).replace("\\", "/")).parts
    names = [part for part in parts if part.strip("/") not in ("", "..")]
    return "" if any(map(_is_housekeeping, names)) else "/".join(names)


def _is_housekeeping(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _check_count(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refused(f"This vault has more than the limit of {limit:,} {what}.")
