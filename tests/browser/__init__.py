"""A package, so that pytest keeps one Chromium for all of these tests and closes it after them."""
