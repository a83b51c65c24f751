"""A world as it is stored, and the transaction in which a click changes it."""
