"""Draws lines from decks, so that a world hears none twice until its deck is spent.

The order comes from the voyage's seed, but takes none of its dice: new words never change a result.
"""

from collections.abc import Callable, Iterable, Sequence
from hashlib import blake2b, sha256

from ..decks import Deck
from ..text import Phrasebook, Text, Value
from .save import Drawn, Save
from .story import Story


def stock_cards(pile: str, phrases: Iterable[str]) -> list[Drawn]:
    return [Drawn(pile=pile, key=phrase) for phrase in phrases]


def own_cards(pile: str, deck: Deck) -> list[Drawn]:
    def key(event: str) -> str:
        return blake2b(f"{deck.key}/{event}".encode(), digest_size=8).hexdigest()

    return [Drawn(pile=pile, key=key(event.key), event=event) for event in deck.events]


class Dealer:
    def __init__(self, story: Story, save: Save, say: Phrasebook) -> None:
        self._story, self._save, self._say = story, save, say

    def line(self, deck: str, /, **values: Value) -> Text | None:
        """One of the phrases `telling.<deck>.<n>`, which is then spent."""
        if not (phrases := self._say.tellings.get(deck)):
            return None
        spent = self._is_spent(deck, phrases)
        key = min(phrases, key=self._order(deck, spent))
        self._hear(deck, key, spent)
        return self._say(key, **values)

    def instead_of(self, group: str, rolled: str) -> str:
        """`rolled` if it is unheard, or else the next of the phrases `<group>.<key>`. It is then spent."""
        prefix = f"{group}."
        keys = (key.removeprefix(prefix) for key in self._say.phrases if key.startswith(prefix))
        cards = self.shuffled(stock_cards(group, keys))
        fresh = (card for card in cards if card.key == rolled and not (card.heard or card.reshuffles))
        card = next(fresh, cards[0])
        self.spend(card)
        return card.key

    def shuffled(self, cards: Sequence[Drawn]) -> list[Drawn]:
        """One pile's cards, the unheard first. If it is spent, those heard longest ago come first."""
        pile = cards[0].pile
        heard = self._story.heard.get(pile, [])
        spent = self._is_spent(pile, (card.key for card in cards))
        for card in cards:
            card.heard, card.reshuffles = card.key in heard and not spent, spent
        place_of = self._order(pile, spent)
        return sorted(cards, key=lambda card: place_of(card.key))

    def spend(self, card: Drawn) -> None:
        self._hear(card.pile, card.key, card.reshuffles)

    def _is_spent(self, pile: str, keys: Iterable[str]) -> bool:
        return set(self._story.heard.get(pile, ())).issuperset(keys)

    def _order(self, pile: str, spent: bool) -> Callable[[str], tuple[bool, bytes]]:
        """What to sort a pile's keys by."""
        heard = self._story.heard.get(pile, [])
        resting = heard[len(heard) // 2 :] if spent else heard
        salt = f"{self._save.seed}:telling:{self._save.at.number}:{len(heard)}:"
        return lambda key: (key in resting, sha256((salt + key).encode()).digest())

    def _hear(self, pile: str, key: str, reshuffles: bool) -> None:
        heard = self._story.heard
        earlier = [] if reshuffles else [each for each in heard.get(pile, []) if each != key]
        self._story.heard = heard | {pile: [*earlier, key]}

    def text(self, card: Drawn) -> Text:
        if card.words or card.event:
            return Text(en=card.words or (card.event.text if card.event else ""))
        return self._say(card.key)
