"""The Navigate dialog's "Sail in secret"."""

from voidhelm_rules.form import Form, Section

from ..config.phrases import SAY
from ..play.rights import may_see_secrets, require_paired_gm
from ..protocol.inbound import FillForm, Request
from ..state.ships import Ship
from ..state.transaction import WorldTransaction

PATH = "secret"


def is_wanted(request: Request, order: FillForm, ship: Ship) -> bool:
    """A ship goes on as it last sailed. Raises `Refusal` where the secret could not be kept."""
    wanted = order.edits.get(PATH, ship.secret) not in (False, "")
    if wanted:
        require_paired_gm(request)
    return wanted


def section(world: WorldTransaction, request: Request, ship: Ship, wanted: bool) -> list[Section]:
    """Empty for anyone who could not keep the secret."""
    if not (may_see_secrets(request) and "secrets" in world.features):
        return []
    form = Form(SAY, {PATH: wanted})
    form.section("secret")
    note = SAY("secret.on_a_sheet" if ship.has_actor else "secret.kept") if wanted else None
    form.field(PATH, "toggle", note=note, wide=True)
    return form.sections
