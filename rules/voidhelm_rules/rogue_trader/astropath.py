"""The Astropath, who fixes the date once the ship is out of the warp. The test is our own."""

from ..table import Table
from .skill_tests import test_aboard
from .voyage import Voyage

DIRECT, RELAYED, UNREFERENCED = 2, 5, 7
"""The first digit of an Imperial date, which says how far to trust the rest."""
SILENCE_DEGREES = 3


def fix_the_date(voyage: Voyage, table: Table, arriving: bool) -> None:
    """Short of the destination, it is worth trying only when a Current has lost the date."""
    course = voyage.course
    if course.astropaths and (arriving or voyage.adrift_in_time):
        astropath = table.pick(course.astropaths)
        light = ((course.light_key, course.light.locating),)
        call = test_aboard(voyage, table, "date", astropath, light, False)
        voyage.date_class = (
            DIRECT if call.passed else RELAYED if call.degrees < SILENCE_DEGREES else UNREFERENCED
        )
        table.colour(f"date.{voyage.date_class}")
        table.tell(
            f"astropath.class_{voyage.date_class}", "good" if call.passed else "plain", who=astropath.name
        )
        if voyage.date_class == UNREFERENCED and not arriving:
            return
    if voyage.adrift_in_time:
        voyage.adrift_in_time = False
        table.tell(
            "astropath.elapsed" if course.astropaths else "current.contact", days=voyage.real_days_passed
        )
