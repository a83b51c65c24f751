"""The offer to move the world's clock by the time that a voyage took."""

from voidhelm_rules.errors import Refusal

from ..protocol.outbound import AdvanceClock
from ..state.chores import Chores, document_id
from ..state.voyage import StoredVoyage


def answer_offer(voyage: StoredVoyage, chores: Chores, now: float | None) -> None:
    """Move the clock from `now`, or with `None` leave it."""
    state = voyage.state
    if state.clock != "offered":
        raise Refusal("nothing_to_settle")
    state.clock = "declined" if now is None else "moved"
    if now is not None:
        task = AdvanceClock(start=now, seconds=state.seconds)
        chores.post(document_id(voyage.id, "clock"), state.revision, voyage.id, task)


def offer_again(voyage: StoredVoyage) -> None:
    """The clock did not move, because someone else had moved it first."""
    voyage.state.clock = "offered" if voyage.save.ending else "waiting"
