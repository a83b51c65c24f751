"""The state of a voidship's port call between beats."""

from dataclasses import dataclass, field

from ...officers import testing
from ...ruleset import Unsaved
from .plan import VoidshipPortPlan

__all__ = ["Call"]


@dataclass(slots=True)
class Call(testing.Voyage):
    """The first of `to_do` is in hand. `spent` has the days of each, and `met` the needs that are seen to.

    The crew's own repairs have had `weeks` of work, whose degrees add up to `progress`.
    """

    plan: Unsaved[VoidshipPortPlan]
    to_do: list[str] = field(default_factory=list)
    spent: dict[str, int] = field(default_factory=dict)
    met: list[str] = field(default_factory=list)
    parts_mended: bool = False
    weeks: int = 0
    progress: int = 0
    agreed_days: int | None = None

    @property
    def days(self) -> int:
        """Services go on side by side, so the call lasts as long as the longest."""
        return max(self.spent.values(), default=0) if self.agreed_days is None else self.agreed_days

    @property
    def round(self) -> str:
        return str(self.weeks)

    def spend(self, service: str, days: int) -> None:
        self.spent[service] = self.spent.get(service, 0) + days
