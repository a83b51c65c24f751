"""Runs the programs that a release is built with."""

import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
PYTHON_VERSION = "3.12"


class CannotBuild(Exception):
    pass


def run(*command: str | Path, given: str = "") -> None:
    if subprocess.run(command, input=given, text=True).returncode:
        raise CannotBuild(f"This failed: {' '.join(map(str, command))}")


def uv(*arguments: str | Path, given: str = "") -> None:
    run(sys.executable, "-m", "uv", "--quiet", *arguments, "--python", sys.executable, given=given)


def install_for_windows(folder: Path, *requirements: str | Path) -> None:
    """In the versions that .venv has, which are the tested ones. pip would judge markers by this system."""
    tested = [f"{each.name}=={each.version}" for each in distributions() if each.name != "voidhelm"]
    uv(
        *("pip", "install", "--target", folder, "--link-mode=copy", "--only-binary=:all:"),
        *("--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON_VERSION}"),
        *("--constraints", "-", *requirements),
        given="\n".join(tested),
    )
