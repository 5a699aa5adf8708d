"""The Combat Proficiencies sheet tab, driven with clicks and keys."""

import pytest
from PySide6.QtWidgets import QApplication, QPushButton

from app.roster import create_character
from engine.records import Character
from gui.roster.sheet import SheetPane
from support.window import click, dialog_of, press, settle, type_text

ODD_NAME = "<b>&<img src=x>"


def show(window, name="Aria", **sheet):
    character = create_character(window.ctx.book, window.ctx.campaign_id, name, {"proficiencies": sheet})
    window.ctx.character_wanted.emit(character.id)
    settle()
    tab = window.findChild(SheetPane).open_tab("Proficiencies")
    settle()
    return tab


def stored(tab, character_id=None):
    return tab.ctx.book.get(Character, character_id or tab.character.id).sheets["proficiencies"]


def first_row(tab):
    model = tab.table.model()
    return [model.index(0, column).data() for column in range(model.columnCount())]


def enter(window, widget, text):
    widget.setFocus()
    press(window, "Ctrl+A", "Backspace")
    type_text(window, text)


def choose(combo, text):
    combo.setCurrentIndex(combo.findText(text))
    combo.activated.emit(combo.currentIndex())
    settle()


def named(tab, name):
    return next(each for each in tab.findChildren(QPushButton) if each.accessibleName() == name and each.isVisible())


def test_the_weapon_table_follows_each_edit_and_its_undo(window, qtmodeltester):
    tab = show(window)
    widgets = tab.controls.widgets
    choose(widgets["weapon"], "Blaster Pistol")
    enter(window, widgets["dexterity"], "3\n")
    widgets["ranks.pistols"].setFocus()
    type_text(window, "2")
    assert first_row(tab) == ["Blaster Pistol", "3d6", "", "+0", "+5", "+3", "+0", "−5"]
    assert QApplication.focusWidget() is widgets["ranks.pistols"]
    choose(tab.suit, "Battle Armour")
    assert first_row(tab)[4] == "+0"
    click(widgets["armour-ranks.medium"])
    assert (first_row(tab)[4], tab.bought.text()) == ("+5", "3 proficiencies bought")
    press(window, "Ctrl+Z")
    assert (first_row(tab)[4], widgets["armour-ranks.medium"].isChecked()) == ("+0", False)
    qtmodeltester.check(tab.table.model())


def test_a_house_default_is_marked_until_it_is_typed_over(window):
    tab = show(window, dexterity=2)
    reflex = tab.controls.widgets["reflex"]
    assert reflex.placeholderText() == "12"
    enter(window, reflex, "17\n")
    assert stored(tab)["reflex"] == 17
    enter(window, reflex, "\n")
    assert "reflex" not in stored(tab)


def test_a_half_typed_number_stays_with_its_own_character(window):
    tab = show(window)
    first = tab.character.id
    enter(window, tab.controls.widgets["strength"], "4")
    show(window, "Bren")
    assert (stored(tab, first), stored(tab)) == ({"strength": 4}, {})


def test_an_own_weapon_is_checked_renamed_and_removed(window):
    tab = show(window)
    click(tab.new_weapon)
    dialog = dialog_of(window)
    type_text(window, "Axe")
    choose(dialog.form.editors["group"], "Exotic")
    enter(window, dialog.form.editors["damage"], "lots\n")
    assert "is not dice" in dialog.error.text()
    enter(window, dialog.form.editors["damage"], "2d6 + 1\n")
    tab.controls.widgets["exotic-ranks.Axe"].setFocus()
    type_text(window, "3")
    assert first_row(tab)[:3] == ["Axe", "2d6+1", "+3"]
    click(named(tab, "Edit Axe"))
    enter(window, dialog_of(window).form.editors["name"], f"{ODD_NAME}\n")
    assert first_row(tab)[:3] == [ODD_NAME, "2d6+1", "+3"]
    click(named(tab, f"Edit {ODD_NAME}"))
    click(dialog_of(window).remove)
    assert first_row(tab)[0] == "Unarmed"


@pytest.mark.parametrize("typed", ["+2 attack, perception -1", "attack: 2; -1 perception"])
def test_own_armour_starts_from_the_suit_worn(window, typed):
    tab = show(window, armour={"suit": "blast-vest"})
    click(tab.edit_armour)
    dialog = dialog_of(window)
    enter(window, dialog.form.editors["equipment"], "shiny\n")
    assert "is not an equipment bonus" in dialog.error.text()
    enter(window, dialog.form.editors["equipment"], f"{typed}\n")
    equipment = {"attack": 2, "perception": -1}
    assert stored(tab)["armour"] == {"name": "Blast Vest", "class": "light", "soak": 2, "equipment": equipment}


def test_gear_is_added_and_removed(window):
    tab = show(window)
    for _ in range(2):
        choose(tab.controls.widgets["gear"], "Knife")
    click(named(tab, "Remove Knife"))
    assert stored(tab)["gear"] == ["knife"]


def test_unknown_ids_survive_other_edits_and_can_be_removed(window):
    tab = show(window, weapon="ray-gun", perks=["luck"], ranks={"vaapad": 2})
    click(tab.controls.widgets["perks.martial-arts"])
    assert stored(tab) == {"weapon": "ray-gun", "perks": ["luck", "martial-arts"], "ranks": {"vaapad": 2}}
    click(named(tab, "Remove luck"))
    assert stored(tab)["perks"] == ["martial-arts"]


def test_tab_reaches_every_control_in_reading_order(window):
    tab = show(window)
    widgets = tab.controls.widgets
    widgets["strength"].setFocus()
    visited = []
    while (focused := QApplication.focusWidget()) not in visited and tab.isAncestorOf(focused):
        visited.append(focused)
        press(window, "Tab")
    assert set(widgets.values()) <= set(visited)
    assert visited.index(widgets["exotic-ranks.Bowcaster"]) < visited.index(widgets["ranks.shii-cho"])
