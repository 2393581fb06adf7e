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
    *("pages", "start", "growth", "live", "trips", "load", "fairness"),
    *("forecasts", "files", "notes", "book"),
)
ON_REQUEST = ("shortcuts",)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measure the demo.")
    parser.add_argument("--only", choices=PARTS + ON_REQUEST, help="run one part")
    parser.add_argument("--keep", type=Path, help="build the demo sites here, and reuse them")
    parser.add_argument("--long", action="store_true", help="pages: at a million events too")
    arguments = parser.parse_args()
    if arguments.long and arguments.only != "pages":
        parser.error("--long goes with --only pages")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        if arguments.only:
            run(arguments.only, folder, scratch, **({"long": True} if arguments.long else {}))
            return
        print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
        # Each in a process of its own, since a command's peak memory starts from its parent's.
        command = [sys.executable, "-m", "bench", "--keep", str(folder), "--only"]
        failed = []
        for part in PARTS:
            print(f"\nPart `{part}`", flush=True)
            if subprocess.run([*command, part], check=False).returncode:
                failed.append(part)
        if failed:
            sys.exit(f"These parts failed: {', '.join(failed)}.")


def run(part: str, folder: Path, data_dir: str, **options: bool) -> None:
    for name in ("DATABASE_URL", "FRAYED_PUBLIC_URL"):
        os.environ.pop(name, None)
    os.environ["FRAYED_DATA_DIR"] = data_dir
    os.environ["FRAYED_SECRET_KEY"] = "for the benchmark's throwaway sites only"
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.config.settings"
    django.setup()
    import_module(f"bench.{part}").run(folder, **options)


main()
