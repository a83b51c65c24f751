"""The GM's windows on the star chart."""
