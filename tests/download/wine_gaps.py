"""A pytest plug-in for the run under Wine 8. It supplies two things that tests set their scenes with."""

import _winapi
import ctypes
import os
import subprocess
import time
from pathlib import Path

_unix_name = ctypes.cdll.kernel32.wine_get_unix_file_name
_unix_name.restype = ctypes.c_char_p


def _symlink(target, link, target_is_directory=False):
    """Wine follows the links that Linux makes, but only pretends to make its own."""
    paths = (_unix_name(str(Path(path).absolute())).decode() for path in (target, link))
    subprocess.run(["start.exe", "/unix", "/bin/ln", "-s", *paths], check=False)
    # Wine cannot wait for a Linux program.
    deadline = time.monotonic() + 30
    while not Path(link).exists():
        assert time.monotonic() < deadline, f"{link} was not made"
        time.sleep(0.05)


def pytest_configure():
    os.symlink = _symlink
    # Calling this ends the process. Without it, shutil copies a file by reading and writing.
    del _winapi.CopyFile2
