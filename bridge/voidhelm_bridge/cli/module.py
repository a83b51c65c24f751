"""`voidhelm module`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated
from zipfile import BadZipFile, ZipFile

import typer

from ..install.installation import WHERE_TO_LOOK, CannotInstall, Installation, usual_places
from ..install.module_files import MANIFEST, MODULE_ID, Files, shipped, zipped
from .options import BadUsage
from .questions import agrees, ask, someone_is_there
from .terminal import say

WORLDS_NAMED = 3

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

    At a terminal it finds portable Foundry too, and asks if there are several data folders.

    Files that you have added to the module's folder are kept.
    """
    installations = _wanted(data_dir)
    files = shipped()
    for installation in installations:
        if installation.matches(files):
            say(f"The module in {installation.folder} is up to date.")
        elif _may_replace(installation, files):
            put_in(installation, files)


def _wanted(data_dir: Path | None) -> list[Installation]:
    if data_dir:
        try:
            return [Installation.at(data_dir)]
        except CannotInstall as error:
            raise BadUsage(str(error)) from None
    if someone_is_there() and (found := Installation.every()):
        with suppress(EOFError):
            return found if len(found) == 1 else choose_among(found)
    if usual := Installation.find():
        return [usual]
    raise CannotInstall(
        f"Foundry’s data folder is not at {' or '.join(map(str, usual_places()))}.\n"
        f"Give it yourself: voidhelm module install DATA_DIR. {WHERE_TO_LOOK}\n"
        "If Foundry is on another computer, upload what this writes: voidhelm module zip voidhelm.zip"
    )


def _may_replace(installation: Installation, files: Files) -> bool:
    """A script gets what it asked for, and is told which version went."""
    if someone_is_there() and installation.is_newer_than(files):
        with suppress(EOFError):
            return agrees(f"{newer_one(installation)} Replace it with the older one?", default=False)
    return True


def newer_one(installation: Installation) -> str:
    return f"The module in {installation.folder} is {installation.version()}, newer than this Voidhelm."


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
    say(f"Wrote {file}. Import it at your host, or unpack it in Foundry’s Data/modules folder.")


def choose_among(found: list[Installation]) -> list[Installation]:
    numbered = {str(number): each for number, each in enumerate(found, 1)}
    say("Foundry has several data folders on this computer:")
    for number, each in numbered.items():
        say(f"  {number}. {each.user_data} ({_contents(each)})")
    while True:
        answer = ask("Which should have the module? Type their numbers, N for none, or just Enter for all:")
        words = answer.lower().replace(",", " ").replace(".", " ").replace("and", " ").split()
        if not answer or words in (["a"], ["all"]):
            return found
        if words in (["n"], ["no"], ["none"]):
            return []
        if words and set(words) <= numbered.keys():
            return [each for number, each in numbered.items() if number in words]
        say(f"The folders are numbered from 1 to {len(found)}.")


def _contents(installation: Installation) -> str:
    worlds, version = installation.worlds(), installation.version()
    named = ", ".join(worlds[:WORLDS_NAMED])
    more = f" and {len(worlds) - WORLDS_NAMED} more" if len(worlds) > WORLDS_NAMED else ""
    module = f"; has the module {version}" if version else ""
    return (f"worlds: {named}{more}" if worlds else "no worlds") + module


def put_in(installation: Installation, files: Files) -> None:
    earlier = installation.version()
    installation.install(files)
    replacing = f", in place of {earlier}" if earlier else ""
    say(f"Installed the module {installation.version()} in {installation.folder}{replacing}.")
    say("If Foundry is running, restart it so that it notices.")


def _is_our_zip(file: Path) -> bool:
    try:
        with ZipFile(file) as archive:
            names = archive.namelist()
    except (OSError, BadZipFile):
        return False
    return f"{MODULE_ID}/{MANIFEST}" in names and all(name.startswith(f"{MODULE_ID}/") for name in names)
