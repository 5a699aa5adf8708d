from engine.core.entrants import Entrant
from engine.core.options import Action
from gui.systems.intensity.timer import TurnTimer
from support.fights import begin
from support.window import open_fight


def test_the_timer_counts_each_player_turn_and_never_ends_one(window, campaign):
    cast = [Entrant("Aria", "Party"), Entrant("Ifrit", "Enemies", start={"enemy": True}, hp=99)]
    screen = open_fight(window, begin(window.ctx.book, campaign, "intensity", cast).fight.id)
    timer, clock = screen.findChild(TurnTimer), [0]
    timer.now = lambda: clock[0]

    def shown_at(seconds):
        clock[0] = seconds
        timer.tick()
        return timer.text()

    assert timer.text() == "Timer"
    next(action for action in timer.menu().actions() if action.text() == "2 minutes a turn").trigger()
    assert [shown_at(0), shown_at(61), shown_at(120)] == ["2:00", "0:59", "Time up"]
    assert not screen.driver.state.dm_turn
    for _ in range(2):
        screen.driver.act(Action("end-turn"))
    assert shown_at(130) == "1:50"
