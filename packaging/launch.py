"""The bundle's entry point."""

import multiprocessing
import sys

if __name__ == "__main__":
    # A spawned worker starts this same program, and must not open a second window.
    multiprocessing.freeze_support()
    from cli.main import main

    sys.exit(main())
