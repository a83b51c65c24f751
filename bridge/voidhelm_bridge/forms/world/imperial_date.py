"""The field of the Rules window in which the GM says what today's Imperial date is."""

from voidhelm_rules.errors import Problem
from voidhelm_rules.form import Form
from voidhelm_rules.inputs import Raw
from voidhelm_rules.text import because
from voidhelm_rules.voidship.dates import ImperialDate

from ...config.phrases import SAY
from ...protocol.inbound import Now
from ...state.epoch import Epoch
from ..filling import Edits

PATH = "imperial_date"


class ImperialDateField:
    """It needs the world's clock, so a tab that does not say the time is not shown it."""

    def __init__(self, epoch: Epoch | None, now: Now | None, edits: Edits) -> None:
        self._epoch, self._now = epoch, now
        self._today = epoch.date_at(now.time) if epoch and now else ""
        self._typed = str(edits.get(PATH, self._today)).strip()
        self.values: Raw = {PATH: self._today}

    def lay_out(self, form: Form) -> None:
        if self._now:
            form.field(PATH, "text", note=SAY("date.note"), wide=True)

    def problems(self) -> list[Problem]:
        is_wrong = self._typed and not ImperialDate.read(self._typed)
        return [Problem(PATH, because(SAY("date.unreadable")))] if is_wrong else []

    def epoch(self) -> Epoch | None:
        """Typing today's date again changes nothing, where starting afresh would lose some hours."""
        if not self._now or self._typed == self._today:
            return self._epoch
        date = ImperialDate.read(self._typed)
        return Epoch(date=date, at=self._now) if date else None
