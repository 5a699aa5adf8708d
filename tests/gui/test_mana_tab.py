"""Mana, awards, the history and the clock, through the window."""

import pytest
from PySide6.QtWidgets import QDialog, QScrollArea

from app.history import history_of
from app.roster import create_character, entrant_for
from engine.mana.sheet import POINTS
from engine.records import Character
from gui.systems.mana.tab import ManaTab
from support.fights import begin, log_of
from support.mana import KNIGHT
from support.window import click, dialog_of, open_fight, press, restart, settle, type_text


def open_tab(window, title="Mana"):
    tab = window.page.sheet.open_tab(title)
    settle()
    return tab


@pytest.fixture
def knight(window, book, campaign):
    def make(name="Aria", **keys):
        window.page.select(create_character(book, campaign, name, {"mana": KNIGHT | keys}).id)
        return open_tab(window)

    return make


def fill(window, field, text):
    field.setFocus()
    field.selectAll()
    type_text(window, text)


def award(window, tab, reason, **points):
    click(tab.ratio.award)
    dialog = dialog_of(window)
    for key, amount in points.items():
        fill(window, dialog.points[POINTS[key.replace("_", "-")]], str(amount))
    fill(window, dialog.reason, f"{reason}\n")


def standing(tab):
    return tab.pool.gauge.text, tab.ratio.points.text(), tab.ratio.standing.text


def test_from_student_to_a_fall_and_back(window):
    press(window, "Ctrl+N")
    type_text(window, "Aria Venn\n")
    tab = open_tab(window)
    fill(window, tab.training.codes["willpower"], "4d\n")
    fill(window, tab.training.codes["knowledge"], "3D6 + 2\n")
    click(tab.training.buttons["initial-roll"])
    type_text(window, "3 3 3 4\n")
    award(window, tab, "Trials", dsp=5, lsp=10, character_points=12)
    assert standing(tab) == ("13 / 13", "5 DSP : 10 LSP", "Light")

    click(tab.training.buttons["promote"])
    type_text(window, "3 4 4\n")
    click(tab.training.buttons["upgrade"])
    assert standing(tab) == ("20 / 20", "5 DSP : 10 LSP", "Tainted")
    assert tab.ratio.distance.text() == "1 more DSP reaches 3:5. 1 more LSP leaves 1:2."

    fill(window, tab.use.dice, "2")
    assert tab.use.items.text().splitlines() == ["2D raised", "A light use at 1:2"]
    assert (tab.use.amounts.text(), tab.use.pay.text()) == ("4\n+6", "Pay 10 mana · leaves 10")
    assert tab.pool.gauge.text == "20 / 20"
    press(window, "Return")

    award(window, tab, "Massacre", dsp=5)
    assert "Willpower roll of 16" in dialog_of(window).prompt.text()
    type_text(window, "\n4 4 4 3\n")
    assert standing(tab) == ("15 / 25", "10 DSP : 10 LSP", "Dark side")

    press(window, "Ctrl+T")
    type_text(window, "30\n")
    assert tab.pool.gauge.text == "22 / 25"
    award(window, tab, "Atonement", lsp=40)
    click(tab.ratio.come_back)
    press(window, "Return")
    assert standing(tab) == ("20 / 20", "10 DSP : 50 LSP", "Light")

    window = restart(window)
    told = [(line.tag, line.title, line.text) for line in reversed(open_tab(window, "History").view.lines.lines)]
    expected = [
        ("Mana", "", ["Willpower 4D", "13 (3, 3, 3, 4)", "base mana 0 → 13"]),
        ("Award", "+5 DSP, +10 LSP, +12 Character Points · Trials", ["5 DSP (0 → 5)", "10 LSP (0 → 10)"]),
        ("Promotion", "", ["13 = 11 (3, 4, 4) + 2 pips", "Apprentice", "13 ÷ 2 = 6", "13 → 19"]),
        ("Purchase", "−10 Character Points", ["(12 → 2)", "19 → 20"]),
        ("Mana", "", ["4 for 2D raised, +6 for a light use at 1:2", "10/20"]),
        ("Award", "+5 DSP · Massacre", ["(5 → 10)", "15 against 16: fails", "20 → 25, base 20 + 25%", "15/25"]),
        ("Recharge", "30 minutes passed", ["15/25 → 22/25", "10% a tick"]),
        ("Award", "+40 LSP · Atonement", ["(10 → 50)"]),
        ("Side", "", ["Returns to the light", "25 → 20", "20/20"]),
    ]
    assert [line[:2] for line in told] == [line[:2] for line in expected]
    for (_, _, text), (_, _, parts) in zip(told, expected, strict=True):
        assert [part for part in parts if part not in text] == []


def test_a_dice_code_is_tidied_and_nonsense_is_explained_and_not_saved(window, knight):
    tab = knight()
    field = tab.training.codes["willpower"]
    fill(window, field, "5d6 + 1\n")
    assert (field.text(), tab.sheet.willpower) == ("5D+1", "5D+1")
    fill(window, field, "5d8\n")
    assert "six-sided" in tab.training.error.text()
    assert (field.text(), tab.sheet.willpower) == ("5d8", "5D+1")
    assert not knight("Bren").training.error.isVisible()
    assert field.text() == "4D"


