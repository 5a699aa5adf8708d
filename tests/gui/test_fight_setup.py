import pytest
from PySide6.QtTest import QTest

from app import roster
from support.fights import hp
from support.window import click, dialog_of, press, type_text

SHEETS = {
    "Aria": {"rank": "master", "forms": {"makashi": "master"}, "mastered": ["telekinesis-ii"]},
    "Bren": {"rank": "knight", "forms": {"shii-cho": "master"}},
    "Holt": {"rank": "sergeant", "forms": {"assault": "expert"}, "weapons": ["blaster-rifle"]},
    "Darth Ire": {"rank": "master", "dark": True, "forms": {"juyo": "master"}},
}


@pytest.fixture
def dialog(window, book, campaign):
    for name, sheet in SHEETS.items():
        roster.create_character(book, campaign, name, {"anaxes": sheet})
    press(window, "Ctrl+Shift+N")
    return dialog_of(window)


def sides(dialog):
    return [entrant.side for entrant in dialog.lineup.entrants()]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ar vs br\n", ["", ""]),
        ("ar, br VS. dar\n", ["Party", "Party", "Enemies"]),
        ("ar\nbr\nvs dar\n", ["Party", "Party", "Enemies"]),
        ("ar, br vs ho vs dar\n", ["Party", "Party", "Enemies", "Side 3"]),
        ("ar, 2 Guard\n", ["Party", "Enemies", "Enemies"]),
    ],
)
def test_sides_are_typed_in_one_line(window, dialog, typed, expected):
    type_text(window, typed)
    assert sides(dialog) == expected


def test_tab_goes_from_the_names_to_the_first_fighter(window, dialog):
    type_text(window, "ar, br\n")
    press(window, *["Tab"] * 3)
    assert dialog.lineup.rows[0].side.hasFocus()


def test_two_jedi_and_a_trooper_fight_a_sith_and_four_guards_by_keyboard(window, dialog):
    type_text(window, "ar, br, ho vs dar, 4 Guard\n\n")
    session = window.ctx.fight.session
    type_text(window, "20 19 18 17 4 3 2 1\n")
    type_text(window, "telekinesis ii @dar 20 1\n")
    type_text(window, "sweep @g1 @g2 @g3 15 1 1 20\n")
    assert list(hp(session).values()) == [6, 5, 5, 4, 1, 1, 1, 3]
    for _ in range(500):
        if not session.fight.result:
            press(window, "Return")
    assert session.fight.result.winner in ("Party", "Enemies")


def test_a_duel_with_no_sheets_starts_from_two_names(window, dialog):
    click(dialog.chips["ultimate"])
    type_text(window, "Mox vs Pell\n\n")
    assert hp(window.ctx.fight.session) == {"Mox": 5, "Pell": 5}


def test_a_template_gives_numbered_copies_that_join_mid_fight(window, dialog, book, campaign):
    click(dialog.lineup.npc)
    npc = dialog_of(window)
    npc.editor.hp.editors["hp"].setValue(9)
    click(npc.keep)
    click(npc.ok)
    dialog.lineup.box.setFocus()
    type_text(window, "ar\n\n20 1\n")
    press(window, "Ctrl+=")
    dialog_of(window)
    type_text(window, "2 guard\n\n")
    assert hp(window.ctx.fight.session) == {"Guard": 9, "Aria": 6, "Guard 2": 9, "Guard 3": 9}
    assert len(roster.roster_rows(book, campaign)) == len(SHEETS)


@pytest.mark.parametrize(
    ("typed", "enemies"),
    [("ar vs Rancor", {"Rancor": 75}), ("ar, br vs Rancor, 2 imps", {"Rancor": 150, "Imp 1": 1, "Imp 2": 1})],
)
def test_in_intensity_those_after_vs_are_a_boss_and_trash(window, dialog, typed, enemies):
    click(dialog.chips["intensity"])
    dialog.lineup.box.setFocus()
    type_text(window, f"{typed}\n\n")
    assert {each.name: each.hp for each in window.ctx.fight.session.state.fighters if each.npc} == enemies


@pytest.mark.parametrize(
    ("typed", "name"),
    [("guards", "Guard"), ("Sith Acolytes", "Sith Acolyte"), ("Nexus", "Nexus"), ("Witches", "Witches")],
)
def test_a_plural_names_each_of_them(window, dialog, typed, name):
    type_text(window, f"2 {typed}\n")
    assert [each.name for each in dialog.lineup.entrants()] == [f"{name} 1", f"{name} 2"]


def test_a_number_typed_behind_the_dash_is_kept(window, dialog):
    click(dialog.lineup.npc)
    box = dialog_of(window).editor.hp.editors["hp"]
    box.lineEdit().end(False)
    QTest.keyClicks(box, "12")
    assert box.value() == 12
