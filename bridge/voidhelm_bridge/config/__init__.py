"""What the server starts with: the rulesets on hand, house rules, users' files and its own phrases."""
