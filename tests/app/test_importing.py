import pytest

from app.backups import list_backups
from app.campaigns import create_campaign
from app.roster import named
from engine.core.errors import Invalid
from engine.records import Campaign
from support.transfer import ROSTER_ROWS, ROSTER_TEXT, imported, planned, roster_of, workbook


def joined(separator, rows=ROSTER_ROWS, cell=str):
    quoted = [[f'"{cell(each)}"' if "," in each else cell(each) for each in row] for row in rows]
    return "".join(separator.join(row) + "\r\n" for row in quoted)


def swapped(*pairs):
    text = ROSTER_TEXT
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


VARIANTS = {
    "semicolons": joined(";"),
    "tabs": joined("\t"),
    "excel's hint": "sep=;\n" + joined(";"),
    "bom": ROSTER_TEXT.encode("utf-8-sig"),
    "utf-16": joined("\t").encode("utf-16"),
    "windows-1252": ROSTER_TEXT.encode("cp1252"),
    "title": "Guild roster, spring\nKept by the officers\n\n" + ROSTER_TEXT,
    "empty rows": ROSTER_TEXT.replace("\n", "\n\n,,,,\n"),
    "stray spaces": joined(",", cell=lambda each: f" {each}\xa0 "),
    "no last line end": ROSTER_TEXT.rstrip(),
    "case": swapped(("Name,Player,Rank", "NAME,player,rAnK"), ("Knight", "KNIGHT"), ("Master", "master")),
    "spellings": swapped(
        ("Djem So", "Djem-So"), ("Makashi", "Form II"), ("Intermediate", "Intermed"), (",13,", ",13.0,")
    ),
    "both names": swapped(("Soresu", "Form 3 (Soresu)"), ("Ataru", "Ataru level")),
    "dashes": swapped((",,,", ",-,-,")),
    "header again": swapped(("Drake", ROSTER_TEXT.partition("\n")[0] + "\nDrake")),
    "total": ROSTER_TEXT + "Total,,,,,,,,,,,110,8,104,\n",
    "code block": f"```csv\n{ROSTER_TEXT}```\n",
    "remark": ROSTER_TEXT + "\nLast checked in March\n",
    "columns reversed": joined(",", [row[::-1] for row in ROSTER_ROWS]),
    "second worksheet": workbook(
        Cover=[["Welcome"]],
        Members=[["Roster"], [], *([None, *(float(c) if c.isdigit() else c for c in row)] for row in ROSTER_ROWS)],
    ),
}


def test_the_sample_roster(book, campaign):
    importer = imported(book, campaign, ROSTER_TEXT)
    assert (importer.summary(), importer.remarks()) == ("5 new", [])
    drake = named(book, campaign, "Drake Sol")
    forms = {"shii-cho": "master", "djem-so": "master", "shien": "expert", "juyo": "beginner"}
    assert drake.player == "nightjar"
    assert drake.sheets == {"anaxes": {"rank": "master", "forms": forms}, "mana": {"mana": 41, "dsp": 2, "lsp": 60}}


@pytest.mark.parametrize("name", VARIANTS)
def test_variants_give_the_same_characters(book, campaign, name):
    other = create_campaign(book, "Other").id
    imported(book, campaign, ROSTER_TEXT)
    imported(book, other, VARIANTS[name])
    assert roster_of(book, other) == roster_of(book, campaign)


def test_repeating_makes_no_duplicates_and_one_undo_takes_all_back(book):
    campaign = create_campaign(book, "Plain").id
    imported(book, campaign, ROSTER_TEXT)
    assert "mana" in book.get(Campaign, campaign).systems
    assert [backup.reason for backup in list_backups(book.home)] == ["import"]
    assert imported(book, campaign, swapped(("Aria Venn", "aria  VENN"), ("'", "’"))).summary() == "5 unchanged"
    book.undo(campaign)
    assert roster_of(book, campaign) == {}
    assert "mana" not in book.get(Campaign, campaign).systems


def test_a_missing_column_is_left_alone_and_an_empty_cell_clears(book, campaign):
    imported(book, campaign, ROSTER_TEXT)
    importer = imported(book, campaign, "Name,Makashi,DSP\nAria Venn,,2\n")
    assert set(importer.differences(importer.rows[0])) == {("Makashi", "Master", ""), ("DSP", "1", "2")}
    aria = named(book, campaign, "Aria Venn")
    assert (aria.player, aria.sheets["mana"]) == ("nightjar", {"mana": 20, "dsp": 2, "lsp": 30})
    assert aria.sheets["anaxes"] == {"rank": "knight", "forms": {"shii-cho": "expert"}}


def test_a_sheet_is_made_only_where_the_row_says_something(book, campaign):
    imported(book, campaign, "Name,Rank,Mana\nAria,Knight,\nBren,,0\n")
    assert [list(named(book, campaign, name).sheets) for name in ("Aria", "Bren")] == [["anaxes"], ["mana"]]


def test_abilities_as_a_list_or_as_tick_boxes(book, campaign):
    def abilities(text):
        imported(book, campaign, text)
        return named(book, campaign, "Aria").sheets["anaxes"]["abilities"]

    assert abilities('Name,Abilities\nAria,"force speed; Telekinesis 2"\n') == ["force-speed", "telekinesis-ii"]
    assert abilities("Name,Force Speed,Force Stun I\nAria,FALSE,x\n") == ["telekinesis-ii", "force-stun-i"]
    assert abilities("Name,Ability 1,Ability 2\nAria,Force Stun I,Force Speed\n") == ["force-stun-i", "force-speed"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (swapped(("Padawan", "Padwan")), "row 3, column 'Rank': unknown word 'Padwan'.*'Padawan'"),
        (swapped((",41,", ",-41,")), "row 5, column 'Mana': -41 is not from 0"),
        (swapped(("Eshka", "")), "row 6, column 'Name': a character needs a name"),
        (swapped(("Eshka", "Aria Venn")), "row 6, column 'Name': Aria Venn is also in row 2"),
        (swapped(('"', "")), "row 2.*more cells than headings"),
        (ROSTER_TEXT[:-30], "row 6.*cut off"),
        (ROSTER_TEXT.partition("\n")[0], "no characters"),
        (swapped(("Name,", "Who,")), "no column is headed 'Name'"),
        ("Name,DSP,Dark Side Points\nAria,1,2\n", "row 2.*disagrees with column 'DSP'"),
        ("Name,Mana spent\nAria,lots\n", "row 2, column 'Mana spent'"),
    ],
)
def test_one_bad_row_stops_it_all(book, campaign, text, cause):
    with pytest.raises(Invalid, match=cause):
        imported(book, campaign, text)
    assert roster_of(book, campaign) == {}


def test_unknown_columns_are_reported(book, campaign):
    importer = imported(book, campaign, "Name,Makasi,Shoe size\nAria,Master,Corellia\n")
    assert importer.remarks() == [
        "unknown column 'Makasi' is left out; did you mean 'Makashi'?",
        "unknown column 'Shoe size' is left out",
    ]


def test_a_guilds_words_and_headings_are_remembered(book, campaign):
    importer = planned(book, campaign, "Name,Standing here\nVex,Sith Lord\n")
    importer.map_column(1, "anaxes/rank")
    importer.plan()
    importer.map_word(importer.rows[0].problems[0].unknown, "master")
    importer.plan()
    importer.apply("test")
    imported(book, campaign, "Name,standing here\nMorr,SITH LORD\n")
    assert {name: each["anaxes"]["rank"] for name, each in roster_of(book, campaign).items()} == dict.fromkeys(
        ("Vex", "Morr"), "master"
    )
