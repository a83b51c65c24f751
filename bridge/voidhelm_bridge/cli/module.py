"""`voidhelm module`, and the offer to install that the server makes when it starts."""

import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile, ZipFile

import typer

from ..install.installation import WHERE_TO_LOOK, CannotInstall, Installation, usual_places
from ..install.module_files import MANIFEST, MODULE_ID, Files, shipped, zipped
from .options import BadUsage
from .terminal import err, out, styled, tame

DECLINED = "module-declined.txt"

app = typer.Typer(help="Install the Foundry module, or pack it for a host.", no_args_is_help=True)


@app.command()
def install(
    data_dir: Annotated[
        Path | None,
        typer.Argument(
            metavar="DATA_DIR",
            help="Foundry's User Data Path. Without it, Voidhelm looks where Foundry itself does.",
        ),
    ] = None,
) -> None:
    """Install or update the module in Foundry's data folder.

    Files that you have added to the module's folder are kept.
    """
    try:
        installation = Installation.at(data_dir) if data_dir else Installation.find()
    except CannotInstall as error:
        raise BadUsage(str(error)) from None
    if installation is None:
        raise CannotInstall(
            f"Foundry’s data folder is not at {' or '.join(map(str, usual_places()))}.\n"
            f"Give it yourself: voidhelm module install DATA_DIR. {WHERE_TO_LOOK}\n"
            "If Foundry is on another computer, upload what this writes: voidhelm module zip voidhelm.zip"
        )
    files = shipped()
    if installation.matches(files):
        _say(f"The module in {installation.folder} is up to date.")
    else:
        _install(installation, files)


@app.command("zip")
def zip_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it, such as voidhelm.zip.")],
) -> None:
    """Write the module as a zip, for a Foundry on another computer.

    It replaces an earlier zip of the module, and no other file.
    """
    archive = zipped(shipped())
    try:
        with file.open("wb" if _is_our_zip(file) else "xb") as written:
            written.write(archive)
    except FileExistsError:
        raise BadUsage(f"{file} already exists, and has been left as it is. Choose another name.") from None
    except OSError as error:
        raise BadUsage(f"{file} cannot be written: {error.strerror}") from None
    _say(f"Wrote {file}. Import it at your host, or unpack it in Foundry’s Data/modules folder.")


def offer(installation: Installation, files: Files, data_dir: Path) -> None:
    """Ask whoever is at the terminal, if anyone is. A no is remembered until the next version."""
    declined, ours = data_dir / DECLINED, version("voidhelm").encode()
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return
    with suppress(OSError):
        if declined.read_bytes() == ours:
            return
    verb = "Update" if installation.version() else "Install"
    question = f"{verb} the Foundry module in {installation.folder}? [Y/n] "
    out.print(styled(question), soft_wrap=True, end="")
    try:
        answer = input()
    except EOFError:
        out.print()
        return
    if answer.strip().lower() not in ("", "y", "yes"):
        with suppress(OSError):
            declined.write_bytes(ours)
        return
    try:
        _install(installation, files)
    except CannotInstall as error:
        err.print(tame(error), style="red")


def _install(installation: Installation, files: Files) -> None:
    earlier = installation.version()
    installation.install(files)
    replacing = f", in place of {earlier}" if earlier else ""
    _say(f"Installed the module {installation.version()} in {installation.folder}{replacing}.")
    _say("If Foundry is running, restart it so that it notices.")


def _is_our_zip(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            names = archive.namelist()
    except (OSError, BadZipFile):
        return False
    return f"{MODULE_ID}/{MANIFEST}" in names and all(name.startswith(f"{MODULE_ID}/") for name in names)


def _say(words: str) -> None:
    out.print(styled(words), soft_wrap=True)
