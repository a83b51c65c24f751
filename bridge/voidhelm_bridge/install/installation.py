"""Finds Foundry's data folder, and puts the module in it."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from secrets import token_hex
from typing import Any

from voidhelm_rules.errors import VoidhelmError

from . import portable
from .module_files import INVENTORY, MANIFEST, MODULE_ID, Files

WHERE_TO_LOOK = "Foundry shows it as “User Data Path” in the configuration on its setup screen."


class CannotInstall(VoidhelmError):
    pass


def usual_places(platform: str = sys.platform) -> list[Path]:
    """Foundry's own defaults, in its order."""
    home = Path.home()
    if platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library/Application Support/FoundryVTT"]
    return [home / ".local/share/FoundryVTT", home / "FoundryVTT", Path("/local/FoundryVTT")]


def _candidates() -> Iterator[Path]:
    if chosen := os.environ.get("FOUNDRY_VTT_DATA_PATH"):
        yield Path(chosen)
    for place in usual_places():
        yield _in_use(place, relative_to=place)


def _portable_in(places: Iterable[Path]) -> list[Path]:
    # Its own setting is "..", which counts from the App folder.
    return [_in_use(each, relative_to=each / portable.APP) for each in portable.with_an_app_folder(places)]


def _in_use(place: Path, relative_to: Path) -> Path:
    """A folder that has been moved leaves its settings behind, and often a stale copy of its data."""
    moved = _json_in(place / "Config/options.json", dict).get("dataPath")
    if isinstance(moved, str) and _holds_data(relative_to / moved):
        return Path(os.path.normpath(relative_to / moved))
    return place


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", version)[:3]]


def _holds_data(folder: Path) -> bool:
    # Unlike `Path.is_dir`, this treats a folder that we may not enter as missing.
    return any(os.path.isdir(folder / "Data" / part) for part in ("modules", "systems", "worlds"))  # noqa: PTH112


def _json_in(path: Path, kind: type) -> Any:
    """What the file holds if it is of that kind, and otherwise an empty one."""
    try:
        found = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return kind()
    return found if isinstance(found, kind) else kind()


class Installation:
    """The module's place in one Foundry data folder, whether or not it is there yet."""

    def __init__(self, user_data: Path) -> None:
        self.user_data = user_data
        self.folder = user_data / "Data" / "modules" / MODULE_ID

    @classmethod
    def find(cls) -> "Installation | None":
        """The one that an ordinary Foundry uses."""
        return next((cls(folder) for folder in _candidates() if _holds_data(folder)), None)

    @classmethod
    def every(cls, known: Iterable[Path] = ()) -> "list[Installation]":
        """Each one once: an ordinary Foundry's, those `known` that are still there, and portable ones."""
        found: dict[str, Installation] = {}
        for folder in (*_candidates(), *known, *_portable_in(portable.unzipping_places())):
            if _holds_data(folder):
                found.setdefault(os.path.realpath(folder), cls(folder.absolute()))
        return list(found.values())

    @classmethod
    def near(cls, given: Path) -> "Installation":
        """From anything inside it, or from the folder round one portable Foundry. Raises `CannotInstall`."""
        around = [folder for folder in (given, *given.parents) if _holds_data(folder)]
        if around and not os.path.isdir(around[0] / portable.APP):  # noqa: PTH112
            return cls(around[0])
        inside = [folder for folder in _portable_in(around[:1] or [given]) if _holds_data(folder)]
        return cls(inside[0]) if len(inside) == 1 else cls.at(given)

    @classmethod
    def at(cls, given: Path) -> "Installation":
        """People also give the `Data` or `modules` folder inside. Raises `CannotInstall`."""
        folder = given.expanduser().absolute()
        inner = {"data": 1, "modules": 2}.get(folder.name.lower(), 0)
        for candidate in (folder, *folder.parents[:inner]):
            if _holds_data(candidate):
                return cls(candidate)
        raise CannotInstall(
            f"{given} is not Foundry’s data folder, which has Data/modules inside it. {WHERE_TO_LOOK}"
        )

    def version(self) -> str | None:
        """None unless what is there is Voidhelm's module."""
        manifest = _json_in(self.folder / MANIFEST, dict)
        return str(manifest.get("version")) if manifest.get("id") == MODULE_ID else None

    def is_newer_than(self, files: Files) -> bool:
        return _numbers(self.version() or "") > _numbers(json.loads(files[MANIFEST])["version"])

    def worlds(self) -> list[str]:
        return sorted(manifest.parent.name for manifest in self.user_data.glob("Data/worlds/*/world.json"))

    def matches(self, files: Files) -> bool:
        """The manifest may differ, since one that Foundry downloaded also says where it came from."""
        try:
            same = all((self.folder / name).read_bytes() == files[name] for name in files.keys() - {MANIFEST})
        except OSError:
            return False
        return same and self.version() == json.loads(files[MANIFEST])["version"]

    def install(self, files: Files) -> None:
        """Safe to repeat. Files that someone else has added stay. Raises `CannotInstall`."""
        try:
            self._refuse_what_is_not_ours(files)
            self._write(files)
        except OSError as error:
            raise CannotInstall(f"{self.folder} cannot be written: {error.strerror or error}") from None

    def _refuse_what_is_not_ours(self, files: Files) -> None:
        for folder in {self.folder / parent for name in files for parent in Path(name).parents}:
            # On a volume with no drive letter, Windows spells a folder that is not there yet in another way.
            if os.path.lexists(folder) and folder.resolve() != folder.parent.resolve() / folder.name:
                raise CannotInstall(f"{folder} is a link to somewhere else, and has been left as it is.")
        if (
            self.folder.exists()
            and not self.version()
            and (self.folder.is_file() or any(self.folder.iterdir()))
        ):
            raise CannotInstall(
                f"{self.folder} is not Voidhelm’s module, and has been left as it is. Move it, and try again."
            )

    def _write(self, files: Files) -> None:
        earlier = _json_in(self.folder / INVENTORY, list)
        # The manifest goes first, so that an install that is cut short is still recognised as Voidhelm's.
        names = sorted(files, key=lambda name: name != MANIFEST)
        drafts = {name: self.folder.with_name(f".{MODULE_ID}-{token_hex(8)}.tmp") for name in names}
        self.folder.parent.mkdir(exist_ok=True)
        try:
            # Everything is written before anything is replaced, so a full disk changes nothing.
            for name, draft in drafts.items():
                draft.write_bytes(files[name])
            for name, draft in drafts.items():
                (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                draft.replace(self.folder / name)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)
        for path in list(self.folder.rglob("*")):
            name = path.relative_to(self.folder).as_posix()
            if name in earlier and name not in files and path.is_file():
                path.unlink()
