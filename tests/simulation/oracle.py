"""What must be true once a voyage is over and nothing is left on its way."""

import json
from collections import Counter, defaultdict
from itertools import takewhile

from pydantic import TypeAdapter

from tests.simulation.records import check_records
from voidhelm_bridge.cli.export import lines_as_json
from voidhelm_bridge.state.chores import document_id
from voidhelm_rules.engine.audit import Marks, audit
from voidhelm_rules.events import Event

EVENTS = TypeAdapter(list[Event])


class SheetMismatch(AssertionError):
    """`losses` are the sizes of the logged losses, so a `shortfall` among them is one taken twice."""

    def __init__(self, actor, track, expected, found, moves):
        super().__init__(f"{track} on the sheet of {actor} is {found}; the log makes it {expected}.")
        self.track, self.shortfall = track, expected - found
        self.losses = [-move for move in moves if move < 0]


def logged_moves(ship, legs):
    """What the logs say that Voidhelm did to each actor's tracks."""
    moves = defaultdict(list)
    for voyage, line in ((leg, line) for leg in legs for line in leg.log()):
        change = line.event
        if change.kind != "change" or change.track not in voyage.setup.bindings:
            continue
        key = voyage.setup.bindings[change.track].actor.removeprefix("Actor."), change.track.name
        if not change.by_hand and not line.unwritten:
            moves[key].append(_moved(line, ship.boxes[key]))
    return moves


def check_sheets(ship, actors, start, by_hand, legs):
    """`start` and `by_hand` are the simulation's own figures, and owe nothing to what the server noticed."""
    moves = logged_moves(ship, legs)
    for (actor, track), box in ship.boxes.items():
        expected = start[actor, track] + by_hand[actor, track] + sum(moves[actor, track])
        if actor in actors and (found := box.level(actors[actor])) != expected:
            raise SheetMismatch(actor, track, expected, found, moves[actor, track])


def check_voyage_follows_sheets(ship, actors, voyage):
    for track, binding in voyage.setup.bindings.items():
        actor = binding.actor.removeprefix("Actor.")
        if actor in actors and (box := ship.boxes.get((actor, track.name))):
            sailing, found = voyage.save.tracks[track], box.level(actors[actor])
            assert sailing == found, f"The voyage has {track} at {sailing}, and the sheet at {found}."


def _moved(line, box):
    """A change lands in full, unless it meets the end of its track."""
    meant, landed = line.event.after - line.event.before, line.landed
    if landed is None or landed.after - landed.before == meant:
        return meant
    moved = landed.after - landed.before
    assert moved * meant >= 0 and abs(moved) < abs(meant) and landed.after in (0, box.most), (
        f"Line {line.number} was to move {line.event.track} by {meant}, and moved it by {moved}."
    )
    return moved


def check_logs(legs, attached, undisturbed):
    """`undisturbed` are the actors that nobody edited, and that every write reached."""
    changes = [line.event for voyage in legs for line in voyage.log() if line.event.kind == "change"]
    causes = Counter(change.cause.en for change in changes if change.cause.en.startswith("Mishap "))
    assert all(times == 1 for times in causes.values()), f"One click added a loss twice: {causes}"
    assert set(attached) <= set(causes), "A loss that the server accepted is not in the log."
    amended = set()
    for place, voyage in enumerate(legs):
        later = {line.event.track for leg in legs[place + 1 :] for line in _changes(leg.log())}
        _check_log(voyage, undisturbed, amended, later)
        # To a later leg, a loss that is added to this one or undone on it is an edit by hand.
        amended |= {line.event.track for line in _changes(_since_its_ending(voyage))}


def _changes(lines):
    return [line for line in lines if line.event.kind == "change"]


def _since_its_ending(voyage):
    return takewhile(lambda line: line.event.kind != "ending", reversed(voyage.log()))


def _shortfalls(voyage, tracks):
    """What the sheet had no room for, of each change to these tracks that was made after the ending."""
    return Counter(
        (line.event.track, line.landed.after - line.landed.before - (line.event.after - line.event.before))
        for line in _changes(_since_its_ending(voyage))
        if line.landed and line.event.track in tracks
    )


def _check_log(voyage, undisturbed, amended, moved_later):
    """A change "by hand" needs an edit to its sheet, or an earlier leg that has `amended` its track.

    Failing those, it must be exactly what an Undo could not give back, because a later leg or port call
    has moved that track already.
    """
    shortfalls = _shortfalls(voyage, moved_later)
    log = voyage.log()
    assert [line.number for line in log] == list(range(len(log))), "The log has a gap or a repeat."
    levels = voyage.plan.tracks()
    for change in (line.event for line in log if line.event.kind == "change"):
        assert change.before == levels[change.track], f"The log skips a change before: {change.text.en}"
        levels[change.track] = change.after
        if change.by_hand:
            binding = voyage.setup.bindings.get(change.track)
            if change.track in amended or (binding and binding.actor not in undisturbed):
                continue
            shortfalls[key := (change.track, change.after - change.before)] -= 1
            assert shortfalls[key] >= 0, f"Nobody made this edit: {change.text.en}"
    assert levels == voyage.save.tracks, "The voyage's tracks are not where its log leaves them."

    exported = json.loads(json.dumps(lines_as_json(voyage.plan, log)))["log"]
    audit(EVENTS.validate_python(exported), [Marks(**each) for each in exported], voyage.ruleset)


def check_documents(foundry, legs):
    assert not foundry.created_twice, f"Created again while it was still there: {foundry.created_twice}"
    cards = {
        document_id(voyage.id, number): (voyage, number)
        for voyage in legs
        for number in range(voyage.state.card + 1)
    }
    assert foundry.messages.keys() <= cards.keys(), "Chat holds a card that the voyage does not."
    for message, (voyage, number) in cards.items():
        if message not in foundry.messages:
            assert message in foundry.deleted, f"Card {number} never appeared."
            continue
        shown = foundry.messages[message]["flags"]["voidhelm"]["card"]
        lines = [line.model_dump(mode="json") for line in voyage.lines_of(number) if not line.event.secret]
        assert shown["lines"] == lines and not shown["turn"], f"Card {number} is out of date."
        assert not shown["journey"] or shown["journey"]["state"] == "over", (
            f"Card {number} offers to sail on."
        )
    logs = {document_id(voyage.id, "log") for voyage in legs}
    written = {key for key, entry in foundry.journal.items() if "voyage" in entry["flags"]["voidhelm"]}
    assert written == logs, "The journal should have one log for each voyage."
    check_records(foundry, legs)


def check_clock(moved, legs, hours_a_day):
    """However often a voyage has ended and been rewound, the clock is right for its last ending."""
    took = sum(
        [line.event.seconds for line in each.log() if line.event.kind == "ending"][-1] for each in legs
    )
    expected = took if legs[0].ruleset.key == "star-wars-d6" else took // 86_400 * hours_a_day * 3600
    assert abs(moved - expected) < 60 * len(legs), f"The clock moved {moved} s, for a voyage of {expected} s."
