import pytest
from PySide6.QtCore import Qt

from gui.systems.anaxes.tab import AnaxesTab
from support.window import click, press, type_text


@pytest.fixture
def tab(window):
    press(window, "Ctrl+N")
    type_text(window, "Aria\n")
    return window.findChild(AnaxesTab)


def choose_rank(tab, rank):
    tab.rank.value = rank
    tab.rank.activated.emit(tab.rank.currentIndex())


def test_ticking_an_ability_explains_that_one(tab):
    page = tab.open_part("Abilities")
    page.items["telekinesis-i"].setCheckState(0, Qt.CheckState.Checked)
    assert page.detail.text().startswith("Telekinesis I:") and tab.sheet.abilities == ("telekinesis-i",)


def test_pips_set_a_level_and_points_and_undo_takes_them_back(window, tab):
    choose_rank(tab, "master")
    makashi = tab.open_part("Forms").rows["makashi"]
    click(makashi.pips, makashi.pips.centre_of(4).toPoint())
    assert makashi.bonuses.text() == "Atk +3   Def +3"
    assert "Contentious Opportunity" in makashi.traits.text()
    makashi.points.setFocus()
    type_text(window, "2")
    assert (tab.sheet.combat_points, makashi.bonuses.text()) == ({"makashi": 2}, "Atk +5   Def +5")
    press(window, "Ctrl+Z", "Ctrl+Z")
    assert (tab.sheet.forms, makashi.pips.level) == ({}, 0)


def test_a_military_rank_shows_tp_and_trooper_forms(tab):
    rows = tab.open_part("Forms").rows
    assert "assault" not in rows
    choose_rank(tab, "sergeant")
    assert (tab.pool.name, tab.pool.text) == ("TP", "14")
    assert rows["assault"].isVisibleTo(tab)
    assert not rows["makashi"].isVisibleTo(tab)


def test_abilities_are_found_learnt_mastered_and_checked(window, tab, monkeypatch):
    page = tab.open_part("Abilities")
    page.search.setFocus()
    type_text(window, "speed\n")
    assert tab.sheet.abilities == ("force-speed",)
    monkeypatch.setattr("gui.systems.anaxes.abilities.app_die", lambda sides: 3)
    press(window, "Return")
    assert (tab.sheet.abilities, tab.sheet.mastered) == ((), ("force-speed",))
    click(page.roll)
    assert "3, a minimal success" in page.verdict.text()


def test_variants_and_weapons_are_chips(tab):
    tab.save("forms", forms={"makashi": "expert", "assault": "beginner"})
    page = tab.open_part("Style and gear")
    click(page.variants["makashi", "jar-kai"])
    click(page.weapons["blaster-rifle"])
    assert (tab.sheet.variants, tab.sheet.weapons) == ({"makashi": ("jar-kai",)}, ("blaster-rifle",))
    assert not page.weapons["grenades"].isVisibleTo(tab)
