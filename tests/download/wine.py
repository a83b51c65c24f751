"""A GM's Windows computer, as far as Wine can stand in for one."""

import os
import subprocess
from importlib.metadata import version
from zipfile import ZipFile

from scripts.release.tools import DIST

VERSION = version("voidhelm")
DOWNLOAD = DIST / f"voidhelm-{VERSION}-windows.zip"
PROGRAM = f"program-{VERSION}"
# The first name has a letter that is in the Western code page, and the second has one that is not.
USER = "Zoë Łaska"
# The Visual C++ runtime must come from the download, and the rest would open windows or add menus.
DLL_OVERRIDES = "vcruntime140,vcruntime140_1,msvcp140=n;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d"
# Rust's random numbers come from this DLL, which Windows has and Wine 8 lacks.
FORWARDER = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


class Computer:
    """A new Wine prefix in `folder`. It shares no drive, home folder or display with this computer."""

    def __init__(self, folder):
        self.folder, self.drive = folder, folder / "prefix/drive_c"
        self.home = self.drive / "users" / USER
        self.local = self.home / "AppData/Local"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": USER,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": DLL_OVERRIDES,
        }

    def __enter__(self):
        (self.folder / "prefix").mkdir()
        self._quietly("wineserver", "--persistent")
        try:
            # The first program sets the prefix up. A `wineboot` on top of that leaves its services hanging.
            self._quietly("wine", "winecfg", "-v", "win10")
            # Voidhelm searches every drive for Foundry, and must not find a real one.
            (self.folder / "prefix/dosdevices/z:").unlink()
            (self.folder / "forwarder.def").write_text(FORWARDER)
            dll = self.drive / "windows/system32/bcryptprimitives.dll"
            if not dll.exists():
                self._quietly("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", dll, "forwarder.def")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._quietly("wineserver", "--kill")

    def _quietly(self, *command):
        """With no pipes, which Wine's services would inherit and hold open."""
        nothing = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, cwd=self.folder, env=self.env, check=True, timeout=300, **nothing)

    def spelt(self, path):
        """As a Windows program sees it."""
        return f"C:/{path.relative_to(self.drive)}".replace("/", "\\")

    def unzip(self, name):
        folder = self.home / "Spiele" / name
        with ZipFile(DOWNLOAD) as archive:
            archive.extractall(folder)
        return folder

    def run(self, *command, cwd):
        """With no console. Both streams are in `stdout`."""
        return subprocess.run(
            ["wine", *command],
            cwd=cwd,
            env=self.env,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=1800,
        )
