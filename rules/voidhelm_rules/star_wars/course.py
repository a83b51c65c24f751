"""What the ship and the route add up to. It is worked out once, since forecasts reuse it."""

from ..encounter_table import row_for
from ..inputs import LONGEST_NAME
from ..table import Hand, Modifier, Question
from .skill_tests import Difficulty
from .voyage_file import SKILLS, UNTRAINED, VoyageFile, mechanics

NO_NAV_COMPUTER = 30
AT_RANDOM = "?random"


class Course:
    def __init__(self, plan: VoyageFile) -> None:
        route, rulings = plan.route, plan.rulings
        hours = route.base_hours * plan.multiplier - route.hours_saved
        self.hours, self.floored = max(1.0, hours), hours < 1

        self.base: Difficulty = ("route", route.difficulty or rulings.difficulty)
        self.terms: tuple[Modifier, ...] = (
            ("no_nav_computer", 0 if plan.has_computer else NO_NAV_COMPUTER),
            ("obstacles", route.obstacles),
            ("hours_saved" if route.hours_saved > 0 else "extra_hours", route.hours_saved),
        )
        self.moderate: Difficulty = ("moderate", rulings.moderate)
        self._ladder: tuple[Difficulty, ...] = tuple(
            (name, getattr(rulings, name))
            for name in ("easy", "moderate", "difficult", "very_difficult", "heroic")
        )
        self._heroic_step = rulings.heroic_step

        self.hands = {
            skill: tuple(
                Hand(officer.name, skill, officer.skills.get(skill, UNTRAINED), seat)
                for seat, officer in enumerate(plan.officers)
            )
            for skill in SKILLS
        }
        """Everyone at each skill, by seat."""
        self.astrogator = self.hands["astrogation"][plan.navigator_seat]
        self.mechanics = mechanics(plan.officers)

        self.mishaps = tuple(plan.tables.mishaps)
        self.mishap_at = {result: row_for(plan.tables.mishaps, result) for result in range(2, 13)}
        systems = tuple(dict.fromkeys(plan.tables.systems.values()))
        self.system_hit = Question(
            "system", (AT_RANDOM, *systems), gm=True, text=True, named=systems, longest_text=LONGEST_NAME
        )

    def airless(self, rounds: int) -> Difficulty:
        """The stamina check after that many rounds without air."""
        beyond = rounds - len(self._ladder)
        if beyond <= 0:
            return self._ladder[rounds - 1]
        return "beyond_heroic", self._ladder[-1][1] + beyond * self._heroic_step
