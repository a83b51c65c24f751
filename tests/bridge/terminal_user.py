"""Runs the `voidhelm` command inside the test's own process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from voidhelm_bridge import cli

EXAMPLES = Path(str(files("voidhelm_bridge"))) / "examples"


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """Standard output with no frames or line breaks, which depend on the terminal's width."""
        return " ".join(self.out.replace("│", " ").split())


def voidhelm(*arguments, typed=""):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with (
        patch.multiple(sys, argv=["voidhelm", *map(str, arguments)], stdin=io.StringIO(typed)),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            cli.main()
        except SystemExit as stop:
            status = stop.code or 0
    return Ran(status, out.getvalue(), err.getvalue())


def edited(folder, example, *changes):
    """A copy of an example in `folder`, with each pair of old and new text swapped."""
    text = (EXAMPLES / f"{example}.toml").read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path = folder / f"{example}.toml"
    path.write_bytes(text.encode())
    return path
