"""Every profile that comes with Voidhelm. Of those that fit an actor equally well, the first is used."""

from . import d6, lr, rt3, sh, tt, wh
from .profile import CharacterProfile, ShipProfile

SHIPS: tuple[ShipProfile, ...] = (*lr.SHIPS, *rt3.SHIPS, *wh.SHIPS, *sh.SHIPS, *tt.SHIPS, *d6.SHIPS)
CHARACTERS: tuple[CharacterProfile, ...] = (
    *lr.CHARACTERS,
    *rt3.CHARACTERS,
    *wh.CHARACTERS,
    *sh.CHARACTERS,
    *tt.CHARACTERS,
    *d6.CHARACTERS,
)
