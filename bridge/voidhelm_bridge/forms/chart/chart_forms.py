"""What the GM's windows on the chart have in common."""

from collections.abc import Callable
from typing import TypeVar

from voidhelm_rules.errors import BadInput
from voidhelm_rules.form import Section
from voidhelm_rules.inputs import Raw
from voidhelm_rules.places import Chart, Lane, Place
from voidhelm_rules.text import Text

from ...config.phrases import SAY
from ...play.chart_edits import name_of_part
from ...play.rights import require_paired_gm
from ...protocol.inbound import FillForm, Request
from ...protocol.shown import FormView
from ...state.transaction import WorldTransaction
from ..filling import fill, pruned, show_problems
from ..outcome import Done, Show

Checked = TypeVar("Checked")


def chart_for_gm(world: WorldTransaction, request: Request) -> Chart:
    require_paired_gm(request)
    return world.chart.current


def filled(
    world: WorldTransaction,
    order: FillForm,
    title: Text,
    base: Raw,
    lay_out: Callable[[Raw], list[Section]],
    check: Callable[[Raw], Checked],
) -> Checked | Show:
    """What was submitted, if it is sound, or else the form to show. Only the fields typed in are changed."""
    draft, sections = fill(base, order.edits, lay_out)
    view = FormView(
        title=title, ruleset=world.rules.ruleset_key(), sections=sections, submit=SAY("submit.save")
    )
    try:
        checked = check(pruned(draft))
    except BadInput as bad:
        view.problems = show_problems(sections, bad.problems)
        return Show(view)
    return checked if order.submit else Show(view)


def save(world: WorldTransaction, part: Place | Lane) -> Done:
    world.chart.change([part], label=SAY("chart_edit.edit", part=name_of_part(world.chart.current, part)))
    return Done()
