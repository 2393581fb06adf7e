"""Sets the caps that `capped.py` asks for, and then runs the program."""

import runpy
import sys

if __name__ == "__main__":
    _, megabytes, seconds, *sys.argv = sys.argv
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (int(megabytes) * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (int(seconds),) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    runpy.run_path(sys.argv[0], run_name="__main__")
