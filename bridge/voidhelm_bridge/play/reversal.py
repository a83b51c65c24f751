"""Undo and rewind. Both apply the opposite of what really changed, so later hand edits stand."""

from collections import Counter

from voidhelm_rules.engine.game import Game
from voidhelm_rules.errors import Refusal
from voidhelm_rules.events import Changed, Kept
from voidhelm_rules.text import Text

from ..protocol.inbound import Request
from ..protocol.shown import Line
from ..state.voyage import StoredVoyage
from . import clock, escorts
from .logbook import Logbook

ATTACHED = "common.override.attach"
LASTING = (
    "common.override.modifier",
    "common.override.lasting_modifier",
    "common.override.modifiers_cleared",
)
"""The GM's modifiers stay in force through a rewind."""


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
    if line is None:
        raise Refusal("nothing_to_undo")
    game.overrule("override.undo")
    if isinstance(change := line.event, Changed) and change.undoable and really_moved(line):
        game.adjust(change.track, -really_moved(line), game.say("cause.undone"))
        undone = [line, *_repair_marks_from(voyage, line, change)]
    elif _stands(line, "damaged", "repaired", "conditions"):
        undone = [line]
    else:
        raise Refusal("nothing_to_undo")
    for each in undone:
        each.undone = True
        voyage.amend(each)
        if isinstance(each.event, Kept):
            logbook.keep(voyage, each)
            if each.event.book == "damaged":
                game.undo_mark(each.event.name)
    for added in logbook.enter(voyage, game, line.card):
        added.reversal = True
    game.reconsider()


def _stands(line: Line, *books: str) -> bool:
    return isinstance(line.event, Kept) and line.event.book in books and not (line.struck or line.undone)


def _repair_marks_from(voyage: StoredVoyage, line: Line, change: Changed) -> list[Line]:
    """The parts that were damaged by the same blow, which lie on its card or the one before."""
    causes = voyage.builder.track(change.track).damaging
    if change.cause.key not in (voyage.builder.say.name("cause", cause).key for cause in causes):
        return []
    near = (each for card in range(max(0, line.card - 1), line.card + 1) for each in voyage.lines_of(card))
    return [each for each in near if each.event.beat == change.beat and _stands(each, "damaged")]


def rewind(logbook: Logbook, voyage: StoredVoyage, request: Request, beat: int, new_seed: str) -> None:
    with logbook.playing(voyage, request) as game:
        logbook.writes.require_settled(voyage)
        latest = logbook.voyages.latest_of(voyage.setup.subject)
        if latest and latest.id != voyage.id:
            raise Refusal("sailed_since")
        escorts.require_unsailed(logbook.ships, logbook.voyages, voyage)
        name = voyage.rows.checkpoint_labels(voyage.key, max(1, voyage.save.at.number - beat + 1)).get(beat)
        checkpoint = voyage.rows.take_checkpoint(voyage.key, beat)
        if checkpoint is None:
            raise Refusal("no_such_option")

        had_ended = voyage.save.ending
        game.rewind(checkpoint, new_seed)
        logbook.enter(voyage, game)
        if had_ended:
            logbook.journeys.rewind(voyage)
            logbook.catch_up(voyage, request, game)
        net = _strike(logbook, voyage, _lines_since(voyage, beat, name))
        voyage.state.secrets = [line for line in voyage.state.secrets if line.event.beat < beat]
        clock.withdraw(voyage)
        if voyage.state.secrecy:
            voyage.state.secrecy.kept = False

        game.open_chapter("rewound")
        game.overrule("override.rewind")
        for track, amount in net.items():
            game.adjust(track, -amount, game.say("cause.rewound"))
        for added in logbook.enter(voyage, game):
            added.reversal = True
        # The GM has gone back for a reason, and may want to change something before the dice fall.
        game.proceed(pause=True)


def _lines_since(voyage: StoredVoyage, beat: int, name: Text | None) -> list[Line]:
    """The lines of a step and of all after it, less the losses that the GM put above the line naming it."""
    lines: list[Line] = []
    for number in range(voyage.state.card, -1, -1):
        lines[:0] = card = voyage.lines_of(number)
        # A seal has no beat, and the GM's action may count as the previous beat's.
        if card and 0 < card[0].event.beat < beat - 1:
            break
    since, named, added = [], False, False
    for line in lines:
        event = line.event
        named |= event.beat == beat and event.text == name
        attaching = event.text.key == ATTACHED
        if event.beat >= beat and (named or not (attaching or added)):
            since.append(line)
        added = attaching
    return since


def _strike(logbook: Logbook, voyage: StoredVoyage, lines: list[Line]) -> Counter[str]:
    """Returns how far the struck lines had moved each track."""
    net: Counter[str] = Counter()
    for line in lines:
        event = line.event
        by_hand = isinstance(event, Changed) and event.by_hand
        if by_hand or event.text.key in LASTING or line.struck or line.reversal:
            continue
        if isinstance(event, Changed):
            net[event.track] += really_moved(line)
        line.struck = True
        voyage.amend(line)
        if isinstance(event, Kept) and not line.undone:
            logbook.keep(voyage, line)
    return net
