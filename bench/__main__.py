import argparse
import os
import platform
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

PARTS = (
    *("pages", "forecasts", "live", "trips", "load", "fairness"),
    *("files", "notes", "book", "growth", "shortcuts"),
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measure the demo.")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--keep", type=Path, help="build the demo sites here, and reuse them")
    parser.add_argument("--short", action="store_true", help="pages: leave out the long histories")
    arguments = parser.parse_args()
    if arguments.short and arguments.only != "pages":
        parser.error("--short goes with --only pages")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        if arguments.only:
            run(arguments.only, folder, scratch, **({"short": True} if arguments.short else {}))
            return
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
        sys.stdout.flush()
        # Each in a process of its own, since a command's peak memory starts from its parent's.
        for part in PARTS:
            command = [sys.executable, "-m", "bench", "--only", part, "--keep", str(folder)]
            subprocess.run(command, check=True)


def run(part: str, folder: Path, data_dir: str, **options: bool) -> None:
    for name in ("DATABASE_URL", "FRAYED_PUBLIC_URL"):
        os.environ.pop(name, None)
    os.environ["FRAYED_DATA_DIR"] = data_dir
    os.environ["FRAYED_SECRET_KEY"] = "for the benchmark's throwaway sites only"
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    django.setup()
    import_module(f"bench.{part}").run(folder, **options)


main()
