"""What every port call shares. A call is a small ruleset of its own, so it plays as a voyage does."""

__all__ = ["plan", "ruleset"]
