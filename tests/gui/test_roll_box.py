"""One roll box and one grammar: on the fight screen, over Intensity's grid and in the compact view."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication

from engine.core.entrants import Entrant
from engine.core.options import Action
from gui.fight.roll_box import RollBox
from support.fights import begin, hp, log_of
from support.window import click, open_fight, press, type_text

PARTY = ["Aria", "Bren", "Élodie", "K’vhen"]
KNIGHT = {"anaxes": {"rank": "knight"}}
IFRIT = Entrant("Ifrit", "Enemies", start={"enemy": True}, hp=60)


def skirmish(window, campaign, party=PARTY, guards=4):
    cast = [Entrant(f"Guard {n}", "Enemies", npc=True) for n in range(1, guards + 1)]
    cast += [Entrant(name, "Party", KNIGHT) for name in party]
    return open_fight(window, begin(window.ctx.book, campaign, "anaxes", cast).fight.id)


def raid(window, campaign):
    cast = [*(Entrant(name, "Party") for name in PARTY), IFRIT]
    return open_fight(window, begin(window.ctx.book, campaign, "intensity", cast).fight.id)


@pytest.mark.parametrize("fight", [skirmish, raid])
@pytest.mark.parametrize("compact", [False, True])
def test_the_same_entries_work_everywhere(window, campaign, fight, compact):
    view = screen = fight(window, campaign)
    session, top = screen.driver.session, window
    if compact:
        press(window, "Ctrl+M")
        view = top = window.ctx.compact
    assert len(view.findChildren(RollBox)) == 1
    before = hp(session)
    type_text(top, "!r 1d20 parry\ndam @elo 2\ndam k'vhen 1\n")
    assert "The DM rolls d20 (parry)" in log_of(session)
    assert [before[name] - hp(session)[name] for name in PARTY] == [0, 0, 2, 1]


def test_four_guards_attack_in_one_message_and_the_defences_come_in_any_order(window, campaign):
    session = skirmish(window, campaign).driver.session
    press(window, "F2")
    type_text(window, "side 11 12 13 14\n")
    press(window, "F2")
    assert (
        QApplication.clipboard()
        .text()
        .startswith(
            "Guard 1 attacks Aria (11). Guard 2 attacks Bren (12). "
            "Guard 3 attacks Élodie (13). Guard 4 attacks K'vhen (14)."
        )
    )
    type_text(window, "kv 2\nbren 20\n1 19\n")
    assert ([hp(session)[name] for name in PARTY], session.due) == ([3, 5, 5, 3], ("Aria",))


def test_shift_enter_declares_and_goes_on_to_the_next_of_that_side(window, campaign):
    screen = skirmish(window, campaign)
    type_text(window, "@bren 15")
    press(window, "Shift+Return")
    assert screen.console.prompt.text() == "Guard 2 declares"
    type_text(window, "bren 16\n")
    assert screen.console.prompt.text() == "Waiting for Bren"
    type_text(window, "bren 20 1\n")
    assert (hp(screen.driver.session)["Bren"], screen.driver.session.due) == (3, ("Guard 3",))


def test_a_name_first_acts_out_of_turn_and_an_ambiguous_aim_is_refused(window, campaign):
    screen = skirmish(window, campaign)
    type_text(window, "aria attack @guard\n")
    assert "could be Guard 1 or Guard 2" in screen.console.error.text()
    press(window, "Escape")
    type_text(window, "aria attack guard 2 19 3\n")
    assert (hp(screen.driver.session)["Guard 2"], screen.driver.session.due) == (1, ("Guard 1",))


def test_never_offer_this_silences_an_ally(window, book, campaign):
    shield = {"anaxes": {"rank": "knight", "abilities": ["force-barrier"]}}
    cast = [Entrant(f"Guard {n}", "Enemies") for n in (1, 2)] + [
        Entrant("Aria", "P", KNIGHT),
        Entrant("Bren", "P", shield),
    ]
    session = open_fight(window, begin(book, campaign, "anaxes", cast).fight.id).driver.session
    type_text(window, "@aria\n")
    assert session.due == ("Bren",)
    type_text(window, "never\n3 9\n@aria\n")
    assert session.due == ("Guard 2", "Aria")


def test_the_compact_view_runs_a_whole_intensity_fight(window, campaign):
    session = raid(window, campaign).driver.session
    press(window, "Ctrl+M")
    compact = window.ctx.compact
    type_text(compact, "10\nbren shield aria 4\nkv 12\n8\n")
    press(compact, "F9")
    type_text(compact, "ifrit aria bren 20\nbren 3\naria 2\nend\ncheck @bren 10\n12\n")
    assert [hp(session)[name] for name in ("Aria", "Bren", "Ifrit")] == [44, 40, 30]
    type_text(compact, "aria 20\nbren 10\n")
    assert session.fight.result.winner == "Party" and compact.height() == 500


def test_with_twelve_fighters_all_is_in_view_and_no_message_covers_it(window, campaign):
    screen = skirmish(window, campaign, [*PARTY, "Cade", "Dax"], guards=6)
    press(window, "F2")
    parts = [*screen.cards.cards.values(), *screen.console.rolls.lines, screen.log]
    assert window.toast.isVisible() and len(parts) == 15
    for part in parts:
        assert part.visibleRegion().boundingRect().height() == part.height()
        assert not window.toast.geometry().intersects(QRect(part.mapTo(window, part.rect().topLeft()), part.size()))


def test_a_name_in_arabic_does_not_turn_its_line(window, book, campaign):
    screen = open_fight(window, begin(book, campaign, "ultimate", ["علي", "محمد"]).fight.id)
    type_text(window, "12 3\n")
    block, checked = screen.log.document().begin(), 0
    while block.isValid():
        if "علي" in block.text() and " 12" in block.text():
            line, checked = block.layout().lineAt(0), checked + 1
            assert line.cursorToX(block.text().index("ل"))[0] < line.cursorToX(block.text().index("12"))[0]
        assert block.textDirection() == screen.layoutDirection()
        block = block.next()
    assert checked


def test_the_log_after_undo_and_redo_reads_as_a_fresh_one(window, book, campaign):
    fight_id = begin(book, campaign, "ultimate", ["Aria", "Bren"]).fight.id
    log = open_fight(window, fight_id).log
    type_text(window, "2 9\n" * 6)
    press(window, "Ctrl+Z", "Ctrl+Z", "Alt+Up", "Alt+Down")
    type_text(window, "12 3\n5\n")
    grown = log.toPlainText()
    window.page.close_fight()
    assert grown == open_fight(window, fight_id).log.toPlainText()


def test_the_dms_damage_falls_only_on_those_who_are_clicked(window, campaign):
    screen = skirmish(window, campaign)
    session, before = screen.driver.session, hp(screen.driver.session)
    type_text(window, "damage 2\n")
    assert hp(session) == before and screen.console.error.isVisible()
    form = screen.console.form
    assert form.params.values()["amount"] == 2
    widths = [each.sizeHint() for each in form.chips.values()]
    click(form.chips["Bren"])
    assert [each.sizeHint() for each in form.chips.values()] == widths
    click(screen.console.go)
    assert hp(session) == {**before, "Bren": 3}


def test_a_plural_or_a_side_aims_at_all_of_them(window, campaign):
    session = skirmish(window, campaign).driver.session
    type_text(window, "damage party 2\ndamage 1 guards\nheal 1 all\ndamage 1 guards\n")
    assert hp(session) == {**dict.fromkeys(PARTY, 4), **{f"Guard {n}": 2 for n in (1, 2, 3, 4)}}
    press(window, "F2")
    type_text(window, "damage guard 1 guard 2 2\n")
    press(window, "F2")
    assert "Guard 1 loses 2 HP. Guard 2 loses 2 HP. Guard 1, Guard 2: down." in QApplication.clipboard().text()


def test_a_side_attack_says_who_goes_for_whom(window, campaign):
    screen = skirmish(window, campaign, guards=3)
    type_text(window, "side bren aria")
    lines = screen.console.details.text.text().splitlines()
    assert lines[:3] == ["Guard 1 → Bren", "Guard 2 → Aria", "Guard 3 → Bren"]


def test_damage_is_the_dms_own_in_the_dm_turn_and_turns_are_posted_as_news(window, campaign):
    session = raid(window, campaign).driver.session
    type_text(window, "end\n")
    press(window, "F2")
    assert QApplication.clipboard().text() == "The DM turn begins. Next: Ifrit."
    type_text(window, "damage ifrit 40\ndam aria 5\nflat bren 7\n")
    assert [hp(session)[name] for name in ("Ifrit", "Aria", "Bren")] == [20, 45, 43]
    assert session.state["Ifrit"].pool("dynamis") == 1
    press(window, "F2")
    type_text(window, "end\n")
    press(window, "F2")
    assert QApplication.clipboard().text().startswith("A new round begins. Next:")


def test_an_enemys_own_power_is_typed_over_the_grid(window, campaign):
    screen = raid(window, campaign)
    session = screen.driver.session
    session.act(Action("dm-power", targets=("Ifrit",), params={"name": "Hellfire", "damage": 200}))
    type_text(window, "end\nifrit hell aria bren 10\nbren 11\naria 9\n")
    assert [hp(session)[name] for name in ("Aria", "Bren")] == [30, 50]
    model = screen.panel.model
    assert "Hellfire" in [model.cell(model.index(0, column)).text for column in range(model.columnCount())]


def test_a_defender_may_choose_a_special_defence_after_the_attack_is_typed(window, campaign):
    jumper = Entrant("Aria", sheets={"anaxes": {"rank": "knight", "abilities": ["force-jump"]}})
    session = open_fight(window, begin(window.ctx.book, campaign, "anaxes", ["Guard", jumper]).fight.id).driver.session
    type_text(window, "12\njump 11\n")
    assert ("Aria chooses Force Jump" in log_of(session), hp(session)["Aria"], session.due) == (True, 5, ("Aria",))
