"""Fetches Python from conda-forge, whose packages can be unpacked for another system."""

import json
from dataclasses import dataclass
from pathlib import Path

from .tools import PYTHON_VERSION, run


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    unpacked: Path
    """Its folder in micromamba's cache. Unlike an environment's, those files hold no path of this machine."""
    files: tuple[str, ...]


def _create(prefix: Path, *options: str) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "-qy", "--prefix", prefix, *channel, *options, f"python={PYTHON_VERSION}")


def native_python(prefix: Path) -> Path:
    """One that runs here, and compiles the same bytecode as the download's."""
    _create(prefix)
    return prefix / "bin/python"


def windows_python(prefix: Path) -> dict[str, Package]:
    """Python for Windows and all that it depends on, by name."""
    _create(prefix, "--platform", "win-64")
    records = (json.loads(file.read_bytes()) for file in sorted(prefix.glob("conda-meta/*.json")))
    return {
        each["name"]: Package(
            each["name"],
            each["version"],
            Path(each["extracted_package_dir"]),
            tuple(each["files"]),
        )
        for each in records
    }
