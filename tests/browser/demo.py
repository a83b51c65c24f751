"""Runs the stand-in and a throw-away Voidhelm server side by side, for `scripts/demo`."""

import argparse
import signal
import socket
import tempfile
import time
import webbrowser
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from tests.browser.koronus import THREE_LEGS_AWAY, moor_at_port_wander
from tests.browser.standin.server import StandIn
from tests.browser.standin.worlds import sample_world
from tests.server_process import ServerProcess
from voidhelm_bridge.server.sockets import DEFAULT_PORT

WELCOME = """\
This is a stand-in for Foundry, with the real Voidhelm module and server. Nothing here is kept.

  GM:      {gm}
  Player:  {player}

1. In the GM's tab, type the pairing code below. The server address is {address}
2. In the player's tab, open Actors, then the Patient Ledger, and click Navigate.
3. {trip}
   The GM's tab approves each encounter.

Ctrl+C stops the demo.
"""
JOURNEY = f"""\
The ship is at Port Wander. Click {THREE_LEGS_AWAY} on the map, choose the safest way, and click Depart.
   Watch it with Star chart, on the last card, and click Sail on at each place."""
VOYAGE = "Choose the Cauldron with poor charts for an eventful trip."


def usual_port_if_free():
    with socket.socket() as probe, suppress(OSError):
        probe.bind(("127.0.0.1", DEFAULT_PORT))
        return DEFAULT_PORT
    return 0


def main():
    parser = argparse.ArgumentParser(prog="scripts/demo", description="Try Voidhelm without Foundry.")
    parser.add_argument("--foundry", type=int, choices=(13, 14), default=13, help="which version to imitate")
    parser.add_argument("--no-browser", action="store_true", help="only print the addresses")
    parser.add_argument("--no-chart", action="store_true", help="start with no star chart")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    world = sample_world()
    world.notification_seconds = 0
    module = files("voidhelm_bridge") / "built_module"
    with tempfile.TemporaryDirectory() as folder:
        server = ServerProcess(Path(folder) / "data")
        server.port = usual_port_if_free()
        if not options.no_chart:
            moor_at_port_wander(server.data_dir, world)
        with StandIn(world, module, options.foundry) as foundry, server, suppress(KeyboardInterrupt):
            gm, player = foundry.url("Gamemaster"), foundry.url("Player")
            trip = VOYAGE if options.no_chart else JOURNEY
            print(WELCOME.format(gm=gm, player=player, address=server.address, trip=trip))
            for url in () if options.no_browser else (player, gm):
                webbrowser.open_new_tab(url)
            shown = next(place for place, line in enumerate(server.output) if line.startswith("Pairing code"))
            while server.process.poll() is None:
                for line in server.output[shown:]:
                    print(line, end="", flush=True)
                    shown += 1
                time.sleep(0.2)


if __name__ == "__main__":
    main()
