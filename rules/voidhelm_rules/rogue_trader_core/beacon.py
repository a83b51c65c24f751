"""What the Astronomican does to each test of Navigation (Warp) that follows stage II."""

from ..table import Modifier
from .voyage_file import VoyageFile


def is_lost(plan: VoyageFile, signed_degrees: int, passed: bool) -> bool:
    return not passed and -signed_degrees >= plan.tables.beacon.lost_at


def beacon_modifier(plan: VoyageFile, label: str, signed_degrees: int, lost: bool) -> Modifier:
    """The ruling `lost_beacon` says on which tests a lost beacon's penalty replaces that of the degrees."""
    if lost and plan.rulings.lost_beacon in ("all", label):
        return "lost_beacon", plan.tables.beacon.lost
    return "astronomican", plan.tables.beacon.per_degree * signed_degrees
