"""The GM's windows on decks and their events."""
