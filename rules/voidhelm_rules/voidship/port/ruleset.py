"""The port call that the Warhammer rulesets share."""

from collections.abc import Callable, Mapping
from functools import partial

from ...events import Fact
from ...form import Choice, Form
from ...officers.testing import helped_test
from ...ports import plan as ports
from ...ports.ruleset import PortRuleset
from ...ruleset import AnyRuleset, Outlook, Reckoning, Status
from ...table import Table
from ...text import Phrasebook, Text, packaged
from ..percentile import PercentileTest
from ..plan import ship_section
from . import services
from .call import Call
from .plan import VoidshipPortPlan
from .tables import SERVICES

__all__ = ["VoidshipPort", "with_port_phrases"]

PHRASES = packaged(__package__, "phrases.toml")
DETAILS = {"own_repairs": ("port.weeks",), "press_gang": ("port.underworld", "port.barter")}
"""Fields that show once their service is ticked."""


def with_port_phrases(phrasebook: Phrasebook) -> Phrasebook:
    chapters = {"chapter": {f"port_{key}": name for key, name in PHRASES["service"].items()}}
    return phrasebook.extended("port", ports.PHRASES).extended("voidship-port", PHRASES | chapters)


class VoidshipPort(PortRuleset[VoidshipPortPlan, Call]):
    outlook = Outlook("days")
    voyage_type = Call
    services = SERVICES

    def __init__(self, at_sea: AnyRuleset) -> None:
        super().__init__(at_sea)
        self.beats: Mapping[str, Callable[[Call, Table], str]] = {
            "berth": services.berth,
            "service": partial(services.service, take_test=self.take_test),
            "cast_off": services.casting_off,
        }

    def take_test(self, call: Call, table: Table, test: PercentileTest) -> PercentileTest:
        return helped_test(call, table, test)

    def place_fields(self, form: Form, plan: VoidshipPortPlan | None) -> None:
        offered = plan.offered() if plan else SERVICES
        if not plan or any(map(plan.is_bought, offered)):
            form.numbers("port.profit_factor")
        if plan and "hire" in offered:
            form.choice("port.population", "population", plan.tables.populations)

    def service_field(self, form: Form, plan: VoidshipPortPlan | None, service: str) -> None:
        if service != "charts":
            super().service_field(form, plan, service)
        elif plan:
            say = form.say
            choices = [Choice(key="", label=say("form.no_charts"))]
            for key, lane in plan.lanes_for_sale.items():
                label = say("form.lane", lane=Text(en=lane.name), quality=plan.better_charts(lane) or "")
                choices.append(Choice(key=key, label=label))
            note = plan.quote(service, say).text(say)
            form.field("port.charts", "choice", say("service.charts"), choices=choices, note=note, wide=True)
        if form.value(f"port.{service}"):
            form.numbers(*DETAILS.get(service, ()))

    def ship_fields(self, form: Form) -> None:
        ship_section(form)
        form.officers(("tech_use",))

    def figures(self, voyage: Call, tracks: Mapping[str, int]) -> dict[str, int | float]:
        return {"days": voyage.days}

    def seconds(self, voyage: Call) -> int:
        return voyage.days * 86_400

    def status(self, voyage: Call, say: Phrasebook) -> Status:
        needed = len(voyage.plan.wanted())
        started = voyage.to_do or voyage.spent or voyage.agreed_days is not None
        return Status(
            done=needed - len(voyage.to_do) if started else 0,
            needed=needed,
            facts=[Fact(label=say("figure.days"), value=say.name("days", voyage.days))],
            reckoning=Reckoning(seconds=self.seconds(voyage)),
        )
