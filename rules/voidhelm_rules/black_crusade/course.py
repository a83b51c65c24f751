"""What the plan and the tables add up to. It is worked out once, since forecasts reuse it."""

from ..dice import Dice
from ..encounter_table import row_for
from ..table import LARGEST_LOSS, Modifier, Question
from .voyage_file import VoyageFile

THREAT_SKILLS = ("tech_use", "command", "psyniscience")
ROLL_ONE, OWN_WORDS = "roll", "own"


class Course:
    def __init__(self, plan: VoyageFile) -> None:
        tables, rows = plan.tables, plan.tables.encounters
        self.charts: Modifier = (plan.chart.name if plan.chart else "charts", tables.charts[plan.charts])
        self.encounters = tuple(rows)
        self.row_at = {result: row_for(rows, result) for result in range(1, 101)}
        self.best_against_threats = max(THREAT_SKILLS, key=lambda skill: plan.hands[skill][0].value)

        # The table runs from worst to best, so this puts the mildest first, to be the default.
        dire = (key for key, row in rows.items() if row.kind == "dire")
        self.dire = tuple(sorted(dire, key=lambda key: -rows[key].low))
        self.escalation = Question("escalation", self.dire, gm=True, named=self.dire)

        self.event_questions = {key: _event_question(tables.events(key)) for key in rows}
        self.event_dice = {key: Dice(1, len(tables.events(key))) for key in rows}


def _event_question(events: tuple[str, ...]) -> Question:
    options = (ROLL_ONE, *events, OWN_WORDS) if events else (OWN_WORDS,)
    return Question(
        "event", options, gm=True, number=(0, LARGEST_LOSS), text=True, named=events, need_text=(OWN_WORDS,)
    )
