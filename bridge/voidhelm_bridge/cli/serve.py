"""`voidhelm serve`."""

import asyncio
import logging
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ..hub import Hub
from ..library import Library
from ..server import DEFAULT_PORT, Server
from ..sitting import Harbour
from ..store import Store
from ..store.database import sole_use
from ..terminal import out, styled
from .options import DEFAULT_DATA_DIR, BadUsage, DataDir, HouseRules

LOOPBACK = "127.0.0.1"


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

    House rules are also read from every .toml file in the data folder's house-rules folder.
    """
    logging.basicConfig(format="%(message)s")
    tls = _tls(cert, key)
    library = Library([*sorted((data_dir / "house-rules").glob("*.toml")), *(house_rules or ())])
    with sole_use(data_dir), Store(data_dir) as store, suppress(KeyboardInterrupt):
        hub = Hub(Harbour(store, library), lambda code: _say(f"Pairing code: {code}", "bold green"))

        def ready(port: int) -> None:
            name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
            _say(f"Voidhelm is running at {'wss' if tls else 'ws'}://{name}:{port}", "bold")
            _say(f"Voyages are kept in {store.path}")
            for source in library.sources.values():
                _say(f"House rules: {source}")
            _say("\nNext, as the GM:")
            _say("  1. Install the module, if you have not: voidhelm module install")
            _say("  2. In Foundry, switch Voidhelm on under Manage Modules.")
            _say("  3. Type the pairing code into the window that opens. A browser needs it only once.")
            _say("Leave this window open while you play. Ctrl+C stops the server, and no voyage is lost.\n")
            hub.code.offer()

        asyncio.run(Server(hub).run(host, port, tls, ready))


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
