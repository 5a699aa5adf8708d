"""Best play as a user meets it: the win bar, Suggest, Sparring, the review and the sheet's advice."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from pytest import approx

from app.campaigns import save_campaign
from app.roster import create_character
from engine.core.entrants import Entrant
from engine.core.odds.review import Review, Swing
from engine.records import Campaign
from gui.odds.addon import OddsAddon
from gui.odds.suggest import SuggestCard
from gui.play.summary import SummaryAddon
from gui.review.plots import Waterfall
from gui.review.words import Telling, points
from gui.sparring.dialog import new_sparring
from gui.sparring.opponent import BestOpponent
from gui.systems.anaxes.tab import AnaxesTab
from support.fights import begin
from support.odds import BEST_CHECK_VALUE
from support.window import choose, click, dialog_of, open_fight, press, settle, type_text

PATIENCE = 120_000


def knight(form, level="master"):
    return {"anaxes": {"rank": "knight", "forms": {form: level}}}


@pytest.fixture
def duel(window, book, campaign):
    cast = [Entrant("Aria", sheets=knight("makashi")), Entrant("Bren", sheets=knight("soresu"))]
    return open_fight(window, begin(book, campaign, "anaxes", cast).fight.id)


def wait_for(qtbot, part):
    qtbot.waitUntil(lambda: not part.inquiry.busy, timeout=PATIENCE)
    return part


def test_the_win_bar_with_best_play_and_suggest(qtbot, window, duel):
    card = duel.findChild(OddsAddon).card
    click(card.best)
    assert wait_for(qtbot, card).bar.chances["Aria"] == approx(BEST_CHECK_VALUE, abs=1e-9)
    assert card.note.text() == "With best play · exact"
    duel.setFocus()
    press(window, "Ctrl+G")
    suggest = wait_for(qtbot, duel.findChild(SuggestCard))
    best, *others = suggest.advice.suggestions
    assert best.score == approx(BEST_CHECK_VALUE, abs=1e-9)
    assert next(each for each in others if each.text == "Pass").score < best.score - 0.05
    suggest.play.setFocus()
    click(suggest.play)
    assert window.focusWidget() is duel.console.box
    assert duel.driver.session.open_draft.action.do == best.actions[-1].do
    assert not suggest.isVisible()


def test_a_dm_can_switch_suggest_off(window, book, campaign, duel):
    suggest = duel.findChild(SuggestCard)
    assert suggest.button.isVisible()
    save_campaign(book, replace(book.get(Campaign, campaign), suggests=False), "Switch it off")
    press(window, "Ctrl+G")
    assert not (suggest.button.isVisible() or suggest.isVisible() or suggest.inquiry.busy)


@pytest.mark.parametrize("strength", ["plain", "bot", "best"])
def test_sparring_to_the_end_and_its_review(qtbot, window, book, campaign, strength):
    aria = create_character(book, campaign, "Aria", knight("makashi", "beginner"))
    new_sparring(window.ctx)
    dialog = dialog_of(window)
    choose(window, dialog.partner, "The Warden")
    dialog.strengths[strength].click()
    click(dialog.ok)
    screen = window.page.fight
    session, opponent = screen.driver.session, screen.findChild(BestOpponent)
    while not (wait_for(qtbot, opponent) and session.fight.result):
        assert session.due == ("Aria",)
        press(window, "Return")
    spent = session.state["The Warden"].pool("fp") < 14
    assert spent == (strength != "plain")
    assert session.fight.practice
    assert book.get(type(aria), aria.id).sheets == aria.sheets
    click(screen.findChild(SummaryAddon).review)
    review = wait_for(qtbot, dialog_of(window)).telling.review
    assert review.exact
    assert (abs(review.total("choice", "The Warden")) < 1e-7) == (strength == "best") or strength == "bot"


def test_sparring_with_a_copy_of_someone_from_the_roster(qtbot, window, book, campaign):
    create_character(book, campaign, "Aria", knight("makashi", "beginner"))
    create_character(book, campaign, "Bren", knight("soresu", "beginner"))
    new_sparring(window.ctx)
    dialog = dialog_of(window)
    choose(window, dialog.partner, "Bren")
    click(dialog.ok)
    session = window.page.fight.driver.session
    while not session.fight.result:
        press(window, "Return")
    assert (session.state.names, session.fight.practice) == (("Aria", "Bren"), True)
    click(window.page.fight.findChild(SummaryAddon).review)
    telling = wait_for(qtbot, dialog_of(window)).telling
    assert [swing.step for swing in telling.review.swings if swing.opening] == [1]
    dialog_of(window).reject()
    click(window.page.fight.findChild(SummaryAddon).rematch)
    assert window.page.fight.driver.session.fight.id != session.fight.id
    assert window.page.fight.driver.session.state.started


def test_undo_gets_back_past_the_strongest_partners_move(qtbot, window, book, campaign):
    screen = open_fight(window, begin(book, campaign, "ultimate", ["A", "B"], dice="app").fight.id)
    session, opponent = screen.driver.session, screen.findChild(BestOpponent)
    screen.driver.change_seats("A", bot=True, strength="best")
    wait_for(qtbot, opponent)
    played = session.tip.number
    assert played > 1
    press(window, "Ctrl+Z")
    assert (session.tip.number, opponent.inquiry.busy) == (played - 1, False)
    click(opponent.go_on)
    assert wait_for(qtbot, opponent) and session.tip.number >= played


def test_a_review_in_words(qtbot, window, book, campaign):
    screen = open_fight(window, begin(book, campaign, "casual", [Entrant("A", hp=2), Entrant("B", hp=2)]).fight.id)
    type_text(window, "1 9\n9 1\n9 1\n")
    click(screen.findChild(SummaryAddon).review)
    click(wait_for(qtbot, dialog_of(window)).copiers[0])
    text = QGuiApplication.clipboard().text()
    assert "On paper it was an even match. Neither had anything to choose. It was the dice that gave it to A." in text
    assert "A began at 50.0%. A's slips 0, B's slips 0, The dice +50.0." in text


def test_a_review_names_the_costliest_habit_and_its_figures_add_up(qtbot):
    swings = (
        Swing(1, "choice", 0.5004, 0.4704, "A", "Stand", "Dodge"),
        Swing(2, "choice", 0.4704, 0.4304, "A", "Jab", "Lunge"),
        Swing(3, "choice", 0.4304, 0.4008, "A", "Stand", "Dodge"),
        Swing(3, "choice", 0.4008, 0.4044, "B", "Jab", "Lunge"),
        Swing(3, "luck", 0.4044, 0.0, "B", "Jab"),
    )
    telling = Telling(Review(("A", "B"), 0.5004, swings, True), [1] * 4, lambda _: [])
    assert telling.lessons == ["A should think of “Dodge”: passing it up twice cost 6 points."]
    assert telling.lessons[0] in telling.as_text()
    assert [points(share.change) for share in telling.shares] == ["−0.4", "+10.0", "+40.4"]
    qtbot.addWidget(waterfall := Waterfall())
    waterfall.show_shares(telling.hero, 1, telling.start, telling.shares)
    assert waterfall.accessibleDescription().endswith("The result 100%")


def test_advice_for_the_only_one_of_their_rank(qtbot, window, book, campaign):
    window.ctx.character_wanted.emit(create_character(book, campaign, "Aria", knight("makashi", "expert")).id)
    settle()
    page = window.findChild(AnaxesTab).open_part("Advice")
    qtbot.waitUntil(lambda: not page.run.running, timeout=PATIENCE)
    assert "no other Knight. Against 5 sparring partners" in page.summary.text()
    assert page.verdict.text().startswith("Train Makashi Master next")
    assert not page.run.button.isVisible()


def test_advice_on_the_sheet(qtbot, window, book, campaign):
    aria = create_character(book, campaign, "Aria", knight("makashi", "expert"))
    create_character(book, campaign, "Bren", knight("makashi"))
    create_character(book, campaign, "Cato", {"anaxes": {"rank": "master"}})
    window.ctx.character_wanted.emit(aria.id)
    settle()
    page = window.findChild(AnaxesTab).open_part("Advice")
    qtbot.waitUntil(lambda: not page.run.running, timeout=PATIENCE)
    rows = {
        page.table.topLevelItem(at).text(0): page.table.topLevelItem(at) for at in range(page.table.topLevelItemCount())
    }
    assert "Against 1 other character of the rank of Knight" in page.summary.text()
    # She would be Bren's equal.
    assert rows["Makashi Master"].text(1) == "50.0%"
    assert rows["Soresu Beginner"].text(3) == "none"
    # A Soresu Master beats a Makashi Master a little more often than not.
    assert float(rows["Soresu Beginner"].text(4)[:-1]) > float(rows["Makashi Master"].text(4)[:-1]) > 0
    assert page.verdict.text().startswith("Train Makashi Master next")
