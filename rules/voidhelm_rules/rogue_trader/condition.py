"""What still works aboard a ship, given the names of the parts that are out of action."""

from collections.abc import Iterable

from ..spelling import fold, words
from .tables import Component
from .voyage_file import VoyageFile

AUGUR_ARRAY = "Augur Array"
# No sheet lists these two by the state that they are in, so they are marked for repair under our names.
THRUSTERS, THRUSTERS_WRECKED = "Thrusters", "Thrusters (wrecked)"
ENGINES, ENGINES_WRECKED = "Engines", "Engines (wrecked)"
TURNING = {THRUSTERS_WRECKED: -60, THRUSTERS: -20}
SLOWNESS = {ENGINES_WRECKED: 4, ENGINES: 2}


class Condition:
    def __init__(self, plan: VoyageFile, struck: Iterable[str] = ()) -> None:
        """`struck` are the parts lost on this voyage. Those that it sailed with are in the plan."""
        ship, tables, rows = plan.ship, plan.tables, dict(plan.recognised)
        listed = ship.damaged if plan.rulings.critical_effects else ()
        out = set(map(fold, (*listed, *struck)))
        aboard = dict.fromkeys((*ship.components, *(weapon.name for weapon in ship.weapons)))
        # A name that is not spelt as on the ship's list, such as "sextant", stands for its whole row.
        spelt = set(map(fold, aboard))
        rows_out = {tables.component_named(name) for name in (*listed, *struck) if fold(name) not in spelt}
        self.out = {name for name in aboard if fold(name) in out or rows.get(name, "") in rows_out}

        working = {key for name, key in rows.items() if name not in self.out}
        self.fitted = {key: part if key in working else _broken(part) for key, part in plan.fitted.items()}
        self.weapons = {weapon.name for weapon in ship.weapons} - self.out
        shields = {name for name in aboard if "voidshield" in fold(name)}
        self.void_shields = 0 if shields and shields <= self.out else ship.void_shields

        # Every ship has an augur array, whether or not its sheet lists one.
        arrays = [name for name, key in rows.items() if key == "augur_array"]
        self.augur_array = arrays[0] if arrays else AUGUR_ARRAY
        self.blind = fold(self.augur_array) in out or self.augur_array in self.out
        self.turning = next((size for name, size in TURNING.items() if fold(name) in out), 0)
        self.slowness = next((size for name, size in SLOWNESS.items() if fold(name) in out), 1)

        self.bridge = next((name for name in aboard if "bridge" in words(name)), "Bridge")
        self.parts = [name for name in {**aboard, self.augur_array: None} if "bridge" not in words(name)]
        drives = {name for name, key in rows.items() if tables.components[key].slot == "engine"}
        self.exposed = [name for name in self.parts if name not in drives and "drive" not in words(name)]
        """What a hole, a fire or internal damage can strike: neither the bridge nor a drive."""
        helpful = [name for name, key in rows.items() if tables.components[key].has_effect]
        useful = {*helpful, *shields, *self.weapons} - self.out
        self.powered = [name for name in aboard if name in useful]
        self.missed = {*self.powered, self.augur_array, *TURNING, *SLOWNESS}
        """The parts whose loss changes a number on a voyage."""


def _broken(part: Component) -> Component:
    """It gives no bonus, and keeps its drawbacks."""
    return part.model_copy(
        update={
            "steering": min(0, part.steering),
            "locating": min(0, part.locating),
            "failure": max(0, part.failure),
            "doubles": False,
            "saves_days": None,
            "saves_weeks": None,
        }
    )
