from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt

from engine.core.entrants import Entrant
from engine.core.options import Action
from gui.systems.intensity.timer import TurnTimer
from support.fights import begin
from support.window import open_fight


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr("gui.systems.intensity.timer.time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.fixture
def screen(window, campaign):
    cast = [Entrant("Aria", "Party"), Entrant("Ifrit", "Enemies", start={"enemy": True}, hp=99)]
    return open_fight(window, begin(window.ctx.book, campaign, "intensity", cast).fight.id)


def choose(timer, text):
    next(action for action in timer.menu().actions() if action.text() == text).trigger()


def test_the_timer_counts_each_player_turn_and_never_ends_one(screen, clock):
    timer = screen.findChild(TurnTimer)

    def shown_at(seconds):
        clock.now = seconds
        timer.tick()
        return timer.text()

    assert timer.text() == "Timer"
    choose(timer, "2 minutes a turn")
    assert [shown_at(0), shown_at(61), shown_at(120)] == ["2:00", "0:59", "Time up"]
    assert not screen.driver.state.dm_turn
    for _ in range(2):
        screen.driver.act(Action("end-turn"))
    assert shown_at(130) == "1:50"
    assert not timer.focusPolicy() & Qt.FocusPolicy.ClickFocus


def test_every_view_of_a_fight_shows_the_same_count(screen, clock):
    timer = screen.findChild(TurnTimer)
    choose(timer, "2 minutes a turn")
    clock.now = 45
    compact = TurnTimer(screen.driver)
    assert compact.text() == "1:15"
    choose(compact, "5 minutes a turn")
    assert (timer.text(), compact.text()) == ("5:00", "5:00")
    clock.now = 45 + 300
    assert TurnTimer(screen.driver).text() == "Time up"
    choose(timer, "No time limit")
    assert compact.text() == "Timer"
