"""Lays out the download for Windows, and zips it."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from . import conda
from .dlls import add_dlls
from .licences import licences
from .tools import PYTHON_VERSION, CannotBuild, install_for_windows, run

MOST_BYTES = 35_000_000
FILES = Path(__file__).parent / "files"
PYTHON = f"python{PYTHON_VERSION.replace('.', '')}"

# Windows, sounds, installers, and Python's tests of itself.
UNUSED_EXTENSIONS = ("_tkinter.*", "winsound.*", "_msi.*", "_test*", "*_test.*", "xxlimited*", "*.ico")
UNUSED_LIBRARY = (
    *("tkinter", "turtle*", "idlelib", "msilib", "ensurepip", "venv", "lib2to3", "pydoc_data", "test"),
    *("site-packages", "__pycache__"),
)
# The last two say where the wheel was installed from, and when.
UNUSED_IN_WHEELS = ("bin", ".lock", "networkx/**/tests", "**/*.pyi", "*/direct_url.json", "*/uv_cache.json")


def write_download(archive: Path, wheel: Path, version: str, scratch: Path) -> None:
    """Raises `CannotBuild`."""
    folder = scratch / "download"
    # With the version in its name, a download that is unzipped over an older one mixes in none of its files.
    program = folder / f"program-{version}"
    packages = conda.windows_python(scratch / "windows")
    python, compiler = packages["python"], conda.native_python(scratch / "native")

    _add_python(program, python.unpacked, compiler, scratch / "library")
    _add_wheels(program / "packages", wheel, compiler)
    shipped = {python: []} | add_dlls(program, packages.values())
    shipped[python] += ["python.exe", f"{PYTHON}.zip", "DLLs"]

    _write_for_windows(folder / "Licences.txt", licences(program / "packages", shipped))
    for file in FILES.iterdir():
        _write_for_windows(folder / file.name, file.read_text("ascii").replace("@VERSION@", version))
    _zip(folder, "*", archive, ZIP_DEFLATED)
    check_size(archive)


def check_size(archive: Path) -> None:
    if (size := archive.stat().st_size) > MOST_BYTES:
        raise CannotBuild(f"{archive.name} would be {size:,} bytes, and may be {MOST_BYTES:,} at most.")


def _add_python(program: Path, source: Path, compiler: Path, library: Path) -> None:
    shutil.copytree(source / "DLLs", program / "DLLs", ignore=shutil.ignore_patterns(*UNUSED_EXTENSIONS))
    shutil.copyfile(source / "python.exe", program / "python.exe")
    # Explorer is slow to unzip many small files, so the standard library is one.
    shutil.copytree(source / "Lib", library, ignore=shutil.ignore_patterns(*UNUSED_LIBRARY))
    _compile(library, compiler, "-b")
    _zip(library, "*.pyc", program / f"{PYTHON}.zip", ZIP_STORED)
    # With this file, Python looks nowhere else: not in the registry, PYTHONPATH or the user's own packages.
    _write_for_windows(program / f"{PYTHON}._pth", f"{PYTHON}.zip\nDLLs\npackages\n")


def _add_wheels(site: Path, wheel: Path, compiler: Path) -> None:
    install_for_windows(site, wheel)
    for path in [path for pattern in UNUSED_IN_WHEELS for path in site.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    _compile(site, compiler)


def _compile(folder: Path, compiler: Path, *options: str) -> None:
    """Unzipping changes the files' times, so bytecode that went by those would be compiled again."""
    mode = "--invalidation-mode=unchecked-hash"
    run(compiler, "-I", "-m", "compileall", "-q", "-j0", mode, "-s", folder, *options, folder)


def _write_for_windows(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\r\n")


def _zip(folder: Path, pattern: str, archive: Path, compression: int) -> None:
    """The entries have no dates, so the same files make the same zip."""
    with ZipFile(archive, "w") as written:
        for path in sorted(filter(Path.is_file, folder.rglob(pattern))):
            entry = ZipInfo(path.relative_to(folder).as_posix())
            entry.external_attr = 0o100644 << 16
            written.writestr(entry, path.read_bytes(), compression)
