"""The Help menu's two dialogs."""

from importlib.metadata import version

from PySide6.QtGui import QKeySequence

from engine.core.views import Section
from engine.registry import CREDITS
from gui import registry
from gui.widgets.basics import label
from gui.widgets.dialog import Dialog
from gui.widgets.sections import SectionView
from gui.window import MainWindow

_ROLL_BOX = (
    ("Enter", "Play the highlighted action or choice"),
    ("17 12, Enter", "Play it with these dice, in the order shown"),
    ("Letters", "Search the actions, the DM's included"),
    ("↑ ↓", "Highlight another action, choice or roll"),
    ("← →", "Aim at someone else"),
    ("@name", "Aim at whoever has those letters in their name; repeat it for several, or @all"),
    ("bren 14", "A name first: that fighter's roll, or their action out of turn"),
    ("Shift+Enter", "Declare the action and go on to the next of that side; defences then come in any order"),
    ("Tab", "Go to the action's targets and details"),
    ("Ctrl+Enter", "Allow a barred action; for a choice, always answer this way"),
    ("=17", "An announced total, with nothing added"),
    ("hit, miss", "In place of a total that you were not told, where the rules allow"),
    ("hit 3 -2", "No roll: 3 damage, and −2 on the target's next roll"),
    ("*", "The app rolls this one"),
    ("17+2, 17adv, 17dis", "The DM's modifier, advantage or disadvantage on that roll"),
    ("damage @aria 2", "A number after one of the DM's actions is its amount"),
    ("2d6+1d4, d20 adv parry, /roll d%", "Roll these dice into the log, with any label"),
    ("Esc", "Clear the box; if it is empty, take the open action back"),
    ("Alt+↑, Alt+↓", "Step through the fight"),
)
_TOURNAMENT = (
    ("Enter", "Start or open the selected duel"),
    ("Ctrl+B", "From the duel, back to its tournament"),
    ("Arrows, N", "Select another duel; the first that can be played"),
    ("1, 2", "Record that the upper or the lower entrant won"),
    ("R", "Forfeits, a draw, withdrawing, fighting again"),
)


def show_shortcuts(window: MainWindow) -> None:
    menus = tuple(
        (action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), text.rstrip("…"))
        for text, action in window.menus.commands.items()
        if not action.shortcut().isEmpty()
    )
    view = SectionView("Keyboard shortcuts")
    columns, catalogue = ("Keys", "What they do"), window.ctx.catalogue
    panels = {catalogue.label(id_): registry.load(place).keys for id_, place in registry.FIGHT_PANELS.items()}
    groups = {
        "In a fight": _ROLL_BOX,
        **{f"In {label}": keys for label, keys in panels.items() if keys},
        "In a tournament": _TOURNAMENT,
        "Menus": menus,
    }
    view.show_sections([Section(title, columns=columns, rows=rows) for title, rows in groups.items()])
    dialog = Dialog(window, "Keyboard shortcuts", view, accept=None)
    dialog.resize(640, 620)
    dialog.open()


def show_about(window: MainWindow) -> None:
    text = (
        "An unofficial fan tool for roleplay guilds who settle fights with dice. It never uses the network.\n\n"
        f"{CREDITS}\n\n"
        "Duelbook is under the MIT licence, and uses Qt under the LGPL, version 3.\n\n"
        f"Your data is in {window.ctx.book.home}"
    )
    body = label(text, wrap=True)
    dialog = Dialog(window, "About Duelbook", label(f"Duelbook {version('duelbook')}", "title"), body, accept=None)
    dialog.setMinimumWidth(480)
    dialog.open()
