"""A ship and its officers in a form: read from their sheets, edited, and remembered."""
