import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Outside Linux, offscreen Qt finds fonts only in the folder that it is told of.
if sys.platform == "win32":
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
elif sys.platform == "darwin":
    os.environ.setdefault("QT_QPA_FONTDIR", "/System/Library/Fonts/Supplemental")
settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own data."""
    folder = tmp_path / "home"
    monkeypatch.setenv("DUELBOOK_HOME", str(folder))
    return folder


@pytest.fixture
def book(home):
    from app.book import Book

    opened = Book(home)
    yield opened
    opened.close()


@pytest.fixture
def campaign(book):
    """The id of a campaign that shows every system."""
    from app.campaigns import create_campaign
    from engine.registry import catalogue_of

    return create_campaign(book, "Test campaign", tuple(catalogue_of({}))).id
