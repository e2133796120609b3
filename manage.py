#!/usr/bin/env python
"""Django's own commands. `kaboot manage` is the same thing."""

import sys

from config.cli import main

if __name__ == "__main__":
    sys.exit(main(["manage", *sys.argv[1:]]))
