import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication, QToolButton

from app.roster import create_character
from engine.core.entrants import Entrant
from gui.play.setup import SetupDialog
from gui.systems.intensity.party_model import Column
from support.fights import begin, hp, log_of
from support.window import click, dialog_of, open_fight, press, restart, settle, type_text

EIGHT = ["Aria", "Bren", "Cade", "Dessa", "Eirik", "Fenna", "Garrick", "Hilde"]


def open_grid(window, campaign, names=EIGHT, boss_hp=600):
    cast = [*(Entrant(name, "Party") for name in names), Entrant("Ifrit", "Enemies", start={"enemy": True}, hp=boss_hp)]
    return open_fight(window, begin(window.ctx.book, campaign, "intensity", cast).fight.id).panel


def cell(grid, name, column):
    row = next(index for index, line in enumerate(grid.model.lines) if line.name == name)
    return grid.model.index(row, column)


def shown(grid, name, *columns):
    return [cell(grid, name, column).data() for column in columns]


def click_cell(grid, name, column):
    click(grid.view.viewport(), grid.view.visualRect(cell(grid, name, column)).center())


def pick(*labels):
    """From the menu that is open, and its submenus."""
    menu = top = QApplication.activePopupWidget()
    for label in labels:
        item = next(each for each in menu.actions() if each.text().partition("\t")[0] == label)
        menu = item.menu()
    top.hide()
    item.trigger()
    settle()


def open_setup(window):
    window.ctx.book.set_setting("system", "intensity")
    SetupDialog(window.ctx).open()
    return dialog_of(window)


def test_an_eight_player_boss_fight_through_two_intensities(window):
    dialog = open_setup(window)
    QApplication.clipboard().setText("\n".join(EIGHT))
    click(dialog.extra.paste)
    dialog.extra.turns.setValue(2)
    assert dialog.extra.sum.text() == "15 × 8 players × 2 = 240 HP"
    dialog.extra.boss.setFocus()
    type_text(window, "Ifrit\n")
    click(dialog.ok)
    grid = window.page.fight.panel
    session = grid.driver.session
    tester = QAbstractItemModelTester(grid.model, QAbstractItemModelTester.FailureReportingMode.Warning, grid)

    # Aria's 21 is mistyped, and Cade's die comes before his action.
    type_text(window, "12\nhil 25\nbren guard\ncade 8\ndes infuse aria\neir 10\nfen ms 3\ncade shield hilde\n")
    assert "1 to act: Garrick" in grid.status.text()
    type_text(window, "gar 5\n")
    assert hp(session)["Ifrit"] == 240 - (12 + 6 + 5) - 25 - 10 - 5
    type_text(window, "aria 21")
    assert "corrects" in grid.status.text()
    press(window, "Return")
    assert hp(session)["Ifrit"] == 240 - (21 + 10 + 5) - 25 - 10 - 5 == 164
    assert shown(grid, "Aria", Column.DIE, Column.TAG) == ["21", "[36dmg, 50HP+3]"]
    assert shown(grid, "Hilde", Column.DIE, Column.SHIELD) == ["25", "+11"]
    assert shown(grid, "Fenna", Column.ACTION, Column.COOLDOWN) == ["Mass shield", "CD"]

    press(window, "F9")
    type_text(window, "ifrit 20\nhil 2\naria 20\n4\n")
    assert "5 to roll: Cade, Dessa" in grid.status.text()
    assert [shown(grid, name, Column.TARGET) for name in ("Aria", "Bren")] == [["Held"], ["Hit"]]
    type_text(window, "19\n21\n22\n1\n23\n")
    assert list(hp(session).values()) == [50, 48, 43, 50, 50, 43, 50, 50, 164]

    type_text(window, "end\nintensity 2\n")
    assert shown(grid, "Aria", Column.DIE, Column.SHIELD) == ["d50", ""]
    type_text(window, "bren heal cade 20\naria 50\ncade 44\ndes 40\neir 29\n")
    assert (hp(session)["Cade"], hp(session)["Ifrit"]) == (50, 1)
    type_text(window, "hilde 1\n")
    assert session.fight.result.winner == "Party"
    assert not [line for line in log_of(session) if "Not played" in line]
    assert tester.model() is grid.model


def test_the_model_keeps_qts_rules(window, campaign, qtmodeltester):
    grid = open_grid(window, campaign)
    type_text(window, "aria hasten bren\n")
    qtmodeltester.check(grid.model)


def test_twenty_four_players_fit_and_are_entered_from_the_keyboard(window, campaign):
    grid = open_grid(window, campaign, [f"Player {number}" for number in range(1, 25)])
    assert grid.view.verticalScrollBar().maximum() == 0
    assert grid.view.horizontalHeader().length() <= grid.view.viewport().width()
    type_text(window, "10\n" * 24 + "end\n20\n" + "19\n20\n" * 12)
    assert list(hp(grid.driver.session).values()) == [40, 50] * 12 + [360]


