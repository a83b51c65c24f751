"""Works out the odds of a voyage by sailing it many times with nobody at the table."""
