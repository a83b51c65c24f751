"""Voidhelm's command line and server: everything between the rules and the people playing."""
