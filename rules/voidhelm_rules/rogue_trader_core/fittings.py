"""What the ship's working components add up to. It is worked out once, since forecasts reuse it."""

from collections.abc import Iterable

from ..inputs import choose_from
from ..spelling import fold
from ..table import Modifier
from .voyage_file import VoyageFile


class Fittings:
    def __init__(self, plan: VoyageFile, struck: Iterable[str] = ()) -> None:
        tables, rulings, damaged = plan.tables, plan.rulings, (*plan.ship.damaged, *struck)
        out = set(map(fold, damaged))
        # A second copy of a component adds nothing.
        working = {key: tables.components[key] for name, key in plan.recognised if fold(name) not in out}
        parts = working.values()
        # A spare in the same slot takes over from one that is damaged.
        failed = {tables.components[key].slot for _, key in tables.recognise(damaged)}
        failed -= {part.slot for part in parts}

        self.bonuses: dict[str, tuple[Modifier, ...]] = {}
        """By skill, or by a test's label."""
        for part in parts:
            for typed, size in part.bonuses.items():
                test = choose_from(typed, tables.kinds_of_test())
                self.bonuses[test] = (*self.bonuses.get(test, ()), (part.name, size))

        self.timed = tuple(part for part in parts if part.changes_time)
        self.engine_labours = rulings.damaged_engine_doubles and "engine" in failed
        self.field_penalty = rulings.damaged_field_penalty if "field" in failed else 0
        self.encounters = sum(part.encounters for part in parts) - self.field_penalty
        self.rolls_twice = next((part.name for part in parts if part.rolls_twice), None)
        self.days_per_roll = min(
            (part.encounter_days for part in parts if part.encounter_days),
            default=tables.encounter_rolls.days,
        )

    def bonuses_to(self, label: str, skill: str) -> tuple[Modifier, ...]:
        return self.bonuses.get(label, ()) + self.bonuses.get(skill, ())
