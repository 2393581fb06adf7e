"""Static files: only those that pages use, under hashed names, compressed ahead of time."""

import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import ManifestFilesMixin
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class BorrowedFilesFinder(finders.AppDirectoriesFinder):
    """Other packages ship megabytes that no page loads, and Brotli is slow."""

    def list(self, ignore_patterns: Iterable[str] | None) -> Iterator[tuple[str, Any]]:
        for path, storage in super().list(ignore_patterns):
            if Path(path).as_posix() in settings.BORROWED_STATIC_FILES:
                yield path, storage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Only this file of ours names others, and the source maps of borrowed ones are left behind.
    patterns = (("frayed/looks.css", dict(ManifestFilesMixin.patterns)["*.css"]),)

    def stored_name(self, name: str) -> str:
        """Until files are collected, they are served from where they lie, by their plain names."""
        return str(self.hashed_files.get(self.hash_key(name), name))

    def compress_files(self, paths: Iterable[str]) -> Any:
        """Brotli would add seconds to a first start for the API's docs, which no player loads."""
        return super().compress_files([path for path in paths if not path.startswith("ninja")])


def collect_if_changed() -> None:
    sources = hashlib.sha256()
    files = {path: storage for finder in finders.get_finders() for path, storage in finder.list([])}
    for path in sorted(files):
        sources.update(path.encode() + Path(files[path].path(path)).read_bytes())
    stamp = Path(settings.STATIC_ROOT, ".sources")
    if not (stamp.exists() and stamp.read_text() == sources.hexdigest()):
        # Without `clear`, a file would be copied only if its date were newer.
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(sources.hexdigest())
