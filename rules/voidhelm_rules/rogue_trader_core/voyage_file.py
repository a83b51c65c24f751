"""A voyage file for the rulebook's procedure, and what follows from it before any die is thrown."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..escorts import MOST_ESCORTS, EscortedPlan
from ..inputs import Name, Switch, Whole, choose_from, one_of
from ..table import officer_track
from ..text import Phrasebook, Text
from ..voidship import hardship, stages
from ..voidship.escorts import Escort
from ..voidship.lanes import USUAL_CHARTS
from .tables import Passage, Tables

NO_CHARTS = "none"
STAGE_SKILLS = {"navigation": "navigation_warp", "perception": "perception"}


def _settings(default: str, *others: str) -> Any:
    return Field(default, examples=[default, *others])


class Route(stages.Route):
    """Without a `passage`, the `charts` decide it."""

    charts: Name = USUAL_CHARTS
    passage: Name | None = None


class Rulings(hardship.Rulings):
    holds_for_scenes: Switch = False
    consequences: Switch = False
    lost_beacon: Annotated[str, one_of("all", "steering", "charting")] = _settings(
        "all", "steering", "charting"
    )
    chart_test: Annotated[str, one_of(*STAGE_SKILLS)] = _settings(*STAGE_SKILLS)
    exit_test: Annotated[str, one_of(*STAGE_SKILLS)] = _settings(*STAGE_SKILLS)
    round: Annotated[str, one_of("up", "nearest", "down")] = _settings("up", "nearest", "down")
    waiver: Switch = True
    real_days_per_day: Annotated[Whole, Field(ge=1, le=100)] = 12
    gm_varies_time: Switch = True
    damaged_field_penalty: Annotated[Whole, Field(ge=0, le=100)] = 20
    damaged_engine_doubles: Switch = True


class VoyageFile(stages.Plan, EscortedPlan):
    navigator_skills = ("navigation_warp", "awareness")

    escorts: Annotated[tuple[Escort, ...], Field(max_length=MOST_ESCORTS)] = ()
    route: Route
    rulings: Rulings = Rulings()
    tables: Tables

    @model_validator(mode="after")
    def _knows_its_route(self) -> Self:
        choose_from(self.route.charts, self.tables.charts, "route.charts")
        if self.route.passage:
            choose_from(self.route.passage, self.tables.passages, "route.passage")
        return self

    @cached_property
    def charts(self) -> str:
        return choose_from(self.route.charts, self.tables.charts)

    @cached_property
    def passage(self) -> Passage:
        return self.tables.passage(self.charts, self.route.passage)

    @cached_property
    def recognised(self) -> tuple[tuple[str, str], ...]:
        return self.tables.recognise(self.ship.components)

    def tracks(self) -> dict[str, int]:
        tracks = super().tracks() | self.escort_tracks()
        for seat, officer in enumerate(self.officers):
            tracks[officer_track("insanity", seat)] = officer.insanity
        return tracks

    def warnings(self, say: Phrasebook) -> Iterator[Text]:
        yield from super().warnings(say)
        navigator, rulings = self.officers[self.navigator_seat], self.rulings
        if "perception" in (rulings.chart_test, rulings.exit_test) and "perception" not in navigator.skills:
            yield say("warning.lacks", name=navigator.name, skill="perception", rating=self.ship.crew_rating)
        yield from self.tables.doubts(self.recognised, say)
        for part in self.ship.damaged:
            yield say("warning.unrepaired", part=part)
