"""What the server asks about the Foundry module as it starts, and what that leaves the GM to do."""

from contextlib import suppress
from importlib.metadata import version
from itertools import count
from pathlib import Path

from platformdirs import user_downloads_path
from pydantic import BaseModel

from ..install.installation import WHERE_TO_LOOK, CannotInstall, Installation
from ..install.module_files import Files, NotBuilt, shipped
from . import module
from .options import BadUsage
from .questions import agrees, ask, dropped_path, someone_is_there
from .terminal import say

ANSWERS = "module-answers.json"
ELSEWHERE = (
    "  If your Foundry is on this computer, drag its data folder into this window, or paste its path.",
    f"    {WHERE_TO_LOOK}",
    "    A new Foundry makes that folder when it is first started.",
    "  If it is at a hosting service or on another computer, type ZIP, for a file to upload there.",
)


class Answers(BaseModel):
    """Each version here is that of the Voidhelm that asked."""

    chosen: set[Path] = set()
    declined: dict[Path, str] = {}
    asked_where: str = ""
    zipped: str = ""


def module_steps(data_dir: Path, paired: bool, launched: bool) -> list[str]:
    """A GM who `launched` the download types no commands, and so is asked more and told of none."""
    try:
        files = shipped()
    except NotBuilt as error:
        return [
            "Some of the module’s files are missing. Unzip the download again." if launched else str(error)
        ]
    offer = Offer(files, data_dir / ANSWERS)
    if someone_is_there():
        with suppress(EOFError):
            offer.make(launched)
    for each in offer.holders():
        if each.is_newer_than(files):
            say(f"{module.newer_one(each)} It has been left as it is. Use the newer Voidhelm.", "yellow")
    again = "start Voidhelm again"
    if offer.file.exists():
        again = f"to be asked again, delete {offer.file} and {again}"
    if outdated := offer.outdated():
        if launched:
            return [f"Update the module in {each.user_data}: {again}." for each in outdated]
        return ["Update the module: voidhelm module install"]
    # Whoever has paired has the module already, in a Foundry that is somewhere else.
    if offer.holders() or paired:
        return []
    if offer.answers.zipped:
        return ["Upload the module’s zip to your Foundry, and restart that."]
    if launched:
        return [f"Install the module, if your Foundry lacks it: {again}."]
    return ["Install the module: voidhelm module install (or, for a host: voidhelm module zip voidhelm.zip)"]


class Offer:
    """Each question is asked once. A no holds until the next version, unless another folder was preferred."""

    def __init__(self, files: Files, file: Path) -> None:
        self.files, self.file, self.version = files, file, version("voidhelm")
        self.answers = Answers()
        with suppress(OSError, ValueError):
            self.answers = Answers.model_validate_json(file.read_bytes())
        if someone_is_there():
            self.found = Installation.every(sorted(self.answers.chosen))
        else:
            self.found = [usual] if (usual := Installation.find()) else []

    def holders(self) -> list[Installation]:
        return [each for each in self.found if each.version()]

    def outdated(self) -> list[Installation]:
        files = self.files
        return [each for each in self.holders() if not (each.matches(files) or each.is_newer_than(files))]

    def make(self, launched: bool) -> None:
        self._offer_updates()
        all_went_well = self._offer_installs()
        if not launched:
            return
        if self.answers.zipped:
            self._offer_a_new_zip()
        elif not self.holders() and self.answers.asked_where != self.version:
            self._ask_where(remembering=all_went_well)

    def _offer_updates(self) -> None:
        for each in self.outdated():
            if self.answers.declined.get(each.user_data) != self.version:
                change = f"from {each.version()} to {self.version}"
                if each.version() == self.version:
                    change = "since its files are not this Voidhelm’s"
                self._act(each, agrees(f"Update the Foundry module in {each.folder}, {change}?"))

    def _offer_installs(self) -> bool:
        declined, holders = self.answers.declined, self.holders()
        lacking = [each for each in self.found if not each.version()]
        if holders or self.answers.zipped:
            lacking = [each for each in lacking if each.user_data not in declined]
        if all(declined.get(each.user_data) == self.version for each in lacking):
            return True
        if len(lacking) > 1:
            wanted = module.choose_among(lacking)
        else:
            too = " too" if holders else ""
            wanted = lacking if agrees(f"Install the Foundry module in {lacking[0].folder}{too}?") else []
        outcomes = [self._act(each, each in wanted) for each in lacking]
        return all(outcomes)

    def _ask_where(self, remembering: bool) -> None:
        say("Where should the module go?" if self.found else "Voidhelm has not found Foundry’s data folder.")
        say("\n".join(ELSEWHERE))
        while answer := ask("A folder, ZIP, or just Enter to go on without:"):
            if self._write_zip() if answer.lower() in ("z", "zip") else self._install_near(answer):
                return
        if remembering:
            self.answers.asked_where = self.version
            self._remember()

    def _install_near(self, typed: str) -> bool:
        try:
            installation = Installation.near(dropped_path(typed))
        except CannotInstall as error:
            say(error, "red")
            return False
        others = [each for each in self.found if each.user_data != installation.user_data]
        self.found = [*others, installation]
        return self._act(installation, wanted=True)

    def _offer_a_new_zip(self) -> None:
        if self.version in (self.answers.zipped, self.answers.asked_where):
            return
        question = f"You last took the module {self.answers.zipped} as a zip. Write {self.version} to upload?"
        if agrees(question):
            self._write_zip()
        else:
            self.answers.asked_where = self.version
            self._remember()

    def _write_zip(self) -> bool:
        folder = downloads if (downloads := user_downloads_path()).is_dir() else Path.home()
        names = (f"voidhelm-{self.version}-module{f'-{copy}' if copy > 1 else ''}.zip" for copy in count(1))
        try:
            module.zip_(next(folder / name for name in names if not (folder / name).exists()))
        except BadUsage as error:
            say(error, "red")
            return False
        self.answers.zipped = self.version
        self._remember()
        return True

    def _act(self, installation: Installation, wanted: bool) -> bool:
        """False if it failed. That is not remembered, so the next start asks again."""
        if not wanted:
            self.answers.declined[installation.user_data] = self.version
        else:
            try:
                if not installation.is_newer_than(self.files):
                    module.put_in(installation, self.files)
            except CannotInstall as error:
                say(error, "red")
                return False
            self.answers.chosen.add(installation.user_data)
            self.answers.declined.pop(installation.user_data, None)
        self._remember()
        return True

    def _remember(self) -> None:
        with suppress(OSError, ValueError):
            self.file.write_text(self.answers.model_dump_json(indent=2), encoding="utf-8")