def test_a_refusal_stays_in_the_box_with_its_cause(window, campaign):
    grid = open_grid(window, campaign)
    type_text(window, "bren 30\n")
    assert (grid.box.text(), "a d25 has no 30" in grid.status.text()) == ("bren 30", True)


def test_the_mouse_chooses_actions_and_corrects_dice(window, campaign):
    grid = open_grid(window, campaign)
    click_cell(grid, "Bren", Column.ACTION)
    pick("Shield", "Cade")
    for die in ("7", "9"):
        click_cell(grid, "Bren", Column.DIE)
        type_text(window, f"{die}\n")
        assert shown(grid, "Cade", Column.SHIELD) == [f"+{die}"]
    click_cell(grid, "Bren", Column.TARGET)
    pick("Aria")
    assert shown(grid, "Aria", Column.SHIELD) + shown(grid, "Cade", Column.SHIELD) == ["+9", ""]


def test_an_enemy_is_aimed_and_intercepted_with_the_mouse(window, campaign):
    grid = open_grid(window, campaign)
    click(grid.end)
    click_cell(grid, "Ifrit", Column.TARGET)
    dialog = dialog_of(window)
    dialog.form.aim(["Aria"])
    click(dialog.ok)
    click_cell(grid, "Bren", Column.ACTION)
    pick("Intercept for", "Aria")
    type_text(window, "ifrit 20\naria 1\nbren 20\n")
    assert (hp(grid.driver.session)["Aria"], grid.driver.session.open) == (50, None)


def test_a_dynamis_action_and_the_refill(window, campaign):
    grid = open_grid(window, campaign)
    press(window, "Right")
    pick("Dynamis action…")
    click(dialog_of(window).ok)
    assert shown(grid, "Aria", Column.DYNAMIS) == [""]
    click(grid.levels[2])
    type_text(window, "yes\n")
    assert shown(grid, "Aria", Column.DYNAMIS, Column.DIE) == ["◆", "d50"]


def test_delete_undo_and_looking_back(window, campaign):
    grid = open_grid(window, campaign)
    type_text(window, "5\n7\n")
    press(window, "Up", "Up", "Del")
    assert hp(grid.driver.session)["Ifrit"] == 593
    press(window, "Ctrl+Z")
    assert shown(grid, "Ifrit", Column.HP) == ["588"]
    press(window, "Alt+Up")
    assert shown(grid, "Ifrit", Column.HP) + shown(grid, "Bren", Column.DIE) == ["595", ""]


def test_the_summary_is_copied_and_a_declared_action_survives_a_restart(window, campaign):
    grid = open_grid(window, campaign)
    type_text(window, "12\nbren shield aria\n")
    click(grid.copy)
    assert "Aria [12dmg, 50HP]" in QApplication.clipboard().text()
    fight_id = grid.driver.session.fight.id
    grid = open_fight(restart(window), fight_id).panel
    assert shown(grid, "Bren", Column.ACTION, Column.TARGET, Column.DIE) == ["Shield", "Aria", "d12"]


def test_a_name_stays_text(window, campaign):
    grid = open_grid(window, campaign, ["<b>&<img src=x>", "Bren"])
    assert "<img" not in cell(grid, "<b>&<img src=x>", Column.NAME).data(Qt.ItemDataRole.ToolTipRole)


@pytest.mark.parametrize("source", ["last", "everyone"])
def test_the_party_comes_from_the_last_fight_or_the_roster(window, campaign, source):
    for name in EIGHT[:3]:
        create_character(window.ctx.book, campaign, name)
    open_grid(window, campaign, EIGHT[:3])
    dialog = open_setup(window)
    click(dialog.extra.add_boss)
    click(getattr(dialog.extra, source))
    click(dialog.extra.add_mobs)
    click(dialog.ok)
    session = window.page.fight.driver.session
    assert hp(session) == {"Boss": 15 * 3 * 5, "Aria": 50, "Bren": 50, "Cade": 50, "Mob 1": 1, "Mob 2": 1, "Mob 3": 1}
    assert session.state.active(enemy=False) == ("Aria", "Bren", "Cade")
    assert session.seats["Aria"].dice == "faces"


def test_one_roll_hits_several_enemies_with_the_dms_leave(window, campaign):
    foes = [Entrant(name, "Enemies", start={"enemy": True}, hp=30) for name in ("Drake", "Imp")]
    screen = open_fight(
        window, begin(window.ctx.book, campaign, "intensity", [Entrant("Kirion", "Party"), *foes]).fight.id
    )
    type_text(window, "kir attack drake imp 12")
    press(window, "Ctrl+Return")
    assert hp(screen.driver.session) == {"Kirion": 50, "Drake": 18, "Imp": 18}


def test_variable_intensity_waits_for_the_fight_to_begin(window, campaign):
    grid = open_grid(window, campaign)
    (variable,) = (each for each in grid.findChildren(QToolButton) if each.accessibleName().startswith("Variable"))
    assert variable.isEnabled()
    press(window, "Ctrl+Z")
    assert not grid.driver.session.state.started and not variable.isEnabled()
