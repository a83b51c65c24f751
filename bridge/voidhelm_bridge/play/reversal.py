"""Undo and rewind. Both apply the opposite of what really changed, so later hand edits stand."""

from collections import Counter

from voidhelm_rules.engine.game import Game
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Changed, Kept, Overruled, Sealed

from ..protocol.shown import Line
from ..state.voyage import StoredVoyage
from . import clock
from .logbook import Logbook


def really_moved(line: Line) -> int:
    """How far Voidhelm moved a track with this line, if that has not been taken back already."""
    change = line.event
    if not isinstance(change, Changed) or change.by_hand:
        return 0
    if line.unwritten or line.undone or line.struck or line.reversal:
        return 0
    step = line.landed or change
    return step.after - step.before


def undo(logbook: Logbook, voyage: StoredVoyage, game: Game, number: int) -> None:
    logbook.writes.require_settled(voyage)
    line = voyage.line(number)
    if (
        line is None
        or not isinstance(line.event, Changed)
        or not (line.event.undoable and really_moved(line))
    ):
        raise Refusal("nothing_to_undo")
    game.overrule("override.undo")
    game.adjust(line.event.track, -really_moved(line), game.say("cause.undone"))
    line.undone = True
    voyage.amend(line)
    for added in logbook.enter(voyage, game, line.card):
        added.reversal = True


def rewind(logbook: Logbook, voyage: StoredVoyage, game: Game, beat: int, new_seed: str) -> None:
    logbook.writes.require_settled(voyage)
    latest = logbook.voyages.latest_of(voyage.setup.subject)
    if latest and latest.id != voyage.id:
        raise Refusal("sailed_since")
    checkpoint = voyage.rows.take_checkpoint(voyage.key, beat)
    if checkpoint is None:
        raise Refusal("no_such_option")

    game.rewind(checkpoint, new_seed)
    logbook.enter(voyage, game)
    net: Counter[str] = Counter()
    for line in voyage.log():
        event = line.event
        # Overrides and seals stay in force, and so does whatever was done on the sheet by hand.
        lasting = isinstance(event, Overruled | Sealed) or (isinstance(event, Changed) and event.by_hand)
        if event.beat < beat or lasting or line.struck or line.reversal:
            continue
        if isinstance(event, Changed):
            net[event.track] += really_moved(line)
        line.struck = True
        voyage.amend(line)
        if isinstance(event, Kept):
            logbook.keep(voyage, line)
    voyage.state.secrets = [line for line in voyage.state.secrets if line.event.beat < beat]
    clock.withdraw(voyage)

    game.open_chapter("rewound")
    game.overrule("override.rewind")
    for track, amount in net.items():
        game.adjust(track, -amount, game.say("cause.rewound"))
    for added in logbook.enter(voyage, game):
        added.reversal = True
    # The GM has gone back for a reason, and may want to change something before the dice fall.
    game.proceed(pause=True)
