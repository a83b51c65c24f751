"""A voidship's port call: repairs, shore leave, recruits, supplies and charts."""

__all__ = ["call", "plan", "ruleset", "tables"]
