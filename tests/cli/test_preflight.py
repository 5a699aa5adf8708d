import pytest

from cli.main import main
from gui import preflight


@pytest.fixture(autouse=True)
def _linux(monkeypatch):
    monkeypatch.setattr(preflight.sys, "platform", "linux")
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def test_a_missing_library_gives_the_install_line(monkeypatch, capsys):
    monkeypatch.setattr(preflight, "_loads", lambda library: library not in ("libEGL.so.1", "libxcb-cursor.so.0"))
    assert main([]) == 2
    assert "sudo apt install libegl1 libxcb-cursor0\n" in capsys.readouterr().err


def test_no_display_is_said_plainly(monkeypatch, capsys):
    monkeypatch.setattr(preflight, "_loads", lambda library: True)
    assert main([]) == 2
    assert "no display" in capsys.readouterr().err
