"""What a click does to a voyage: rights, the log, undo, sheet writes, and what each person is shown."""
