#!/usr/bin/env python3
"""The same as the installed `standpoints` command."""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # After `make setup`, this works without activating the environment.
    environment = Path(__file__).resolve().parent / ".venv"
    if sys.prefix == sys.base_prefix and (environment / "bin/python").exists():
        os.execv(environment / "bin/python", [str(environment / "bin/python"), *sys.argv])

    from webapp.cli import main

    main()
