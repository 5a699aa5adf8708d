"""Large rosters against an empty window's start, and a long fight against a shorter one."""

import compileall
import os
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from app.book import Book, new_id
from app.campaigns import create_campaign
from app.fights.session import Session
from app.fights.start import start_fight
from benchmarks.common import ROOT, against_empty, empty_window_seconds
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.steps import INITIATIVE
from engine.records import Character

RANKS = ("initiate", "padawan", "knight", "master")
FORMS = ("shii-cho", "makashi", "soresu", "ataru", "djem-so", "shien", "niman", "juyo")
REPEATS = 21

# The real entry point, up to the painted roster and its first sheet. It then closes the data, as a user's exit does.
_START = """
import os
def stop(page):
    usual(page)
    page.repaint()
    print("painted", flush=True)
    page.ctx.book.close()
    os._exit(0)
import app.home
def data_home(found=app.home.data_home):
    global usual
    from gui.roster.page import RosterPage
    if RosterPage.show_first_sheet is not stop:
        usual, RosterPage.show_first_sheet = RosterPage.show_first_sheet, stop
    return found()
app.home.data_home = data_home
from cli.main import main
main([])
"""


def fill_roster(home: Path, size: int) -> None:
    book, chance = Book(home), random.Random(size)
    campaign = create_campaign(book, "Guild", ("anaxes", "mana")).id
    with book.change("Fill", None) as command:
        for number in range(size):
            name = f"{''.join(chance.choices('aeiouklmnrstv', k=7)).capitalize()} {number}"
            sheets: dict[str, dict[str, object]] = {
                "anaxes": {"rank": chance.choice(RANKS), "forms": dict.fromkeys(chance.sample(FORMS, 2), "beginner")},
                "mana": {"mana": chance.randint(5, 40), "dsp": chance.randint(0, 5), "lsp": chance.randint(6, 40)},
            }
            command.put(Character(id=new_id(), campaign=campaign, name=name, player=name[:4], sheets=sheets))
    book.close()


def timed(work: Callable[[], object]) -> float:
    """Until the window has repainted."""
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    began = time.perf_counter()
    work()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()
    return time.perf_counter() - began


def sort_and_search(home: Path) -> dict[str, float]:
    """The slowest of six columns, and a first search that nearly everyone fits."""
    from PySide6.QtCore import Qt

    from gui.roster.page import RosterPage
    from gui.window import MainWindow

    sorts, searches = [], []
    for _ in range(5):
        window = MainWindow(Book(home))
        timed(window.show)
        timed(window.update)
        page = window.page
        assert isinstance(page, RosterPage)
        for column in ("player", "record", "mana"):
            if column not in page.model.columns:
                timed(partial(page.toggle_column, column))
        table, order = page.table, Qt.SortOrder.DescendingOrder
        sorts.append(max(timed(partial(table.sortByColumn, index, order)) for index in range(page.model.columnCount())))
        searches.append(timed(partial(page.search.setText, "a")))
        window.close()
        window.ctx.book.close()
    return {"sort": median(sorts), "search": median(searches)}


def long_fight(home: Path, steps: int) -> dict[str, Callable[[], object]]:
    """What is to be timed in a window on a fight of that length."""
    from gui.play.page import PlayPage
    from gui.window import MainWindow

    book = Book(home)
    campaign = create_campaign(book, "Guild", ("anaxes",)).id
    entrants = [Entrant(name, hp=100_000) for name in ("Aria", "Bren")]
    session = Session(book, start_fight(book, campaign, "anaxes", entrants).id)
    session.act(Action(INITIATIVE, targets=session.state.names))
    for _ in range(steps):
        session.act(session.system.plain_action(session.state))
    window = MainWindow(book)
    window.show()
    page = window.show_page("play")
    assert isinstance(page, PlayPage)

    def reopen() -> None:
        page.close_fight()
        page.open_fight(session.fight.id)

    def act() -> None:
        assert page.fight
        page.fight.console.enter()

    # The odds would be worked out in the idle moments of whichever window is timed next.
    book.set_setting("show-odds", False)
    return {"reopening": reopen, "an action": act, "an undo": partial(window.ctx.undo, session.fight.id)}


def action_seconds(home: Path, fighters: int) -> float:
    """An attack with the app's dice, from Enter until it is saved and painted, in a fight whose log fills a page.

    The odds are shown, as they are at first."""
    from gui.play.page import PlayPage
    from gui.window import MainWindow

    book = Book(home)
    campaign = create_campaign(book, "Guild", ("anaxes",)).id
    sheets = [{"anaxes": {"rank": "knight", "forms": {form: "beginner"}}} for form in FORMS[:2]]
    entrants = [Entrant(f"Fighter {n}", "AB"[n % 2], sheets[n % 2], hp=100_000) for n in range(fighters)]
    session = Session(book, start_fight(book, campaign, "anaxes", entrants).id)
    session.act(Action(INITIATIVE, targets=session.state.names))
    for _ in range(50):
        session.act(session.system.plain_action(session.state))
    window = MainWindow(book)
    window.show()
    page = window.show_page("play")
    assert isinstance(page, PlayPage)
    timed(partial(page.open_fight, session.fight.id))
    assert page.fight
    seconds = median(timed(page.fight.console.enter) for _ in range(REPEATS * 2))
    page.close_fight()
    timed(window.close)
    return seconds


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for package in ("engine", "resources", "db", "exchange", "app", "gui", "cli"):
        compileall.compile_dir(ROOT / package, quiet=1)  # As an installed copy is.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        homes = {size: Path(folder) / str(size) for size in (1_000, 10_000)}
        for size, home in homes.items():
            fill_roster(home, size)
        for size, home in homes.items():
            slower, larger = against_empty(_START, {"DUELBOOK_HOME": str(home)})
            print(f"start with {size:,}, to the first sheet: {slower:.2f}× the time, {larger:.2f}× the memory")
        empty = empty_window_seconds()
        print(f"empty window: {empty * 1000:.0f} ms")
        from gui.main import make_app

        make_app()
        for what, seconds in sort_and_search(homes[10_000]).items():
            print(f"{what} over 10,000: {seconds / empty:.2f}× the empty window's start")
        for fighters, what in ((2, "in a duel"), (50, "with 50 fighters")):
            seconds = action_seconds(Path(folder) / f"crowd-{fighters}", fighters)
            print(f"an action {what}: {seconds / empty:.2f}× the empty window's start ({seconds * 1000:.0f} ms)")
        short, long = (long_fight(Path(folder) / f"fight-{steps}", steps) for steps in (500, 5_000))
        for what in long:
            pairs = [(timed(long[what]), timed(short[what])) for _ in range(REPEATS)]
            ratio, seconds = median(one / other for one, other in pairs), median(one for one, _ in pairs)
            print(f"{what} at 5,000 steps: {ratio:.2f}× that at 500 ({seconds * 1000:.0f} ms)")


if __name__ == "__main__":
    main()
