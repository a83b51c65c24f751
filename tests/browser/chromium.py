"""Finds a Chromium on this computer and starts it for Playwright's sync API."""

import os
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

# The headless shell draws no browser around its pages, which halves the cost of each.
HEADLESS_SHELL = "chromium-headless-shell"
COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# The tests need nothing but loopback, so Chromium has no reason to call home.
QUIET_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
THRIFTY_FLAGS = (
    # A new tab joins the process that its profile already has for that site.
    "--process-per-site",
    "--in-process-gpu",
    # A test's page is closed before optimising its scripts would have paid off.
    "--js-flags=--max-optimized-bytecode-size=0 --no-maglev",
)


def find_chromium(headless: bool = True) -> str | None:
    """Return VOIDHELM_CHROMIUM, or else a Chromium on PATH. None leaves the choice to Playwright."""
    commands = (HEADLESS_SHELL, *COMMANDS) if headless else COMMANDS
    return os.environ.get("VOIDHELM_CHROMIUM") or next(filter(None, map(shutil.which, commands)), None)


def launch(playwright: Playwright, headless: bool = True, args: Iterable[str] = ()) -> Browser:
    """Start Chromium. The caller closes it."""
    return playwright.chromium.launch(
        executable_path=find_chromium(headless), headless=headless, args=[*QUIET_FLAGS, *THRIFTY_FLAGS, *args]
    )


if __name__ == "__main__":
    # The scripts ask this way whether there is a browser to use.
    if not find_chromium():
        with sync_playwright() as playwright:
            sys.exit(not Path(playwright.chromium.executable_path).exists())
