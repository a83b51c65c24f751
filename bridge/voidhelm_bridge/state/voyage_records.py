"""What is stored of a voyage, apart from its log: what was fixed at departure, and what clicks change."""

from typing import Literal

from pydantic import Field, JsonValue

from voidhelm_rules.engine.save import SAVE_VERSION, Save
from voidhelm_rules.errors import Refusal
from voidhelm_rules.ruleset import AnyRuleset
from voidhelm_rules.text import Record, Text
from voidhelm_rules.tracks import TrackKey

from ..protocol.inbound import Now, Scalar
from ..protocol.shown import Line
from ..sheets.cells import Binding
from .epoch import Epoch
from .journeys import Charting, Choices, Journey, LegOutcome, PortCall


class Escorting(Record):
    """An escort's ship id, and the names of the actors aboard it, by UUID."""

    id: str
    crew: dict[str, str] = {}


class Setup(Record):
    """What is fixed at departure. `plan` includes the tables and rulings then in force.

    `subject` is the ship's id. `owners` are the UUIDs whose owners command it. By seat, `officers` has
    each officer's id, and `seats` the actors of players' officers. Each track is either in `bindings`,
    on a sheet, or in `kept`, in the ship's record.
    """

    version: int = SAVE_VERSION
    subject: str
    plan: dict[str, JsonValue]
    bindings: dict[TrackKey, Binding]
    owners: list[str]
    officers: dict[int, str] = {}
    seats: dict[int, str]
    kept: list[TrackKey]
    choices: Choices = Field(default_factory=Choices)
    journey: Journey | None = None
    escorts: list[Escorting] = []
    port_call: PortCall | None = None

    def played_by(self, ruleset: AnyRuleset) -> AnyRuleset:
        """A port call is stored under the key of its voyages' ruleset. Raises `Refusal`."""
        if not self.port_call:
            return ruleset
        if not ruleset.port:
            raise Refusal("no_ports")
        return ruleset.port


class Secrecy(Record):
    """Of a voyage that was sailed in secret. `today` is the world's time when it was last looked at.

    It is `kept` once the GM has heard of its end, and has chosen not to reveal it for now.
    """

    today: float
    kept: bool = False
    revealed: bool = False


class State(Record):
    """`card` is the number of the card being written, and `lines` the length of the log.

    `owners` replace the setup's once the GM has changed who may sail the ship. `seconds` is the time that
    the voyage took, and `clock_moves` how much of such time each chore has moved the world's clock by.
    `cards_owed` counts the cards, from the first, that a restored backup has left to post again.
    `journal_owed` lists the parts of the journal that have yet to be written. `as_found` has a
    track's fields as they were, wherever its level alone would not bring them back. `earlier_seconds` is the
    part of `seconds` that earlier legs took. While it is `unapproved`, the voyage waits for the GM's leave.
    It waits likewise while the GM has it `on_hold`. `chartings` has what each line of the log did to a lane.
    """

    save: Save
    began: Now | None = None
    """The world's clock at departure, if the tab said. `play/dates.py` allows for earlier legs."""
    epoch: Epoch | None = None
    """The world's, as it was then, so that a GM who skips some years does not move old voyages too."""
    revision: int = 0
    card: int = 0
    cards_posted: int = 0
    cards_owed: int = 0
    lines: int = 0
    secrets: list[Line] = []
    digest: str = ""
    """The running hash of the log, from which its fingerprint is made."""
    undigested: int = 0
    """How many of the log's last lines that has yet to take in."""
    troubled: list[str] = []
    clock: Literal["waiting", "offered", "declined", "moved"] = "waiting"
    in_journal: bool = False
    journal_owed: list[int] = []
    seconds: int = 0
    clock_moves: dict[str, int] | None = None
    clock_failure: Text | None = None
    owners: list[str] | None = None
    as_found: dict[TrackKey, list[dict[str, Scalar]]] = {}
    earlier_seconds: int = 0
    chartings: dict[int, Charting] = {}
    unapproved: bool = False
    double_booked: list[Text] = []
    """Who was already aboard another ship at departure."""
    on_hold: bool = False
    secrecy: Secrecy | None = None
    outcome: LegOutcome = Field(default_factory=LegOutcome)
