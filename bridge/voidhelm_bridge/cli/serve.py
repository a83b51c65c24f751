"""`voidhelm serve`."""

import asyncio
import gc
import logging
import ssl
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..config.rulesets import Rulebooks, house_rules_in
from ..hub.hub import Hub
from ..install.module_files import MANIFEST
from ..play.forecasts import ForecastService
from ..server.forecast_workers import ForecastWorkers
from ..server.sockets import DEFAULT_PORT, Server
from ..state.inspection import SMALL_TABLES, damaged_rows, listed
from ..state.services import Services
from ..store import Store
from ..store.database import sole_use
from . import whereabouts
from .module_offer import module_steps
from .options import DEFAULT_DATA_DIR, BadUsage, Cert, DataDir, Host, HouseRules, Key
from .queued_output import QueuedOutput
from .terminal import say

LOOPBACK = "127.0.0.1"
FIRST_TIME = (
    "In your Foundry world, switch Voidhelm on under Manage Modules.",
    "Type the pairing code into the window that opens. A browser needs it only once.",
)
RETURNING = ("Open your world in Foundry. Only a new browser or world needs the pairing code.",)


def serve(
    host: Host = LOOPBACK,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on.")
    ] = DEFAULT_PORT,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    house_rules: HouseRules = None,
    cert: Cert = None,
    key: Key = None,
) -> None:
    """Start the server that Foundry connects to.

    At a terminal, it first offers to install the module if Foundry is on this computer.

    House rules are also read from every .toml file in the data folder's house-rules folder.
    """
    run(host, port, data_dir, house_rules or [], tls_from(cert, key), launched=False)


def run(
    host: str, port: int, data_dir: Path, house_rules: list[Path], tls: ssl.SSLContext | None, launched: bool
) -> None:
    """Serve until Ctrl+C. `launched` words it for a GM who has double-clicked the download."""
    with QueuedOutput() as output:
        logging.basicConfig(format="%(message)s")
        rulebooks = Rulebooks([*house_rules_in(data_dir / "house-rules"), *house_rules])
        with (
            sole_use(data_dir),
            Store(data_dir) as store,
            ForecastWorkers() as workers,
            suppress(KeyboardInterrupt),
        ):
            whereabouts.forget(data_dir)
            hub = Hub(
                Services(store, rulebooks),
                lambda code: output.show("code", partial(say, f"Pairing code: {code}", "bold green")),
                forecasts=ForecastService(workers.sample, workers.warm_up),
            )
            if damaged := damaged_rows(store.path, SMALL_TABLES):
                say(f"Play goes on around these damaged records:\n{listed(damaged)}", "yellow")
            paired = bool(store.tokens.every())
            steps = [*module_steps(data_dir, paired, launched), *(RETURNING if paired else FIRST_TIME)]
            facts = [f"Voyages are kept in {store.path}"]
            facts += (f"House rules: {source}" for source in rulebooks.sources.values())

            def ready(port: int) -> None:
                name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
                address = f"ws{'s' if tls else ''}://{name}:{port}"
                if launched and port != DEFAULT_PORT:
                    place = len(steps) if paired else -1
                    steps.insert(place, f"Click the Voidhelm sign, and set the server address to {address}")
                whereabouts.note(data_dir, address)
                output.show("greeting", partial(_greet, address, facts, steps, launched))
                hub.code.offer()

            # A full garbage collection walks every open voyage, and holds up every table while it does.
            gc.freeze()
            gc.set_threshold(2000, 10, 1000)
            output.start()
            # Windows' usual event loop stops listening for good when one caller hangs up too early.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(Server(hub).run(host, port, tls, ready))


def _greet(address: str, facts: list[str], steps: list[str], launched: bool) -> None:
    say(f"Voidhelm is running at {address}", "bold")
    say("\n".join(facts))
    say(f"The module’s manifest URL is http{address.removeprefix('ws')}/{MANIFEST}")
    say("\nNext, as the GM:")
    for number, step in enumerate(steps, 1):
        say(f"  {number}. {step}")
    stopping = "Closing it stops Voidhelm" if launched else "Ctrl+C stops the server"
    say(f"Leave this window open while you play. {stopping}, and no voyage is lost.\n")


def tls_from(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            raise BadUsage("--key needs --cert.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        cause = (
            "it is not a PEM certificate with its matching key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise BadUsage(f"{cert}{f' with {key}' if key else ''} cannot be used: {cause}") from None
    return context
