"""The sheets that a voyage's tracks live on."""

from collections import defaultdict

from ..protocol.inbound import Scalar
from ..protocol.outbound import Watch
from ..sheets.cells import Cell
from .voyage_records import Setup


class BoundSheets:
    def __init__(self, setup: Setup) -> None:
        # An actor with no bound field is watched too, so that the tab says who owns it.
        self.watch: Watch = {uuid: [] for uuid in (*setup.owners, *setup.seats.values())}
        self._cells: dict[str, dict[str, Cell]] = defaultdict(dict)
        self._last_read: dict[str, tuple[dict[str, Scalar], dict[str, int]]] = {}
        for track, binding in setup.bindings.items():
            paths = self.watch.setdefault(binding.actor, [])
            paths += [path for path in binding.cell.paths() if path not in paths]
            self._cells[binding.actor][track] = binding.cell

    def levels(self, actor: str, values: dict[str, Scalar]) -> dict[str, int]:
        """Of each of its tracks that these values give. Most clicks bring the same ones as the last."""
        last_values, levels = self._last_read.get(actor, (None, {}))
        if values != last_values:
            read = ((track, cell.level(values)) for track, cell in self._cells[actor].items())
            levels = {track: level for track, level in read if level is not None}
            self._last_read[actor] = values, levels
        return levels
