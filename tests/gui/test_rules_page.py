import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from app.house_rules.readings import read_as
from app.roster import save_character
from app.sample import create_sample
from engine.anaxes.rules import AnaxesRules
from engine.core.options import Action
from engine.core.readings import readings_of
from engine.records import Character, Fight
from engine.registry import catalogue_of
from gui.play.outdated import OutdatedAddon
from support.window import choose, click, dialog_of, press, restart, settle, type_text


def rules_page(window, system_id, tab=0):
    page = window.show_page("rules")
    page.systems.value = system_id
    page.systems.activated.emit(page.systems.currentIndex())
    page.tabs.setCurrentIndex(tab)
    settle()
    return page


def test_the_reference_is_searchable_and_marks_our_rulings(window):
    page = rules_page(window, "ultimate")
    type_text(window, "tied pair")
    assert [section.title for section in page.reference.shown] == ["Clash"]
    assert "†" in page.reference.view.toPlainText()


def test_a_house_rule_is_reviewed_applied_shown_in_the_reference_and_undone(window):
    page = rules_page(window, "casual", tab=1)
    page.editor.form.editors["hp"].setValue(4)
    assert window.ctx.campaign.house_rules == {}
    click(page.editor.review)
    dialog = dialog_of(window)
    assert "HP: 3 → 4" in dialog.view.toPlainText()
    click(dialog.ok)
    page.tabs.setCurrentIndex(0)
    assert "has 4 HP" in page.reference.view.toPlainText()
    press(window, "Ctrl+Z")
    assert "has 3 HP" in page.reference.view.toPlainText()
    page.tabs.setCurrentIndex(1)
    assert (page.editor.form.editors["hp"].value(), page.editor.review.isEnabled()) == (4, True)


def test_a_bad_rule_cannot_be_applied(window):
    editor = rules_page(window, "ultimate", tab=1).editor
    editor.form.editors["clash-wins"].setValue(1)
    assert ("“Clash wins” must be" in editor.status.text(), editor.review.isEnabled()) == (True, False)


def test_a_new_form_is_copied_from_an_old_one(window):
    editor = rules_page(window, "anaxes", tab=1).editor
    editor.tree.go_to(("forms", "makashi"))
    click(editor.copy)
    dialog_of(window)
    type_text(window, "Vaapad\n")
    click(editor.review)
    click(dialog_of(window).ok)
    assert window.ctx.system("anaxes").rules.forms["vaapad"].label == "Vaapad"


@pytest.mark.parametrize("system_id", catalogue_of({}))
def test_every_system_has_a_reference_and_an_editor_that_starts_unchanged(window, system_id):
    page = rules_page(window, system_id)
    assert page.reference.shown
    page.tabs.setCurrentIndex(1)
    assert page.editor.status.text() == "The standard rules."


def test_a_new_ability_starts_from_a_kind_shows_few_fields_and_previews_its_sentence(window):
    editor = rules_page(window, "anaxes", tab=1).editor
    editor.tree.go_to(("abilities", "malacia"))
    click(editor.add)
    dialog = dialog_of(window)
    dialog.name.setText("Force Fear")
    choose(window, dialog.kind, "Attack that weakens")
    click(dialog.ok)
    assert len(editor.form.editors) <= 12
    editor.form.editors["effects.penalty.amount"].setValue(-3)
    assert "The target has −3 on the next roll." in editor.preview.toPlainText()
    click(editor.every_field)
    assert "guards" in editor.form.editors


def test_a_stance_is_picked_by_its_name(window):
    editor = rules_page(window, "anaxes", tab=1).editor
    editor.tree.go_to(("forms", "niman", "traits", "against-juyo"))
    choose(window, editor.form.editors["foe-stance"], "Djem So")
    assert editor.draft.system().rules.forms["niman"].traits["against-juyo"].foe_stance == "djem-so"
    assert "(against Djem So)" in editor.preview.toPlainText()


