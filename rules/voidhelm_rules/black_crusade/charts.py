"""Star charts, each of which covers a list of systems."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from ..inputs import Input, Name, choose_from, spelt

DEFAULT_QUALITY = "common"


class Chart(Input):
    name: Name
    quality: Name
    systems: Annotated[tuple[Name, ...], Field(max_length=200)]

    def shows(self, system: str) -> bool:
        """Case and punctuation are forgiven and spelling is not, since Orn IV is not Orn VI."""
        return bool(system) and spelt(system, self.systems) is not None


def best_chart(
    charts: Iterable[Chart], origin: str, destination: str, bonuses: Mapping[str, int]
) -> Chart | None:
    """The best of the charts that cover both ends of a route."""
    covering = (chart for chart in charts if chart.shows(origin) and chart.shows(destination))
    return max(covering, key=lambda chart: bonuses[choose_from(chart.quality, bonuses)], default=None)
