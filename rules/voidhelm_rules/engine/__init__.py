"""Plays a voyage at a live table, saves it between clicks, and checks its dice afterwards."""
