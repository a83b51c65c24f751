"""`voidhelm serve`."""

import asyncio
import gc
import logging
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ..config.rulesets import Rulebooks, house_rules_in
from ..hub.hub import Hub
from ..install.installation import Installation
from ..install.module_files import MANIFEST, NotBuilt, shipped
from ..play.forecasts import ForecastService
from ..server.forecast_workers import ForecastWorkers
from ..server.sockets import DEFAULT_PORT, Server
from ..state.inspection import SMALL_TABLES, damaged_rows, listed
from ..state.services import Services
from ..store import Store
from ..store.database import sole_use
from . import module
from .options import DEFAULT_DATA_DIR, BadUsage, DataDir, HouseRules
from .terminal import out, styled

LOOPBACK = "127.0.0.1"
FIRST_TIME = (
    "In your Foundry world, switch Voidhelm on under Manage Modules.",
    "Type the pairing code into the window that opens. A browser needs it only once.",
)
RETURNING = ("Open your world in Foundry. Only a new browser or world needs the pairing code.",)


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. The default is this computer only.")
    ] = LOOPBACK,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on.")
    ] = DEFAULT_PORT,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    house_rules: HouseRules = None,
    cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A PEM certificate chain, for wss://.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its private key, if in another file.")
    ] = None,
) -> None:
    """Start the server that Foundry connects to.

    At a terminal, it first offers to install the module if Foundry is on this computer.

    House rules are also read from every .toml file in the data folder's house-rules folder.
    """
    logging.basicConfig(format="%(message)s")
    tls = _tls(cert, key)
    rulebooks = Rulebooks([*house_rules_in(data_dir / "house-rules"), *(house_rules or ())])
    with (
        sole_use(data_dir),
        Store(data_dir) as store,
        ForecastWorkers() as workers,
        suppress(KeyboardInterrupt),
    ):
        hub = Hub(
            Services(store, rulebooks),
            lambda code: _say(f"Pairing code: {code}", "bold green"),
            forecasts=ForecastService(workers.sample, workers.warm_up),
        )
        if damaged := damaged_rows(store.path, SMALL_TABLES):
            _say(f"Play goes on around these damaged records:\n{listed(damaged)}", "yellow")
        paired = bool(store.tokens.every())
        steps = [*_module_steps(data_dir, paired), *(RETURNING if paired else FIRST_TIME)]

        def ready(port: int) -> None:
            name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
            rest = f"{'s' if tls else ''}://{name}:{port}"
            _say(f"Voidhelm is running at ws{rest}", "bold")
            _say(f"Voyages are kept in {store.path}")
            for source in rulebooks.sources.values():
                _say(f"House rules: {source}")
            _say(f"The module’s manifest URL is http{rest}/{MANIFEST}")
            _say("\nNext, as the GM:")
            for number, step in enumerate(steps, 1):
                _say(f"  {number}. {step}")
            _say("Leave this window open while you play. Ctrl+C stops the server, and no voyage is lost.\n")
            hub.code.offer()

        # A full garbage collection walks every open voyage, and holds up every table while it does.
        gc.freeze()
        gc.set_threshold(2000, 10, 1000)
        # Windows' usual event loop stops listening for good when one caller hangs up too early.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(Server(hub).run(host, port, tls, ready))


def _module_steps(data_dir: Path, paired: bool) -> list[str]:
    """Offer to install the module if Foundry is on this computer, and say what that leaves to do."""
    try:
        files = shipped()
    except NotBuilt as error:
        return [str(error)]
    installation = Installation.find()
    if installation and not installation.matches(files):
        module.offer(installation, files, data_dir)
    if installation and installation.version():
        return [] if installation.matches(files) else ["Update the module: voidhelm module install"]
    # Whoever has paired has the module already, in a Foundry that is somewhere else.
    if paired:
        return []
    return ["Install the module: voidhelm module install (or, for a host: voidhelm module zip voidhelm.zip)"]


def _say(words: str, style: str = "") -> None:
    out.print(styled(words, style), soft_wrap=True)


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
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
