"""Draws lines from decks, so that a world hears none twice until its deck is spent.

The order comes from the voyage's seed, but takes none of its dice: new words never change a result.
"""

from collections.abc import Iterable, Sequence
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
        card = self.shuffled(stock_cards(deck, phrases))[0]
        self.spend(card)
        return self._say(card.key, **values)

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
        spent = all(card.key in heard for card in cards)
        resting = heard[len(heard) // 2 :] if spent else heard
        salt = f"{self._save.seed}:telling:{self._save.at.number}:{len(heard)}:"
        for card in cards:
            card.heard, card.reshuffles = card.key in heard and not spent, spent
        return sorted(
            cards, key=lambda card: (card.key in resting, sha256((salt + card.key).encode()).digest())
        )

    def spend(self, card: Drawn) -> None:
        heard = self._story.heard
        earlier = [] if card.reshuffles else [key for key in heard.get(card.pile, []) if key != card.key]
        self._story.heard = heard | {card.pile: [*earlier, card.key]}

    def text(self, card: Drawn) -> Text:
        if card.words or card.event:
            return Text(en=card.words or (card.event.text if card.event else ""))
        return self._say(card.key)
