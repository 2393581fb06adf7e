"""How soon `serve` answers, and the memory that it then holds."""

import subprocess
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from bench import sites

TRIES = 3
_SECONDS_TO_SETTLE = 2


def run(folder: Path) -> None:
    data_dir = sites.demo(folder, 1_000)
    seconds, megabytes = map(median, zip(*(_start(data_dir) for _ in range(TRIES)), strict=True))
    print("\n| `serve` | Figure |\n|---|--:|")
    print(f"| From its start to its first page | {seconds:.1f} s |")
    print(f"| All its processes, at rest | {megabytes:.0f} MB |")


def _start(data_dir: Path) -> tuple[float, float]:
    start = perf_counter()
    with sites.serving(data_dir) as (port, pid):
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        connection.request("GET", "/accounts/login/")
        assert connection.getresponse().status == 200
        took = perf_counter() - start
        connection.close()
        sleep(_SECONDS_TO_SETTLE)
        return took, sum(resident_megabytes(pid))


def resident_megabytes(server: int) -> list[float]:
    """The resident size of the server, and of each of its children."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    rows = (map(int, line.split()) for line in listing.splitlines())
    return [rss * 1024 / 1e6 for pid, parent, rss in rows if server in (pid, parent)]
