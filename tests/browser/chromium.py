import shutil
from pathlib import Path

# The headless shell comes first, as it opens a page for a third of the whole browser's work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium(playwright):
    """The one on PATH, or else Playwright's own, or else None."""
    found = [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in found if path and Path(path).exists()), None)
