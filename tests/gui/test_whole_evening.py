"""A mission from its plan to its report, with the players' dice read from a chat log as it grows."""

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from app import roster
from app.awards import other_points
from app.chat.style import Style, set_style
from app.history import history_of
from gui.chat.desk import ChatDesk
from gui.missions.addon import MissionAddon
from gui.play.summary import SummaryAddon
from support.fights import hp
from support.window import choose, click, dialog_of, press, settle, type_text

PLAYERS = ("Aria", "Bren", "Cade")
SECRETS = ("holocron", "trapdoor", "Bren's father", "47")


class Evening:
    def __init__(self, window, log):
        self.window, self.log = window, log

    def addon(self, kind):
        return self.window.page.fight.findChild(kind)

    @property
    def cards(self):
        return list(self.addon(MissionAddon).panel.cards.values())

    @property
    def session(self):
        return self.window.ctx.fight.session

    def roll(self, **faces):
        with self.log.open("a", encoding="utf-8") as file:
            for name, face in faces.items():
                file.write(f"{name}: for the Order!\n{name} rolls {face} (1-20)\n")
        ChatDesk.of(self.window.ctx.fight).watcher.look()
        settle()

    def make_the_villain(self):
        window = self.window
        press(window, "Ctrl+5")
        buttons = [each for each in window.page.findChildren(QPushButton) if each.isVisible()]
        click(next(each for each in buttons if each.text() == "New villain"))
        QApplication.activePopupWidget().actions()[0].trigger()
        QApplication.activePopupWidget().close()
        settle()
        type_text(window, "Darth Ire\n")
        entry = window.page.entry
        entry.editor.hp.editors["hp"].setValue(47)
        entry.notes.setPlainText("He is Bren's father.")
        entry.editor.setCurrentIndex(2)
        click(entry.editor.powers.add)
        dialog_of(window)
        type_text(window, "Ash Storm\n")

    def plan(self):
        window = self.window
        window.menus.commands["New mission…"].trigger()
        dialog = dialog_of(window)
        type_text(window, f"The Sunken Temple\n{', '.join(PLAYERS)}\n")
        choose(window, dialog.lineup.side_dice.combos["Party"], "Typed")
        click(dialog.ok)
        self.addon(MissionAddon).panel.notes.setPlainText("The holocron is a fake.")
        dialog = self.begin_encounter("The gate", "2 Guard")
        click(dialog.add_check)
        type_text(window, "Slice the door")
        press(window, "Tab", "Tab")
        type_text(window, "12")
        dialog.notes.setPlainText("There is a trapdoor.")
        click(dialog.ok)
        click(self.begin_encounter("The throne room", "ire").ok)

    def begin_encounter(self, name, enemies):
        click(self.addon(MissionAddon).panel.plan)
        dialog = dialog_of(self.window)
        type_text(self.window, f"{name}\n{enemies}\n")
        choose(self.window, dialog.dice, "Typed")
        dialog.in_order.setChecked(True)
        return dialog

    def play_the_gate(self):
        click(*self.cards[0].calls.values())
        self.roll(Cade=3, Aria=12)
        assert self.session.due == ("Bren",)
        self.roll(Bren=19)
        click(self.cards[0].start)
        for name, guard in (("Aria", "g1"), ("Bren", "g1"), ("Cade", "g2")):
            type_text(self.window, f"@{guard}\n")
            self.roll(**{name: 18})
            type_text(self.window, "4\n")
        type_text(self.window, "@cade 17\n")
        self.roll(Cade=2)
        assert hp(self.session) == {"Aria": 5, "Bren": 5, "Cade": 3, "Guard 1": 0, "Guard 2": 1}
        type_text(self.window, "\n")
        self.roll(Aria=15)
        type_text(self.window, "14\n")
        assert self.addon(SummaryAddon).headline.text() == "Won by Party in 2 rounds"

    def play_the_throne_room(self):
        click(self.cards[1].start)
        assert hp(self.session) == {"Aria": 5, "Bren": 5, "Cade": 3, "Darth Ire": 47}
        type_text(self.window, "act now @ire\nash storm @cade 10\n")
        self.roll(Cade=13)
        assert hp(self.session)["Cade"] == 1
        type_text(self.window, "end the fight\n")

    def award(self):
        dialog = dialog_of(self.window)
        dialog.story.setPlainText("The temple [sank] at dawn.")
        click(dialog.award)
        award = dialog_of(self.window)
        award.other_name.setEditText("Favour")
        award.other.setValue(2)
        click(award.ok)
        return dialog_of(self.window)


@pytest.fixture
def evening(window, book, campaign, tmp_path):
    for name in (*PLAYERS, "Dara"):
        roster.create_character(book, campaign, name, {"anaxes": {"rank": "knight"}})
    log = tmp_path / "chat.log"
    log.write_text("Aria rolls 1 (1-20)\n", encoding="utf-8")
    set_style(book, Style(chat="swtor", log_file=str(log)))
    return Evening(window, log)


def test_a_mission_from_its_plan_to_its_report(evening, window, book, campaign, qtbot, tmp_path):
    evening.make_the_villain()
    evening.plan()
    throne_room = evening.cards[1]
    qtbot.waitUntil(lambda: any("% to win" in each.text() for each in throne_room.findChildren(QLabel)), timeout=60_000)
    evening.play_the_gate()
    click(evening.addon(SummaryAddon).onward)
    evening.play_the_throne_room()
    press(window, "Ctrl+B")
    click(evening.addon(MissionAddon).wrap_up)
    dialog = evening.award()

    reports = []
    for button in (dialog.bbcode, dialog.markdown):
        click(button)
        reports.append(QApplication.clipboard().text())
    click(dialog.pdf)
    dialog_of(window).save_pdf(tmp_path / "report.pdf")
    reports.append(" ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages).split()))
    told = ("The gate", "Slice the door", "Aria (12), Bren (19)", "won in 2 rounds", "Darth Ire (unhurt)", "2 Favour")
    for report in reports:
        assert [words for words in told if words.lower() not in report.lower()] == []
        assert [secret for secret in SECRETS if secret in report] == []

    click(dialog_of(window).ok)
    assert evening.session.fight.result
    rows = roster.roster_rows(book, campaign)
    assert {row.name for row in rows if row.played} == set(PLAYERS)
    assert {row.name for row in rows if other_points(history_of(book, row.id)) == {"Favour": 2}} == set(PLAYERS)
