"""Draw the manual's pictures of the window into docs/images, from the sample campaign."""

import os
import random
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from app.book import Book
from app.fights.session import Session
from app.fights.start import start_fight
from app.missions.encounters import enemies_named
from app.missions.plan import Encounter, PlannedCheck, save_encounter
from app.missions.running import check_action
from app.roster import entrant_for
from app.sample import create_sample
from app.systems.custom.library import create_system, templates
from engine.core.entrants import PARTY
from engine.records import Character
from gui.main import make_app
from gui.play.page import PlayPage
from gui.rules.page import RulesPage
from gui.window import MainWindow

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SEED = 4
_SETTLE_MS = 1500
_LONG_RUN_MS = 8000


def save(widget: QWidget, name: str, wait: int = _SETTLE_MS) -> None:
    QTest.qWait(wait)
    widget.grab().save(str(FOLDER / f"{name}.png"))


def open_tab(window: MainWindow, page: str, index: int) -> None:
    tabs = window.show_page(page).findChild(QTabWidget)
    assert tabs
    tabs.setCurrentIndex(index)


def draw_fight(window: MainWindow, fight_id: str) -> None:
    window.ctx.fight_wanted.emit(fight_id)
    page, dice = window.page, random.Random(SEED)
    assert isinstance(page, PlayPage) and page.fight
    page.fight.driver.session.roller = lambda sides: dice.randint(1, sides)
    while page.fight.driver.session.tip.number < 5:
        page.fight.console.enter()
    save(window, "fight")
    window.menus.commands["Compact view"].trigger()
    assert window.ctx.compact
    save(window.ctx.compact, "compact")
    window.ctx.compact.close()


def draw_mission(window: MainWindow) -> None:
    book, campaign = window.ctx.book, window.ctx.campaign_id
    party = [entrant_for(each, ["anaxes"], PARTY) for each in book.all(Character, campaign=campaign)]
    fight = start_fight(book, campaign, "anaxes", party, title="The Sunken Temple", is_mission=True)
    dice = random.Random(SEED)
    session = Session(book, fight.id, lambda sides: dice.randint(1, sides))

    def plan(name: str, enemies: str, checks: dict[str, PlannedCheck], notes: str = "") -> None:
        named = enemies_named(book, campaign, "anaxes", enemies)
        by_key = {str(place): enemy for place, enemy in enumerate(named)}
        save_encounter(book, fight, Encounter(name=name, enemies=by_key, checks=checks, notes=notes))

    door = PlannedCheck(name="Slice the door", difficulty=12)
    plan("The gate", "4 Guard", {"door": door}, "The captain can be bribed.")
    plan("The throne room", "7 Acolyte", {})
    session.act(check_action(session, "door", door))
    window.ctx.fight_wanted.emit(fight.id)
    save(window, "mission", _LONG_RUN_MS)


def draw_own_system(window: MainWindow) -> None:
    classes = next(each for each in templates() if each["name"] == "Stats and classes")
    page = window.show_page("rules")
    assert isinstance(page, RulesPage)
    page.systems.value = create_system(window.ctx.book, window.ctx.campaign_id, classes, classes["name"])
    page.systems.activated.emit(page.systems.currentIndex())
    save(window, "own-system", _LONG_RUN_MS)


def main() -> None:
    if sys.platform == "linux":
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    make_app()
    with TemporaryDirectory() as home, closing(Book(Path(home))) as book:
        _, duel = create_sample(book)
        window = MainWindow(book)
        window.set_theme("light")
        window.resize(1366, 730)
        window.show()
        save(window, "roster")
        open_tab(window, "rules", 1)
        save(window, "house-rules")
        open_tab(window, "lab", 1)
        save(window, "lab", _LONG_RUN_MS)
        window.set_theme("dark")
        draw_fight(window, duel.id)
        draw_mission(window)
        window.set_theme("light")
        draw_own_system(window)
        window.close()
        QApplication.processEvents()


if __name__ == "__main__":
    main()
