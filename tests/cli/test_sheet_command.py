import os
import subprocess
import sys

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
