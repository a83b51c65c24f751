"""Looks for portable Foundry, which keeps its data beside its `App` folder, wherever that was unzipped."""

import os
import re
import sys
import time
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from string import ascii_uppercase
from threading import Thread

from platformdirs import user_desktop_path, user_documents_path, user_downloads_path

APP = "App"
DEPTH, DEPTH_IF_PROMISING = 2, 4
MOST_ENTRIES_IN_A_FOLDER = 5000
PATIENCE_SECONDS = 2
PROMISING = re.compile("foundry|vtt", re.IGNORECASE)
BARREN = re.compile(r"[.$].*|AppData|Windows|node_modules", re.IGNORECASE)


def unzipping_places(platform: str = sys.platform) -> list[Path]:
    if platform == "darwin":
        # It has no portable Foundry, and asks the GM's permission for each of these folders.
        return []
    # The download's own folder, which holds its Python, and the one that holds that.
    beside_us = Path(sys.prefix).parents[:2]
    own = [user_desktop_path(), user_downloads_path(), user_documents_path(), Path.home()]
    drives = [Path(f"{letter}:/") for letter in ascii_uppercase[2:]] if platform == "win32" else []
    return [*beside_us, *own, *drives]


def with_an_app_folder(places: Iterable[Path]) -> list[Path]:
    """Those found in good time. Each place has a thread, as a lost network drive takes a minute to say so."""
    found: dict[Path, list[Path]] = {place: [] for place in places}
    deadline = time.monotonic() + PATIENCE_SECONDS

    def search(place: Path) -> None:
        for folder in _search(place, deadline):
            found[place].append(folder)

    searches = [Thread(target=search, args=(place,), daemon=True) for place in found]
    for each in searches:
        each.start()
    for each in searches:
        each.join(max(0, deadline - time.monotonic()))
    return [folder for folders in found.values() for folder in folders]


def _search(place: Path, deadline: float) -> Iterator[Path]:
    waiting = deque([(place, 0)])
    while waiting and time.monotonic() < deadline:
        folder, depth = waiting.popleft()
        if os.path.isdir(folder / APP):  # noqa: PTH112
            yield folder
        if depth < (DEPTH_IF_PROMISING if PROMISING.search(folder.name) else DEPTH):
            for name in _folders_in(folder):
                (waiting.appendleft if PROMISING.search(name) else waiting.append)((folder / name, depth + 1))


def _folders_in(folder: Path) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            some = islice(entries, MOST_ENTRIES_IN_A_FOLDER)
            names = [entry.name for entry in some if entry.is_dir(follow_symlinks=False)]
    except OSError:
        return []
    return sorted(name for name in names if not BARREN.fullmatch(name))