def test_a_draft_survives_a_restart_and_neither_going_back_nor_discarding_is_for_good(window):
    editor = rules_page(window, "casual", tab=1).editor
    places = [each.mapTo(window, each.rect().topLeft()) for each in (editor.add, editor.reset)]
    editor.form.editors["hp"].setValue(4)
    editor.form.editors["die"].setValue(12)
    settle()
    assert [each.mapTo(window, each.rect().topLeft()) for each in (editor.add, editor.reset)] == places
    window = restart(window)
    editor = rules_page(window, "casual", tab=1).editor
    for wipe in (editor.reset, editor.discard):
        click(wipe)
        assert editor.form.editors["hp"].value() == 3
        press(window, "Ctrl+Z")
        assert editor.draft.differences() == {"hp": 4, "die": 12}
    press(window, "Ctrl+Z")
    assert (editor.form.editors["hp"].value(), editor.form.editors["die"].value()) == (4, 20)


def test_a_reading_is_chosen_compared_and_undone(window):
    tab = rules_page(window, "anaxes", tab=2).readings
    assert len(tab.answers) == 15
    ((late, heat_map),) = tab.effects.items()
    for answer, words in enumerate(("At Expert", "At Master")):
        tab.answers[late].button(answer).click()
        click(heat_map)
        dialog = dialog_of(window)
        legend, balance = (dialog.body.itemAt(place).widget() for place in (0, 1))
        assert legend.text() == f"Before: “At Expert”. After: “At Master”. Your table plays “{words}”."
        assert balance.choices.level.value == "expert"
        click(dialog.ok)
    assert window.ctx.campaign.house_rules == {"anaxes": {"readings": {"late-bonuses": True}}}
    assert tab.answers[late].checkedButton().text() == "At Master (guild rule)"
    press(window, "Ctrl+Z")
    assert (window.ctx.campaign.house_rules, tab.answers[late].checkedId()) == ({}, 0)
    assert tab.answers[late].button(1).text() == "At Master"


def test_a_fight_that_has_not_begun_offers_to_take_up_new_rules_and_sheets(window, monkeypatch):
    book = window.ctx.book
    campaign, old = create_sample(book)
    window.ctx.fight_wanted.emit(old.id)

    def notice():
        settle()
        return next(each for each in window.show_page("play").fight.addons if isinstance(each, OutdatedAddon))

    assert notice().card.isHidden()
    aria = next(each for each in book.all(Character, campaign=campaign.id) if each.name == "Aria Venn")
    sheet = {**aria.sheets["anaxes"], "abilities": ["force-bellow"]}
    save_character(book, replace(aria, sheets={**aria.sheets, "anaxes": sheet}), "Edit")
    assert notice().text.text().startswith("Aria Venn's sheet has changed")
    read_as(book, campaign.id, "anaxes", readings_of(AnaxesRules)[0], other=True).apply()
    assert notice().text.text().startswith("The rules have changed")
    monkeypatch.setattr(window.ctx, "attempt", lambda command: command() or True)  # A refusal now fails the test.
    click(notice().update)
    session = window.ctx.fight.session
    assert session.system.rules.readings.only_wards_stop_weapons
    assert "force-bellow" in session.state["Aria Venn"].sheet.known
    assert (book.all(Fight, campaign=campaign.id), notice().card.isHidden()) == ([session.fight], True)
    window.ctx.fight.act(Action("initiative"))
    read_as(book, campaign.id, "anaxes", readings_of(AnaxesRules)[0], other=False).apply()
    assert notice().card.isHidden()


@pytest.mark.parametrize(("kind", "heading"), [("Markdown", "# Anaxes"), ("BBCode", "[b][u]Anaxes[/u][/b]")])
def test_the_rulebook_is_saved_to_a_file(window, tmp_path, monkeypatch, kind, heading):
    path = tmp_path / "rules.txt"
    monkeypatch.setattr("gui.rules.publishing.QFileDialog.getSaveFileName", lambda *_: (str(path), ""))
    actions = {action.text(): action for action in rules_page(window, "anaxes").publish.menu().actions()}
    actions[f"Save as {kind}…"].trigger()
    text = path.read_text(encoding="utf-8")
    assert text.startswith(heading)
    assert "What this guild has changed" in text


def test_the_rulebook_is_published_as_pages_and_as_text(window):
    actions = {action.text(): action for action in rules_page(window, "force-lock").publish.menu().actions()}
    actions["Copy as BBCode"].trigger()
    assert "What this guild has changed" in QApplication.clipboard().text()
    actions["Copy as Markdown"].trigger()
    assert len(QApplication.clipboard().text()) <= 2000 and "for Discord, part 1 of" in window.toast.message
    actions["As a PDF, or on paper…"].trigger()
    assert len(dialog_of(window).view.pages.pages) > 1
