"""Plays seeded voyages through injected faults, and prints what they came through."""

import argparse
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from .browser import Browser
from .voyage import Failure, sail

FULL_RUN = 1000


def show(title, counts):
    print(title)
    for name, number in sorted(counts.items()):
        print(f"{number:>9,}  {name}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--voyages", type=int, help=f"how many to play: {FULL_RUN}, or 1 with --seed")
    parser.add_argument("--seed", type=int, help="the seed of the first; the rest count up from it")
    options = parser.parse_args()
    first = options.seed or 0
    voyages = options.voyages or (FULL_RUN if options.seed is None else 1)

    faults, tally, failures = Counter(), Counter(), 0
    with Browser() as browser, tempfile.TemporaryDirectory() as folder:
        for seed in range(first, first + voyages):
            try:
                voyage = sail(browser, Path(folder), seed)
            except Failure as failure:
                failures += 1
                print(traceback.format_exc() if voyages == 1 else failure, file=sys.stderr)
            else:
                faults += voyage.chance.faults
                tally += voyage.tally
            if (played := seed + 1 - first) % 100 == 0:
                print(f"{played:,} played, {failures} failed", file=sys.stderr)
    show("Played", tally)
    show("Faults", faults)
    print(f"{voyages - failures:,} of {voyages:,} voyages passed, through {faults.total():,} faults.")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
