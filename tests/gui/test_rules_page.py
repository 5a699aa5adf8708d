import pytest

from engine.registry import catalogue_of
from support.window import click, dialog_of, press, settle, type_text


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
    page.tabs.setCurrentIndex(1)
    assert page.editor.form.editors["hp"].value() == 3


def test_a_bad_rule_cannot_be_applied(window):
    editor = rules_page(window, "ultimate", tab=1).editor
    editor.form.editors["clash-wins"].setValue(1)
    assert ("clash-wins" in editor.status.text(), editor.review.isEnabled()) == (True, False)


def test_a_new_form_is_copied_from_an_old_one(window):
    editor = rules_page(window, "anaxes", tab=1).editor
    editor.go_to(("forms", "makashi"))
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
