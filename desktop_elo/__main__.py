"""The `desktop-elo` command."""

import atexit
import gc
import os
import sys


def main() -> None:
    # Our matrices are small. On a busy computer NumPy's threads spend their time waiting.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Or pydantic reads the metadata of every installed package, and runs any plug-in among them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    atexit.register(gc.freeze)  # Spares a last walk through every object, of 0.1 s or more.
    from desktop_elo.cli.main import run

    run(sys.argv[1:])


if __name__ == "__main__":
    main()
