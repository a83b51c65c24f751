"""The ships that sail with the lead ship: who may, what their sheets say, and their part of Navigate."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, get_args

from voidhelm_rules.dotted import look_up
from voidhelm_rules.errors import BadInput, Problem, Refusal
from voidhelm_rules.escorts import MOST_ESCORTS, Escort, EscortedPlan
from voidhelm_rules.form import Choice, Form, Section
from voidhelm_rules.inputs import Raw, validate
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Text, as_text, because

from ..config.phrases import SAY
from ..play.attachments import Lacking, attached
from ..play.rights import is_among, may_see_secrets
from ..protocol.inbound import FillForm, Request
from ..state.ships import Ship
from ..state.transaction import WorldTransaction
from .actor_lists import LONGEST_LIST
from .ships import in_secret
from .ships.ship_draft import ShipDraft


class Sailing(NamedTuple):
    """An escort that has been read. `pilot` is what somebody typed for its helm, if anything."""

    ship: ShipDraft
    pilot: str

    def entry(self, model: type[Escort]) -> Raw:
        """Its `[[escorts]]` entry in a voyage file."""
        fields: Raw = self.ship.start.tidied().fields["ship"]
        pilot = self.pilot or self.best_pilot(model)
        return fields | ({"pilot": pilot} if pilot else {})

    def best_pilot(self, model: type[Escort]) -> str:
        """The best skill among its own officers."""
        skills = [each.skills.get(model.pilot_skill) for each in self.ship.start.officers]
        return str(max(filter(None, skills), key=model.rank, default=""))


def escort_model(ruleset: AnyRuleset) -> type[Escort] | None:
    if not issubclass(ruleset.plan_type, EscortedPlan):
        return None
    model: type[Escort] = get_args(ruleset.plan_type.model_fields["escorts"].annotation)[0]
    return model


class Company:
    """`rows` are the ids that the dialog's rows hold, and `sailing` those that have been read, by row.

    A ship that came in with the lead stays in its company, even for a sender who could not have picked it.
    """

    def __init__(self, world: WorldTransaction, request: Request, order: FillForm) -> None:
        self._world, self._request, self._order = world, request, order
        self._lead = world.ships[order.subject]
        self._model = escort_model(world.rules.in_force().ruleset)
        ships = {ship.id: ship for ship in world.ships.every()} if self._model else {}
        self._ships = {key: ship for key, ship in ships.items() if key != order.subject}
        self._following = [
            key
            for key, ship in self._ships.items()
            if ship.follows == order.subject and self._is_here(key) and self._may_know_of(key)
        ]
        self._offered = self._may_be_picked() if self._model else {}
        self.rows = dict(enumerate(self._following))
        for row in range(MOST_ESCORTS):
            if (picked := order.edits.get(f"escorts.{row}.ship")) is not None:
                self.rows[row] = str(picked or "")
        self.rows = {row: key for row, key in sorted(self.rows.items()) if key}
        self.sailing: dict[int, Sailing] = {}

    def _may_be_picked(self) -> dict[str, str]:
        """Their names, by id."""
        sender, types = self._request.sender, self._world.rules.ship_types()
        listed = self._request.surroundings.directory
        names = {key: self._ships[key].name for key in self._following}
        names |= {each.uuid: each.name for each in listed if each.ship and each.type in types}
        for key, ship in self._ships.items():
            if not ship.has_actor and is_among(sender, ship.owners):
                names[key] = ship.name
        names.pop(self._lead.id, None)
        return {key: name for key, name in names.items() if self._may_know_of(key)}

    def _may_know_of(self, key: str) -> bool:
        return may_see_secrets(self._request) or not (key in self._ships and self._ships[key].secret)

    def _is_here(self, key: str) -> bool:
        here, there = self._lead.position, self._ships.get(key, Ship(id=key)).position
        return not (here and there) or here == there

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Read the lead ship within this, and the escorts are read after it.

        A tab attaches only the actors last asked for, and is asked only a few times. So every ship is
        asked for at once, and each later request repeats what is attached already.
        """
        wanted = {row: key for row, key in self.rows.items() if key in self._offered}
        try:
            if wanted:
                records = map(self._world.ships.__getitem__, (self._lead.id, *wanted.values()))
                attached(self._request, (ship.id for ship in records if ship.has_actor))
            yield
            self._read(wanted)
        except Lacking as lacking:
            if wanted:
                actors = (*lacking.need.actors, *self._request.surroundings.actors)
                lacking.need.actors = list(dict.fromkeys(actors))
            raise

    def _read(self, wanted: dict[int, str]) -> None:
        """The party sails in the lead ship. The right to each escort was settled when it was offered."""
        request = self._request.model_copy(
            update={
                "sender": self._request.sender.model_copy(update={"gm": True}),
                "surroundings": self._request.surroundings.model_copy(update={"party": []}),
            }
        )
        needs: list[Lacking] = []
        secret = in_secret.is_wanted(self._request, self._order, self._lead)
        order = FillForm(do="form", form="voyage", edits={in_secret.PATH: secret})
        for row, key in wanted.items():
            try:
                ship = ShipDraft(self._world, request, order.model_copy(update={"subject": key}))
            except Lacking as lacking:
                needs.append(lacking)
            except Refusal:
                # Its actor has been deleted.
                del self.rows[row]
            else:
                typed = self._order.edits.get(f"escorts.{row}.pilot", ship.record.pilot)
                self.sailing[row] = Sailing(ship, str(typed or "").strip())
        if needs:
            needs[0].need.actors = [uuid for each in needs for uuid in each.need.actors]
            raise needs[0]

    def entries(self, lead: ShipDraft) -> Raw:
        """What the escorts add to a voyage file. Raises `BadInput` if any of them cannot sail."""
        if not self._model:
            return {}
        lead.basis.rests_on("company", self._following)
        for each in self.sailing.values():
            lead.basis.rests_on(f"escort {each.ship.record.id}", each.ship.start.whole())
        if problems := [problem for row in self.rows for problem in self._problems(row, self._model)]:
            raise BadInput(problems)
        entries = [each.entry(self._model) for each in self.sailing.values()]
        return {"escorts": entries} if entries else {}

    def _problems(self, row: int, model: type[Escort]) -> list[Problem]:
        key, path = self.rows[row], f"escorts.{row}.ship"
        if why := self._objection(row, key):
            return [Problem(path, because(SAY(f"escort.{why}", name=self._offered.get(key, ""))))]
        try:
            validate(model, self.sailing[row].entry(model))
        except BadInput as bad:
            name = self._offered[key]
            return [
                Problem(f"escorts.{row}.pilot", cause)
                if field == "pilot"
                else Problem(path, because(SAY("escort.unfit", name=name, key=field, cause=as_text(cause))))
                for field, cause in bad.problems
            ]
        return []

    def _objection(self, row: int, key: str) -> str | None:
        if key not in self._offered:
            return "not_yours"
        if any(other == key for earlier, other in self.rows.items() if earlier < row):
            return "twice"
        voyages = self._world.voyages
        if voyages.under_way(key) or voyages.escorted_by(self._world.ships[key]):
            return "busy"
        return None if self._is_here(key) else "elsewhere"

    def section(self) -> list[Section]:
        """Nothing, while there is no other ship to pick."""
        if not (self._model and (self._offered or self.rows)):
            return []
        listed = sorted(self._offered.items(), key=lambda item: item[1].casefold())[:LONGEST_LIST]
        choices = [Choice(key="", label=SAY("escort.none"))]
        choices += [Choice(key=key, label=Text(en=name)) for key, name in listed]
        free = [row for row in range(MOST_ESCORTS) if row not in self.rows]
        spare = [row for row in free if row > max(self.rows, default=-1)] or free
        typed = {row: {"ship": key} for row, key in self.rows.items()}
        for row, each in self.sailing.items():
            typed[row]["pilot"] = each.pilot
        form = Form(SAY, {"escorts": [typed.get(row, {}) for row in range(MOST_ESCORTS)]})
        names = [Text(en=str(look_up(each.ship.start.fields, "ship.name"))) for each in self.sailing.values()]
        form.section("escorts", summary=names, folded=True)
        for row in sorted((*self.rows, *spare[:1])):
            form.field(f"escorts.{row}.ship", "choice", choices=choices, wide=row not in self.sailing)
            if row in self.sailing:
                best = self.sailing[row].best_pilot(self._model)
                note = SAY("escort.own_pilot", skill=best) if best else SAY("escort.no_pilot")
                form.field(f"escorts.{row}.pilot", "text", note=note)
        return form.sections
