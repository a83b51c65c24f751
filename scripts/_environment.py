"""Sets up what the scripts need, inside the checkout, and only when something has changed."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
MODULE = ROOT / "foundry-module"

Command = list[str | Path]


def tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def step(*command: str | Path) -> None:
    """Run a setup command with its output on standard error, and stop if it fails."""
    if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def hand_over(*command: str | Path) -> None:
    """Become `command`, so that signals and the exit code are its own."""
    if os.name != "nt":
        os.execv(command[0], command)
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue  # The child has had Ctrl+C too, and is stopping.


def node_tool(name: str) -> str:
    found = shutil.which(name, path=f"{ROOT / 'node_modules' / '.bin'}{os.pathsep}{os.environ['PATH']}")
    return found or sys.exit(f"{name} was not found. Install Node.js 20 or later from https://nodejs.org.")


class Stamp:
    """Remembers which contents of `sources` a step was last done for."""

    def __init__(self, path: Path, *sources: Path) -> None:
        self.path = path
        self.digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()

    def is_fresh(self) -> bool:
        return self.path.is_file() and self.path.read_text() == self.digest

    def renew(self) -> None:
        self.path.write_text(self.digest)


def set_up(developing: bool = False) -> None:
    """Install the Python and Node packages, and build the module."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Voidhelm needs Python 3.11 or later.")
    _install_node_packages(developing)
    _install_python_packages(developing)
    sources = sorted(path for path in MODULE.rglob("*") if path.is_file() and path.name != "protocol.d.ts")
    built = Stamp(VENV / "module.stamp", ROOT / "package-lock.json", *sources)
    if not built.is_fresh() or not (ROOT / "bridge/voidhelm_bridge/built_module/files.json").is_file():
        step(node_tool("node"), MODULE / "build.mjs")
        built.renew()


def _stamps(folder: Path, developing: bool, *sources: Path) -> list[Stamp]:
    """A developer's install covers a player's, but not the other way round."""
    return [Stamp(folder / f"{kind}.stamp", *sources) for kind in ("run", "dev")[: 1 + developing]]


def _install_node_packages(developing: bool) -> None:
    stamps = _stamps(ROOT / "node_modules", developing, ROOT / "package-lock.json")
    if not all(stamp.is_fresh() for stamp in stamps):
        tell("Installing Node packages...")
        step(node_tool("npm"), "ci", "--include=dev" if developing else "--omit=dev")
        for stamp in stamps:
            stamp.renew()


def _install_python_packages(developing: bool) -> None:
    stamps = _stamps(VENV, developing, ROOT / "pyproject.toml", MODULE / "module.json")
    if not all(stamp.is_fresh() for stamp in stamps):
        tell("Installing Python packages into .venv...")
        if not shutil.which("pip", path=BIN):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        step(PYTHON, "-m", "pip", "install", "--quiet", "--editable", ".[dev]" if developing else ".")
        for stamp in stamps:
            stamp.renew()


def _install(name: str, present: Callable[[], bool], *attempts: Command) -> bool:
    """Make each attempt in turn, until what is wanted is present. Returns whether it is."""
    if present():
        return True
    tell(f"Installing {name}...")
    for command in attempts:
        subprocess.run(command, stdout=sys.stderr, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
        if present():
            return True
    return False


def _from_debian(*choices: list[str]) -> list[Command]:
    """An attempt for each choice of packages, if we may install any."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return []
    return [["apt-get", "update", "-qq"], *(["apt-get", "install", "-y", "-qq", *each] for each in choices)]


def require_chromium() -> None:
    """Find Chromium, or else install it: from Debian's packages if we may, or as Playwright's own."""

    def present() -> bool:
        return not subprocess.run([PYTHON, "-m", "tests.browser.chromium"], cwd=ROOT).returncode

    debian = _from_debian(["chromium-headless-shell"], ["chromium"])
    if not _install("Chromium", present, *debian, [PYTHON, "-m", "playwright", "install", "chromium"]):
        sys.exit(
            "Chromium could not be installed. Install it (on Debian: apt-get install"
            " chromium-headless-shell), or set VOIDHELM_CHROMIUM to the path of Chromium, Chrome or Edge."
        )


def require_wine() -> None:
    """Find Wine and the linker that makes a DLL for it, or else install Debian's if we may."""
    commands = ("wine", "wineserver", "x86_64-w64-mingw32-ld")
    packages = ["--no-install-recommends", "wine", "wine64", "binutils-mingw-w64-x86-64"]
    if not _install("Wine", lambda: all(map(shutil.which, commands)), *_from_debian(packages)):
        sys.exit(
            f"Wine could not be installed. The check needs these commands: {', '.join(commands)}.\n"
            f"On Debian, as root: apt-get install {' '.join(packages)}"
        )


def require_micromamba() -> None:
    if not shutil.which("micromamba"):
        sys.exit(
            "micromamba was not found, and the download's Python is fetched with it. It is a single file:"
            " put it on PATH, as https://mamba.readthedocs.io explains under Micromamba Installation."
        )
