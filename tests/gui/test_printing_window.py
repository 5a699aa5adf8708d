import pytest
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPageSize
from PySide6.QtPrintSupport import QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QDialog

from app.roster import create_character, set_archived
from support.fights import attack, begin
from support.window import choose, click, dialog_of, open_fight, press, settle, type_text


@pytest.fixture
def aria(window, book, campaign):
    character = create_character(book, campaign, "Aria", {"mana": {"mana": 23, "dsp": 2, "lsp": 31}})
    window.ctx.character_wanted.emit(character.id)
    settle()
    return character


def preview(window, command):
    window.menus.commands[command].trigger()
    return dialog_of(window)


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def saved(dialog, path):
    dialog.save_pdf(path)
    return text_of(path)


def test_a_sheet_is_saved_as_a_pdf_from_the_keyboard(window, aria, tmp_path):
    press(window, "Ctrl+P")
    dialog_of(window)
    press(window, "Return", "Ctrl+A")
    type_text(window, f"{tmp_path / 'aria'}\n")
    assert all(part in text_of(tmp_path / "aria.pdf") for part in ("Aria", "Mana 23/23", "DSP 2", "LSP 31"))


def test_a_file_that_cannot_be_written_leaves_the_preview_open(window, aria, tmp_path):
    dialog = preview(window, "Print sheet…")
    dialog.save_pdf(tmp_path / "nowhere" / "aria.pdf")
    assert dialog.isVisible() and "cannot be written" in dialog.error.text()


def test_print_with_no_printer_says_so(window, aria, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    dialog = preview(window, "Print sheet…")
    click(dialog.print)
    assert "No printer" in dialog.error.text()


def test_the_printer_gets_the_pages_on_its_own_paper(window, aria, tmp_path, monkeypatch):
    # On Windows and macOS the real dialog is the system's, which no test can drive.
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    monkeypatch.setattr("gui.printing.preview.QPrintDialog", lambda printer, parent: QDialog(parent))
    dialog = preview(window, "Print sheet…")
    click(dialog.print)
    chooser = dialog.findChild(QDialog)
    assert chooser.isVisible()
    chooser.reject()
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    dialog.print_on(printer)
    assert PdfReader(tmp_path / "printed.pdf").pages[0].mediabox.width == 612
    assert "Mana 23/23" in text_of(tmp_path / "printed.pdf")


def test_the_roster_with_every_sheet_leaves_out_the_archived(window, book, campaign, aria, tmp_path):
    create_character(book, campaign, "Bren")
    set_archived(book, [create_character(book, campaign, "Cade")], True)
    dialog = preview(window, "Print roster…")
    dialog.version.setFocus()
    press(window, "Down")
    assert dialog.count.text() == "3 pages"
    text = saved(dialog, tmp_path / "roster.pdf")
    assert "Aria 23/23 2:31" in text and "Bren" in text and "Cade" not in text


def test_every_blank_sheet_has_fields_and_no_values(window, tmp_path):
    dialog = preview(window, "Print blank sheet…")
    dialog.version.setFocus()
    press(window, "End")
    text = saved(dialog, tmp_path / "blank.pdf")
    assert all(part in text for part in ("Name", "Makashi", "DSP", "Strength"))
    assert "Student" not in text


def test_a_fights_log(window, book, campaign, tmp_path):
    session = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    attack(session, "Aria", "Bren", "12 3")
    attack(session, "Bren", "Aria", "7")
    open_fight(window, session.fight.id)
    text = saved(preview(window, "Print log…"), tmp_path / "log.pdf")
    assert all(part in text for part in ("Aria vs Bren", "Round 1", "12 against 3: hit", "Bren 7 [typed]", "4/5 HP"))


@pytest.mark.parametrize(
    ("form", "line"), [("text", "LSP: 31"), ("Markdown", "- **LSP:** 31"), ("BBCode", "[b]LSP:[/b] 31")]
)
def test_copying_a_sheet(window, aria, form, line):
    lines = []
    while not lines or "Copy again" in window.toast.message:
        window.menus.commands[f"Copy sheet as {form}"].trigger()
        lines += QApplication.clipboard().text().splitlines()
    assert line in lines


def test_a_saber_sheet_has_its_derived_numbers(window, book, campaign, tmp_path):
    sheet = {"rank": "knight", "forms": {"makashi": "master"}}
    window.ctx.character_wanted.emit(create_character(book, campaign, "Bren", {"anaxes": sheet}).id)
    text = saved(preview(window, "Print sheet…"), tmp_path / "bren.pdf")
    assert all(part in text for part in ("Rank Knight", "HP 5", "FP 14", "Duel: 2d20 keep high, +5 d20, +5"))


@pytest.mark.parametrize("paper", ["Home", "End"])
def test_a_blank_anaxes_sheet_is_one_page_on_either_paper(window, paper):
    dialog = preview(window, "Print blank sheet…")
    dialog.paper.setFocus()
    press(window, paper)
    assert (dialog.version.value, dialog.count.text()) == ("Anaxes", "1 page")


def test_a_card_of_chosen_systems_is_saved_as_a_picture_or_copied(window, book, campaign, tmp_path):
    sheets = {"anaxes": {"rank": "knight", "forms": {"makashi": "master"}}, "mana": {"mana": 23}}
    window.ctx.character_wanted.emit(create_character(book, campaign, "Bren", sheets).id)
    dialog = preview(window, "Print sheet…")
    assert dialog.view.height() > 2 * dialog.view.y()
    choose(window, dialog.version, "Play card")
    click(dialog.systems["mana"])
    click(dialog.short)
    assert "**Forms:** Makashi Master" in QApplication.clipboard().text()
    assert "Mana" not in QApplication.clipboard().text()
    dialog = preview(window, "Print sheet…")
    assert (dialog.version.value, dialog.count.text()) == ("Play card", "1 page")
    dialog.save_png(tmp_path / "bren.png")
    assert QImage(str(tmp_path / "bren.png")).width() == 1654
