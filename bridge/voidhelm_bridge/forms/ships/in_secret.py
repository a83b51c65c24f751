"""The box that keeps a ship from the players, in Navigate and on a kept ship's sheet."""

from voidhelm_rules.errors import Refusal
from voidhelm_rules.form import Form, Section

from ...config.phrases import SAY
from ...play.rights import may_see_secrets, require_paired_gm
from ...protocol.inbound import FillForm, Request
from ...state.ships import Ship
from ...state.transaction import WorldTransaction

PATH = "secret"


def is_wanted(request: Request, order: FillForm, ship: Ship) -> bool:
    """A ship goes on as it last sailed. Raises `Refusal` where the secret could not be kept."""
    wanted = order.edits.get(PATH, ship.secret) not in (False, "")
    if wanted:
        require_paired_gm(request)
    return wanted


def section(world: WorldTransaction, request: Request, ship: Ship, wanted: bool, label: str) -> list[Section]:
    """Empty for anyone who could not keep the secret."""
    if not (may_see_secrets(request) and "secrets" in world.features):
        return []
    form = Form(SAY, {PATH: wanted})
    form.section("secret")
    note = SAY("secret.on_a_sheet" if ship.has_actor else "secret.kept") if wanted else None
    form.field(PATH, "toggle", SAY(label), note=note, wide=True)
    return form.sections


def mark(world: WorldTransaction, ship: Ship, wanted: bool) -> None:
    """Hide or show a ship that is at rest. The caller stores it. Raises `Refusal`."""
    if ship.secret == wanted:
        return
    last = world.voyages.last_of(ship.id)
    if (last and (last.is_halted or not last.save.ending)) or world.voyages.escorted_by(ship):
        raise Refusal("secret_at_sea")
    ship.secret = wanted
