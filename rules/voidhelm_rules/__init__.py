"""The rules of Voidhelm: dice, the voyage engine and the rulesets, with no I/O and no clock."""
