"""Every profile that comes with Voidhelm. The first that fits an actor is the one used."""

from . import lr
from .profile import CharacterProfile, ShipProfile

SHIPS: tuple[ShipProfile, ...] = (lr.SHIP,)
CHARACTERS: tuple[CharacterProfile, ...] = (lr.CHARACTER,)
