"""Sailing on a star chart: its file, the legs of a journey, and the search for a way."""
