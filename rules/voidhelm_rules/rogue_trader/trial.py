"""The four Trials of the Soul, which the *Navis Primer* sets a Navigator."""

from ..dice import D5, D100, Dice
from ..table import Modifier, Table, officer_track
from .voyage import Voyage

TRIALS = {
    "temptation": "fellowship",
    "contest": "strength",
    "endurance": "toughness",
    "conundrum": "intelligence",
}
"""Each takes a quarter of 1d100, and has its characteristic."""
CONTEST_DAMAGE = Dice(1, 10, 2)


def draw_trial(table: Table) -> str:
    trial = tuple(TRIALS)[(table.roll("trial", D100) - 1) // 25]
    table.colour(f"trial.{trial}")
    return trial


def rebased(voyage: Voyage, trial: str) -> Modifier:
    """Navigation rests on Intelligence, and a trial puts its own characteristic in that place."""
    plan, characteristic = voyage.plan, TRIALS[trial]
    skills = plan.officers[plan.navigator_seat].skills
    known = characteristic in skills and "intelligence" in skills
    return f"on_{characteristic}", skills[characteristic] - skills["intelligence"] if known else 0


def pay_for(voyage: Voyage, table: Table, trial: str) -> None:
    seat = voyage.plan.navigator_seat
    fate = officer_track("fate", seat)
    if trial == "conundrum" and table.level(fate):
        table.tell("trial.fate_held", "bad")
        voyage.fate_held -= table.change(fate, -1, "riddle")
        return
    table.tell(f"trial.{trial}", "bad")
    track = {"temptation": "corruption", "contest": "wounds"}.get(trial, "insanity")
    size = table.roll(track, CONTEST_DAMAGE if trial == "contest" else D5)
    table.change(officer_track(track, seat), size, "trial")


def give_back_fate(voyage: Voyage, table: Table) -> None:
    table.change(officer_track("fate", voyage.plan.navigator_seat), voyage.fate_held, "real_space")
    voyage.fate_held = 0
