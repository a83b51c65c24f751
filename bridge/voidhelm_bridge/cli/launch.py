"""`voidhelm launch`: the server for a GM who has double-clicked the download, and types no commands."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from voidhelm_rules.errors import VoidhelmError

from ..config.files import BadFile
from ..server.sockets import PortInUse
from ..store.errors import StoreError
from . import rescue, serve, whereabouts
from .options import DEFAULT_DATA_DIR, BadUsage, Cert, DataDir, Host, HouseRules, Key
from .questions import ask, forget_earlier_keys
from .terminal import err, out, say, tame

INTERRUPTED = 130
# After any other failure, the download's own file keeps the window open.
HAS_WAITED = 10
UNEXPECTED = (
    "Voidhelm has stopped, because of something that it did not expect. Your voyages are safe.\n"
    "Start it again. If this comes back, copy all that is in this window into a bug report."
)


def launch(
    host: Host = serve.LOOPBACK,
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, metavar="N", help="The port to listen on, in place of the one last agreed to."
        ),
    ] = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    house_rules: HouseRules = None,
    cert: Cert = None,
    key: Key = None,
) -> None:
    """Start the server as the download does.

    If it cannot start, it says why, offers what cure it can, and waits for Enter.
    """
    out.set_window_title(f"Voidhelm {version('voidhelm')}")
    tls = serve.tls_from(cert, key)
    port = rescue.agreed_port(data_dir) if port is None else port
    while True:
        try:
            return serve.run(host, port, data_dir, house_rules or [], tls, launched=True)
        except PortInUse:
            port = rescue.another_port(host, port, data_dir)
        except StoreError as error:
            _see_to(error, data_dir)
        except BadFile as error:
            raise BadUsage(
                f"Voidhelm cannot start with these house rules:\n{error}\n"
                "Correct the file in a text editor such as Notepad, or move it out of its folder."
                " Then start Voidhelm again."
            ) from None


def _see_to(error: StoreError, data_dir: Path) -> None:
    """Returns only if it is worth starting again."""
    if error.cause == "in_use":
        say(whereabouts.already_running(data_dir), "bold")
        raise typer.Exit(1)
    if error.cause == "newer":
        raise VoidhelmError(
            f"Your voyages were last opened by a newer Voidhelm than this one ({version('voidhelm')}).\n"
            "They have been left as they are. Start the newer one, from the folder that it was unzipped to."
        )
    if error.cause not in rescue.DAMAGE:
        raise error
    rescue.replace_database(error.cause, data_dir)


@contextmanager
def window_kept_open() -> Iterator[None]:
    """A window that a double-click opened closes with its program, before a failure can be read."""
    try:
        yield
        return
    except SystemExit as stop:
        if stop.code in (None, 0, INTERRUPTED):
            raise
    except Exception:
        err.print(tame(traceback.format_exc()), style="dim")
        err.print(UNEXPECTED, style="red")
    with suppress(EOFError, KeyboardInterrupt):
        forget_earlier_keys()
        ask("\nPress Enter to close this window.")
    sys.exit(HAS_WAITED)
