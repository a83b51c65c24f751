"""Finds the DLLs that the download must carry. Running it cannot, since Wine has many that Windows lacks."""

import shutil
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pefile

from .conda import Package
from .tools import CannotBuild

# Every Windows 10 and 11 has these, and the Universal C Runtime behind the api-ms-win names.
PARTS_OF_WINDOWS = {
    *("advapi32", "bcrypt", "bcryptprimitives", "crypt32", "iphlpapi", "kernel32", "ntdll", "ole32"),
    *("oleaut32", "propsys", "rpcrt4", "user32", "version", "ws2_32"),
}
API_SETS = ("api-ms-win-core-", "api-ms-win-crt-")
IMPORT_TABLES = ("IMPORT", "DELAY_IMPORT")


def imports_of(binary: Path) -> set[str]:
    """The DLLs that it loads and that Windows does not supply, in lower case."""
    with pefile.PE(binary, fast_load=True) as image:
        image.parse_data_directories(
            [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{table}"] for table in IMPORT_TABLES]
        )
        tables = (getattr(image, f"DIRECTORY_ENTRY_{table}", ()) for table in IMPORT_TABLES)
        names = {entry.dll.decode().lower() for table in tables for entry in table}
    return {name for name in names if not (name.startswith(API_SETS) or Path(name).stem in PARTS_OF_WINDOWS)}


def add_dlls(program: Path, packages: Iterable[Package]) -> dict[Package, list[str]]:
    """Put each DLL that anything in `program` leads to beside python.exe. Returns them by their package."""
    offered = {
        Path(file).name.lower(): (package, package.unpacked / file)
        for package in packages
        for file in package.files
        if file.endswith(".dll")
    }
    added = defaultdict(list)
    binaries = [path for path in sorted(program.rglob("*")) if path.suffix in (".exe", ".dll", ".pyd")]
    while binaries:
        binary = binaries.pop()
        # A wheel may bring DLLs of its own, in a NAME.libs folder that it adds to the search.
        own = (dll for parent in binary.parents for dll in Path(f"{parent}.libs").glob("*.dll"))
        within_reach = {dll.name.lower() for dll in (*own, *program.glob("*.dll"), *binary.parent.iterdir())}
        for name in sorted(imports_of(binary) - within_reach):
            if name not in offered:
                raise CannotBuild(
                    f"{binary.relative_to(program)} needs {name}, which none of Python's packages has. "
                    "If every Windows 10 has it, add it to PARTS_OF_WINDOWS in scripts/release/dlls.py."
                )
            package, source = offered[name]
            binaries.append(shutil.copyfile(source, program / name))
            added[package].append(name)
    return added
