"""`voidhelm launch`: the server, in a window that a double-click opened and that closes when it ends."""

from contextlib import suppress
from functools import wraps
from typing import Any

import typer

from voidhelm_rules.errors import VoidhelmError

from .serve import serve
from .terminal import err, tame


@wraps(serve, assigned=("__annotations__",))
def launch(**options: Any) -> None:
    """Start the server as the download does. If it cannot start, it says why and waits for Enter."""
    try:
        serve(**options)
    except VoidhelmError as error:
        err.print(tame(error), style="red")
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window. ")
        raise typer.Exit(1) from None