def test_tap_kept_power_and_exhaustion(window, knight):
    tab = knight()
    click(tab.pool.tap)
    type_text(window, "16\n")
    fill(window, tab.use.dice, "4")
    click(tab.use.flags["keep"])
    click(tab.use.pay)
    assert (tab.pool.gauge.text, tab.use.flags["keep"].isChecked()) == ("17 / 25", False)
    click(tab.pool.drops["telekinesis"])
    assert tab.sheet.kept == ()
    fill(window, tab.use.dice, "9\n")
    assert (tab.pool.gauge.text, tab.use.notes.text()) == ("17 / 25", "⚠  Needs 18 mana, has 17")
    click(tab.use.pay)
    assert (tab.pool.gauge.text, tab.sheet.exhausted) == ("0 / 25", True)
    assert "No recharge for 3 more ticks" in tab.pool.facts.text()
    press(window, "Ctrl+Z")
    assert tab.pool.gauge.text == "17 / 25"


def test_a_barred_action_says_why_and_the_dm_may_allow_it(window, knight):
    tab = knight(willpower="3D")
    click(tab.pool.tap)
    assert dialog_of(window).ok.text() == "Allow it"
    press(window, "Return")
    type_text(window, "6 6 6\n")
    assert tab.pool.gauge.text == "25 / 25"


def test_a_power_of_ones_own_with_its_dice(window, knight):
    tab = knight(powers=[])
    fill(window, tab.powers.other, "<b>Mind & Matter\n")
    fill(window, tab.powers.codes["<b>Mind & Matter"], "3d+1\n")
    assert tab.use.power.currentText() == "<b>Mind & Matter 3D+1"
    fill(window, tab.use.dice, "3")
    fill(window, tab.use.difficulty.lineEdit(), "moderate\n")
    type_text(window, "3 3 4\n")
    assert "11 against 11: passes" in history_of(window.ctx.book, tab.character.id)[-1].text


def test_awarding_to_many_asks_each_who_falls_and_cancelling_saves_nothing(window, book, knight):
    for name, lsp in (("Aria", 1), ("Bren", 1), ("Cato", 50)):
        knight(name, lsp=lsp)
    press(window, "Ctrl+Shift+A")
    dialog = dialog_of(window)
    fill(window, dialog.points["DSP"], "1")
    click(dialog.all)
    assert [line.tag for line in dialog.preview.lines.lines] == ["", "About to fall", "About to fall"]
    click(dialog.ok)
    click(dialog_of(window).decline)
    press(window, "Escape")
    assert [each.sheets["mana"].get("dsp", 0) for each in book.all(Character)] == [0, 0, 0]
    click(dialog.ok)
    click(dialog_of(window).decline)
    type_text(window, "\n16\n")
    assert [each.sheets["mana"]["alignment"] for each in book.all(Character)] == ["dark", "grey", "light"]
    assert not [each for each in window.findChildren(QDialog) if each.isVisible()]


def test_a_mistaken_entry_is_reversed_from_the_keyboard(window, knight):
    tab = knight(lsp=50)
    award(window, tab, "Wrong person", dsp=3)
    award(window, tab, "Right person", dsp=1)
    history = open_tab(window, "History")
    fill(window, history.search, "wrong")
    history.view.setFocus()
    press(window, "Down", "Delete")
    assert [line.tag for line in history.view.lines.lines] == ["Award, reversed"]
    assert open_tab(window).ratio.points.text() == "1 DSP : 50 LSP"


def test_the_clock_previews_and_undoes(window, knight):
    tab = knight(spent="12")
    press(window, "Ctrl+T")
    dialog = dialog_of(window)
    click(dialog.presets["1 day"])
    assert dialog.reading.text() == "Day 1, 00:00  →  Day 2, 00:00"
    assert [(line.title, line.text) for line in dialog.preview.lines.lines] == [
        ("Aria", "Mana 8/20 → 20/20 (10% a tick)")
    ]
    click(dialog.ok)
    assert tab.pool.gauge.text == "20 / 20"
    press(window, "Ctrl+Z")
    assert (tab.pool.gauge.text, window.ctx.campaign.clock) == ("8 / 20", 0)


def test_an_npc_sheet_is_edited_without_a_history(window, book, campaign):
    tab = ManaTab(window.ctx)
    tab.saver = lambda edited, _label: setattr(tab, "character", edited)
    tab.character = Character(id="", campaign=campaign, name="", sheets={"mana": KNIGHT})
    tab.refresh(switched=True)
    tab.edit("base mana", mana=30)
    tab.play("use", {"d": 2})
    assert (tab.sheet.mana, tab.sheet.spent, book.all(Character)) == (30, "4", [])


def test_the_tab_is_no_wider_than_a_line_of_its_own_text(window, knight):
    tab = knight(dsp=5, lsp=10)
    click(tab.use.flags["force-point"])
    assert tab.findChild(QScrollArea).widget().minimumSizeHint().width() <= tab.fontMetrics().horizontalAdvance(
        "n" * 90
    )


def test_a_power_in_a_fight_is_paid_only_once_its_cost_is_confirmed(window, book, campaign, knight):
    aria = knight(dsp=5, lsp=10, skills={"telekinesis": "3D"}).character
    open_fight(window, begin(book, campaign, "ultimate", [entrant_for(aria, ["mana"]), "Bren"]).fight.id)
    session = window.ctx.fight.session
    type_text(window, "use\n")
    assert session.waiting[0].ask.prompt.startswith("12 mana for Telekinesis: 6 for 3D raised, +6")
    press(window, "Return")
    assert log_of(session)[-1].endswith("(8/20 mana)")


def test_a_power_is_ticked_given_its_dice_and_unticked(window, knight):
    tab = knight(powers=[])
    tab.powers.known["telekinesis"].click()
    fill(window, tab.powers.codes["telekinesis"], "3d + 1\n")
    assert (tab.sheet.powers, tab.sheet.skills) == (("telekinesis",), {"telekinesis": "3D+1"})
    tab.powers.known["telekinesis"].click()
    assert tab.sheet.powers == ()
