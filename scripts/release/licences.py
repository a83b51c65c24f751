"""Gathers the licence of everything in the download into one file."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.metadata import Distribution, distributions
from pathlib import Path

from .conda import Package
from .tools import PYTHON_VERSION, CannotBuild

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|authors)(?!.*\.(py|pyc|pyi|rtf|docx)$)", re.IGNORECASE)
RULE = "=" * 100
OPENING = (
    "This download holds the programs and libraries below, each under its own licence.\n"
    f"Python's own parts are credited at https://docs.python.org/{PYTHON_VERSION}/license.html"
)


def licences(site: Path, packages: Mapping[Package, list[str]]) -> str:
    """`packages` gives the files that were taken from each. Raises `CannotBuild` if any has no licence."""
    wheels = sorted(distributions(path=[str(site)]), key=lambda wheel: wheel.name.lower())
    module = site / "voidhelm_bridge/built_module/THIRD-PARTY-NOTICES.txt"
    sections = [
        *(_of_package(package, files) for package, files in packages.items()),
        *(_of_wheel(wheel) for wheel in wheels if wheel.name != "voidhelm"),
        _section("The Foundry module", [module.read_text("utf-8")]),
    ]
    return "\n\n".join([OPENING, *sections]) + "\n"


def _section(title: str, texts: Iterable[str], *notes: str) -> str:
    if not (found := [text.strip() for text in texts]):
        raise CannotBuild(f"{title} would be in the download, but has no licence file to go with it.")
    return "\n\n".join([f"{RULE}\n{title}\n{RULE}", *found, *notes])


def _of_package(package: Package, files: list[str]) -> str:
    found = sorted((package.unpacked / "info/licenses").rglob("*"))
    texts = [path.read_text("utf-8") for path in found if LICENCE_FILE.match(path.name)]
    if package.name == "libsqlite":
        # SQLite is in the public domain, and says so only at the head of its source.
        header = (package.unpacked / "Library/include/sqlite3.h").read_text("utf-8")
        texts.append(header.partition("*" * 10)[0])
    return _section(f"{package.name} {package.version}: {', '.join(sorted(files))}", texts)


def _of_wheel(wheel: Distribution) -> str:
    files = wheel.files or []
    texts = [file.read_text("utf-8") for file in files if LICENCE_FILE.match(file.name)]
    runtime = [
        f"Its {file.name} is Microsoft's, under the terms given for vc14_runtime."
        for file in files
        if re.fullmatch(r"(msvcp|vcruntime)140.*\.dll", file.name)
    ]
    return _section(f"{wheel.name} {wheel.version}", texts, *runtime, *_compiled_in(wheel))


def _compiled_in(wheel: Distribution) -> Iterator[str]:
    """A wheel that is written in Rust lists its crates in a CycloneDX bill of materials."""
    for file in wheel.files or []:
        if file.name.endswith(".cyclonedx.json"):
            yield "It is built from these libraries:\n" + "\n".join(
                f"  {part['name']} {part['version']}: "
                + ", ".join(licence["expression"] for licence in part["licenses"])
                for part in json.loads(file.read_binary())["components"]
            )
