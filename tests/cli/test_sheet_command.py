import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from app.roster import create_character
from cli.main import main


def test_a_sheet_is_printed_with_no_display(book, campaign, tmp_path):
    create_character(book, campaign, "Céline D'Arro", {"mana": {"mana": 27}})
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-m", "cli", "sheet", "céline d'arro", "--pdf", tmp_path / "c.pdf", "--paper", "letter"]
    subprocess.run(command, env=bare, check=True)
    (page,) = PdfReader(tmp_path / "c.pdf").pages
    assert page.mediabox.width == 612
    assert "Céline D'Arro" in page.extract_text() and "27/27" in page.extract_text()


def test_an_unknown_name_is_refused_with_the_nearest(book, campaign, tmp_path, capsys):
    create_character(book, campaign, "Aria Venn")
    assert main(["sheet", "Arya Venn", "--pdf", str(tmp_path / "a.pdf")]) == 2
    assert "did you mean 'Aria Venn'" in capsys.readouterr().err
    assert not (tmp_path / "a.pdf").exists()


def test_with_no_campaign_it_says_so(tmp_path, capsys):
    assert main(["sheet", "Aria", "--pdf", str(tmp_path / "a.pdf")]) == 2
    assert "no characters yet" in capsys.readouterr().err


def test_a_card_of_one_system_as_a_pdf_and_a_picture(qapp, book, campaign, tmp_path):
    create_character(book, campaign, "Aria", {"anaxes": {"rank": "knight"}, "mana": {"mana": 27}})
    files = ["--pdf", str(tmp_path / "a.pdf"), "--png", str(tmp_path / "a.png")]
    assert main(["sheet", "Aria", "--layout", "card", "--system", "anaxes", *files]) == 0
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert "FP 14" in page.extract_text() and "27" not in page.extract_text()
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [([], "--pdf FILE or --png FILE"), (["--system", "anaxis"], "did you mean"), (["--system", "casual"], "no char")],
)
def test_a_sheet_that_cannot_be_made_is_refused(book, campaign, tmp_path, capsys, flags, cause):
    create_character(book, campaign, "Aria")
    assert main(["sheet", "Aria", *flags, *(["--png", str(tmp_path / "a.png")] if flags else [])]) == 2
    assert cause in capsys.readouterr().err
