"""What officers bring to a voyage beside their skills: their abilities, and the duties that they take."""

__all__ = ["abilities", "dialog", "duties", "plan", "testing"]
