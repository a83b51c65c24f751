"""Works out the odds of a voyage or a journey by sailing it many times with nobody at the table."""

from ..moved import forward_missing_names
from .legs import Plans
from .odds import Chance, Effect, Forecast, Rate, Spread, Worth, report
from .sampling import Tally, sample
from .standing_orders import StandingOrders
from .survey import MOST_RUNS, Batch, Forecasting, Survey, TooLong

__all__ = [
    "MOST_RUNS",
    "Batch",
    "Chance",
    "Effect",
    "Forecast",
    "Forecasting",
    "Plans",
    "Rate",
    "Spread",
    "StandingOrders",
    "Survey",
    "Tally",
    "TooLong",
    "Worth",
    "report",
    "sample",
]

forward_missing_names(__name__)
