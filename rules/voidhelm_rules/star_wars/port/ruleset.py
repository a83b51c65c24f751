"""The ruleset of a Star Wars port call."""

from collections.abc import Mapping

from ...events import Fact
from ...form import Form
from ...ports.ruleset import PortRuleset
from ...ruleset import Outlook, Reckoning, Status
from ...text import Phrasebook
from ..clock import spoken
from ..damage import SPACEWORTHY
from .plan import COUNTED_SYSTEMS, SERVICES, Plan
from .services import Call, berth, casting_off, repair
from .words import PHRASES

DETAILS = {
    "repairs": ("port.price", *(f"port.{system}" for system in COUNTED_SYSTEMS)),
    "restock": ("port.berths", "port.days"),
}
"""Fields that show once their service is ticked."""


class PortCall(PortRuleset[Plan, Call]):
    phrasebook = PHRASES
    outlook = Outlook("hours", ("credits",))
    plan_type = Plan
    voyage_type = Call
    services = SERVICES
    beats = {"berth": berth, "repair": repair, "cast_off": casting_off}

    def place_fields(self, form: Form, plan: Plan | None) -> None:
        if plan and plan.is_here("docking"):
            form.toggles("port.imperial")

    def service_field(self, form: Form, plan: Plan | None, service: str) -> None:
        super().service_field(form, plan, service)
        if form.value(f"port.{service}"):
            form.numbers(*DETAILS.get(service, ()))

    def ship_fields(self, form: Form) -> None:
        form.section("ship", folded=True)
        form.field("ship.name", "text", wide=True)
        form.choice("ship.damage", "damage", SPACEWORTHY)
        form.damaged_parts()
        form.officers(("repair",), "text")

    def figures(self, voyage: Call, tracks: Mapping[str, int]) -> dict[str, int | float]:
        return {"hours": round(voyage.hours, 3), "credits": voyage.credits}

    def seconds(self, voyage: Call) -> int:
        return 60 * voyage.minutes

    def status(self, voyage: Call, say: Phrasebook) -> Status:
        facts = [
            Fact(label=say("status.elapsed"), value=say.name("hours", spoken(voyage.hours))),
            Fact(label=say("figure.credits"), value=say("cost.credits", n=f"{voyage.credits:,}")),
        ]
        plan = voyage.plan
        return Status(
            done=voyage.job,
            needed=len(plan.jobs) * ("repairs" in plan.wanted()),
            facts=facts,
            reckoning=Reckoning(seconds=self.seconds(voyage)),
        )
