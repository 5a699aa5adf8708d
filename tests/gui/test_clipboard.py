"""Every copy obeys its chat's limit, and is checked."""

from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

import gui
from app.chat.style import Style, set_style
from gui.clipboard import Clipboard

LINES = [f"Line {number} of a long sheet." for number in range(200)]
TEXT = "\n".join(LINES)


def copy(window, markup_id):
    assert Clipboard.of(window.ctx).copy_document(TEXT, markup_id, "it")
    return QGuiApplication.clipboard().text()


@pytest.mark.parametrize(
    ("chat", "markup_id", "limit"), [("swtor", "text", 255), ("ffxiv", "text", 500), ("swtor", "markdown", 2000)]
)
def test_a_long_text_goes_a_message_at_a_time_and_nothing_is_lost(window, book, campaign, chat, markup_id, limit):
    set_style(book, Style(chat=chat))
    parts = [copy(window, markup_id)]
    while "Copy again" in window.toast.message:
        parts.append(copy(window, markup_id))
    assert max(map(len, parts)) <= limit and "".join(parts) == TEXT


def test_it_stays_whole_for_a_forum_or_with_shift(window, book, campaign, monkeypatch):
    assert copy(window, "bbcode") == TEXT
    monkeypatch.setattr(QGuiApplication, "keyboardModifiers", lambda: Qt.KeyboardModifier.ShiftModifier)
    assert copy(window, "text") == copy(window, "markdown") == TEXT


def test_nothing_else_writes_to_the_clipboard():
    sources = Path(gui.__file__).parent.rglob("*.py")
    assert [each.name for each in sources if "clipboard().set" in each.read_text(encoding="utf-8")] == ["clipboard.py"]
