import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from cli.main import build_parser, with_command
from engine.records import Character
from gui import handover
from gui.handover import Inbox, hand_over
from support.window import LEFT, click, dialog_of

SHARES = Path(__file__).parents[1] / "fixtures" / "share-1"


def drop(window, *urls, on=None):
    data = QMimeData()
    data.setUrls(urls)
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    place = on.mapTo(window, on.rect().center()) if on else QPoint(5, 5)
    events = [
        kind(QPointF(place), actions, data, LEFT, Qt.KeyboardModifier.ShiftModifier)
        for kind in (QDragEnterEvent, QDropEvent)
    ]
    QApplication.sendEvent(window.windowHandle(), events[0])
    if events[0].isAccepted():
        QApplication.sendEvent(window.windowHandle(), events[1])
        return events[1].dropAction()
    return None


@pytest.mark.parametrize("words", [["Aria Venn.DUELBOOK"], ["open", "Aria Venn.DUELBOOK"]])
def test_a_file_alone_is_opened_in_the_window(words):
    args = build_parser().parse_args(with_command(words))
    assert (args.module, args.files) == ("window", [Path("Aria Venn.DUELBOOK")])


def test_a_mistyped_command_is_no_file_but_the_windowed_program_takes_any(monkeypatch):
    assert with_command(["lst"]) == ["lst"]
    monkeypatch.setattr(sys, "stderr", None)
    assert with_command([__file__]) == ["open", __file__]


def test_dropped_files_are_offered_one_after_another(qtbot, window, book, tmp_path):
    files = [SHARES / "character.duelbook", tmp_path / "gone.duelbook"]
    assert drop(window, *(QUrl.fromLocalFile(str(path)) for path in files)) == Qt.DropAction.CopyAction
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    click(dialog_of(window).ok)
    assert len(book.all(Character)) == 1
    qtbot.waitUntil(lambda: "gone.duelbook: cannot be read" in window.toast.message)


def test_a_file_dropped_on_a_text_box_is_opened_and_not_typed(qtbot, window):
    drop(window, QUrl.fromLocalFile(str(SHARES / "character.duelbook")), on=window.page.search)
    assert window.page.search.text() == ""
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    dialog_of(window).reject()


def test_what_is_no_file_cannot_be_dropped(window):
    assert drop(window, QUrl("about:blank")) is None


def test_a_running_window_takes_the_files_of_a_second_start(qtbot, window, home):
    inbox, files = Inbox(home, window), [home / "Céline's sheet.duelbook"]
    assert not hand_over(home, files)
    inbox.open()
    with ThreadPoolExecutor() as other, qtbot.waitSignal(inbox.arrived, timeout=10_000) as arrival:
        handed = other.submit(hand_over, home, files)
    assert handed.result() and arrival.args == [files]
    inbox.close()
    assert not hand_over(home, files)


def test_a_window_that_does_not_answer_leaves_the_files_to_the_second_start(window, home, monkeypatch):
    monkeypatch.setattr(handover, "_PATIENCE_SECONDS", 0)
    inbox = Inbox(home, window)
    inbox.open()
    assert not hand_over(home, [home / "sheet.duelbook"])
    assert list((home / "to-open").iterdir()) == []
    inbox.close()
