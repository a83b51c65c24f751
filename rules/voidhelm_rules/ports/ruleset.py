"""The ruleset of a port call, which borrows its key, tables and tracks from that of the voyages."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NoReturn, TypeVar

from pydantic import ValidationError

from ..conditions import MOST_DAYS, SUPPLIES, Ship
from ..events import Ended, Event, Tested
from ..form import Form
from ..log_checks import wrong_figures
from ..ruleset import AnyRuleset, Ruleset, VoyageT
from ..table import Question, Table, VoyageOver
from .plan import KINDS, QUOTING, PortPlan

__all__ = ["CAST_OFF", "FULL_STORES", "PortRuleset", "agreed", "cast_off"]

CAST_OFF = "cast-off"
SHARED = (
    "key",
    "tables",
    "tracks",
    "time_unit",
    "imperial_dates",
    "assumed",
    "new_ship",
    "new_rulings",
    "ruling_conditions",
    "sheet_maps",
)
FULL_STORES = MOST_DAYS
"""Days of supplies that make good any shortage."""
LARGEST_FIGURE = 1_000_000_000

PortPlanT = TypeVar("PortPlanT", bound=PortPlan)


class PortRuleset(Ruleset[PortPlanT, VoyageT]):
    endings = (CAST_OFF, "abandoned")
    # The GM's decks and queued events are for voyages, so they are tied to no beat of a call.
    interludes = {"": ()}

    def __init__(self, at_sea: AnyRuleset) -> None:
        self.at_sea = at_sea
        vars(self).update({name: getattr(at_sea, name) for name in SHARED})

    @abstractmethod
    def place_fields(self, form: Form, plan: PortPlanT | None) -> None:
        """Add the fields that the quotes depend on. There is no `plan` while the draft has a fault."""

    @abstractmethod
    def ship_fields(self, form: Form) -> None:
        """Add the sections for the ship and its officers."""

    def service_field(self, form: Form, plan: PortPlanT | None, service: str) -> None:
        note = plan.quote(service, form.say).text(form.say) if plan else None
        form.field(f"port.{service}", "toggle", form.say.name("service", service), note=note, wide=True)

    def form(self, form: Form, tables: Any) -> None:
        plan = self._quotable(form, tables)
        form.section("port")
        form.texts("port.name")
        form.choice("port.kind", "place_kind", KINDS)
        self.place_fields(form, plan)
        offered = plan.offered() if plan else [key for key in self.services if form.value(f"port.{key}")]
        why_none = form.say("form.nothing_offered" if plan else "form.unquoted")
        form.section("services", summary=[] if offered else [why_none])
        for service in offered:
            self.service_field(form, plan, service)
        self.ship_fields(form)

    @property
    @abstractmethod
    def services(self) -> tuple[str, ...]: ...

    def _quotable(self, form: Form, tables: Any) -> PortPlanT | None:
        draft = {key: form.draft[key] for key in ("ship", "officers", "port", "rulings") if key in form.draft}
        with suppress(ValidationError):
            return self.plan_type.model_validate(
                draft | {"ruleset": self.key, "tables": tables}, context=QUOTING
            )
        return None

    def check_test(self, test: Tested, earlier: Tested | None) -> str | None:
        return self.at_sea.check_test(test, earlier)

    def check_ending(self, ending: Ended, log: Sequence[Event], moved: Any) -> Iterator[str]:
        summed = [event.text.values for event in log if event.text.key.endswith(".call.summed_up")]
        if ending.ending == CAST_OFF and not summed:
            yield "is a casting off, and the call was never summed up"
        for values in summed[-1:]:
            # A figure is told as "4,800", or with its unit, as "11 days".
            told = {name: str(values[name]) for name in ending.figures if name in values}
            stated = {name: words.replace(",", "").partition(" ")[0] for name, words in told.items()}
            yield from wrong_figures(ending, {name: int(n) for name, n in stated.items() if n.isdecimal()})

    def talent(self, skills: Any) -> int:
        return self.at_sea.talent(skills)

    def tidy_ship(self, ship: Any, tables: Any) -> Any:
        return self.at_sea.tidy_ship(ship, tables)


def agreed(table: Table, figure: str, proposed: int, most: int = LARGEST_FIGURE) -> int:
    """Put one of the call's figures to the GM, who may type another."""
    question = Question(f"port_{figure}", ("agree",), gm=True, number=(0, max(most, proposed)))
    answer = table.ask(question, proposed, n=proposed, shown=f"{proposed:,}").number
    if answer is None or answer == proposed:
        return proposed
    table.overrule(f"override.port_{figure}", before=f"{proposed:,}", after=f"{answer:,}")
    return answer


def cast_off(table: Table, ship: Ship, days: int, supplies: int) -> NoReturn:
    """A ship that counts its supplies eats them for the `days` of the call, and then takes on more."""
    if was := ship.conditions.days_since_supplies:
        table.set_condition(SUPPLIES, was, max(0, min(was + days, MOST_DAYS) - supplies))
    raise VoyageOver(CAST_OFF)
