import csv
import io

import pytest

from app.campaigns import create_campaign
from app.importing.files import export_file
from app.roster import named
from engine.core.errors import Invalid
from engine.core.progress import Cancelled, watched_by
from engine.records import Campaign, Character, Document
from exchange.rosters.picks import IGNORE, NOTE
from support.transfer import ROSTER, imported, planned, roster_of, workbook

KEEP = {"words": NOTE, "columns": True}


@pytest.fixture
def campaign(book):
    return create_campaign(book, "Guild").id


def sample(name):
    return ROSTER.with_name(name).read_bytes()


def table(*rows):
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def anaxes(book, campaign, name="Aria"):
    return named(book, campaign, name).sheets["anaxes"]


def test_an_officers_roster(book, campaign):
    importer = imported(book, campaign, sample("officer-roster.csv"), **KEEP)
    everyone = book.all(Character, campaign=campaign)
    assert [(c.sheets["anaxes"]["rank"], c.sheets["anaxes"]["forms"]) for c in everyone] == [
        ("knight", {"makashi": "master", "soresu": "beginner"}),
        ("padawan", {"shii-cho": "intermediate", "soresu": "beginner"}),
        ("knight-exemplar", {"ataru": "expert", "shii-cho": "master"}),
        ("master", {"djem-so": "master", "shii-cho": "master"}),
        ("sergeant", {"assault": "expert", "martial-arts": "intermediate"}),
        ("knight", {"niman": "expert", "soresu": "intermediate"}),
        ("padawan", {"soresu": "intermediate"}),
    ]
    assert [c.sheets["anaxes"].get("progression-points") for c in everyone] == [7, 2, 11, 20, 4, 5, None]
    aria, bren, celine, _, rook, veshka, _ = everyone
    assert (aria.player, aria.profile) == ("@nightjar", {"species": "Human", "Status": "Active"})
    assert aria.sheets["anaxes"]["abilities"] == ["telekinesis-i", "force-speed"]
    assert aria.sheets["anaxes"]["mastered"] == ["telekinesis-ii"]
    assert veshka.sheets["anaxes"]["abilities"] == ["telekinesis-ii", "force-blinding"]
    assert bren.notes == "Force Abilities: Force Healing I"
    assert celine.notes == "Watched by the Council\nForce Abilities: Force Wave"
    assert rook.notes == "5th Omega\nForce Abilities: Frag Grenade"
    assert book.get(Campaign, campaign).profile_fields == ("Status",)
    assert importer.remarks() == [
        "row 5, column 'Force Abilities': unknown word 'Force Healing I' (kept as a note)",
        "row 6, column 'Force Abilities': unknown word 'Force Wave' (kept as a note)",
        "row 8, column 'Force Abilities': unknown word 'Frag Grenade' (kept as a note)",
        "unknown column 'Status' becomes a profile field",
    ]
    assert imported(book, campaign, sample("officer-roster.csv"), **KEEP).summary() == "7 unchanged"


def test_without_leniency_an_unknown_word_still_stops_it(book, campaign):
    with pytest.raises(Invalid, match="row 5, column 'Force Abilities': unknown word 'Force Healing I'\n"):
        imported(book, campaign, sample("officer-roster.csv"))


@pytest.mark.parametrize(
    "cell",
    [
        "Makashi (Master), Soresu (Beginner)",
        "Master Makashi; Beginner Soresu",
        "master of Makashi and beginner in Soresu",
        "Form II: Makashi - Master\nForm 3 (Soresu): Beg.",
        "Form 2 (Mastered) / Form III - Novice",
        "Makashi IV, Soresu I",
        "Makashi lvl 4 | Soresu 1",
        "Makashi [M] Soresu [B]",
        "Makashi, Master; Soresu, Beginner",
        "Master: Makashi\nBeginner: Soresu, ",
        "• Makashi – Master • Soresu – Beginner • Ataru – none",
    ],
)
def test_forms_in_one_cell(book, campaign, cell):
    imported(book, campaign, table(["Name", "Lightsaber forms"], ["Aria", cell]))
    assert anaxes(book, campaign)["forms"] == {"makashi": "master", "soresu": "beginner"}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("Makashi", "write its level"),
        ("Makashi Form II", "write its level"),
        ("Makashi I", "a numeral or an initial"),
        ("Makashi (Exprt)", "'Exprt'; the nearest valid word is 'Expert'"),
        ("Makasi (Expert)", "the nearest valid word is 'Makashi'"),
        ("Form II: Soresu - Master", "unknown word"),
        ("Form V (Master)", "unknown word 'Form V'"),
        ("Makashi Master, Makashi Expert", "twice"),
    ],
)
def test_a_doubtful_form_is_never_guessed(book, campaign, cell, cause):
    with pytest.raises(Invalid, match=cause):
        imported(book, campaign, table(["Name", "Forms"], ["Aria", cell]))


@pytest.mark.parametrize(
    "cell",
    [
        "Telekinesis I, Telekinesis II (mastered)",
        "Telekinesis 1 / Mastered Telekinesis 2",
        "Telekinesis I & II [M]",
        "Telekinesis I; Telekinesis II - Mastered",
        "Known: Telekinesis I\nMastered: Telekinesis II",
    ],
)
def test_mastery_beside_an_ability(book, campaign, cell):
    imported(book, campaign, table(["Name", "Abilities"], ["Aria", cell]))
    assert anaxes(book, campaign) == {"abilities": ["telekinesis-i"], "mastered": ["telekinesis-ii"]}


@pytest.mark.parametrize(
    ("word", "nearest"),
    [("Force Sped", "force-speed"), ("Force Sight", ""), ("Force Healing", ""), ("Force Slow", ""), ("Grenade", "")],
)
def test_only_a_close_match_is_suggested(book, campaign, word, nearest):
    (problem,) = planned(book, campaign, f"Name,Abilities\nAria,{word}\n").rows[0].problems
    assert problem.unknown.nearest == nearest


def test_a_word_is_settled_once_or_everywhere_and_clears_nothing(book, campaign):
    imported(book, campaign, "Name,Rank\nAria,Jedi Padawan\n")
    importer = planned(book, campaign, "Name,Rank\nAria,Sage\nBren,Sage\nCade,Sage\n")
    word = importer.rows[0].problems[0].unknown
    importer.settle_once(importer.rows[0], 1, word, NOTE)
    importer.plan()
    assert [row.status for row in importer.rows] == ["changed", "rejected", "rejected"]
    importer.map_word(word, IGNORE)
    importer.settle_once(importer.rows[0], 1, word, NOTE)
    importer.settle_once(importer.rows[1], 1, word, "master")
    importer.plan()
    importer.apply("test")
    found = [(each.notes, each.sheets) for each in book.all(Character, campaign=campaign)]
    assert found == [("Rank: Sage", {"anaxes": {"rank": "padawan"}}), ("", {"anaxes": {"rank": "master"}}), ("", {})]


@pytest.mark.parametrize("leniency", [{}, KEEP])
def test_a_games_export_makes_no_sheets(book, campaign, leniency):
    imported(book, campaign, sample("game-export.csv"), **leniency)
    assert imported(book, campaign, sample("game-export.csv"), **leniency).summary() == "2 unchanged"
    priest = named(book, campaign, "Thalôr-ArgentDawn")
    assert (priest.sheets, priest.profile.get("class")) == ({}, "Priest" if leniency else None)


def test_a_total_under_profile_columns_is_nobody(book, campaign):
    assert imported(book, campaign, "Name,Kills\nAria,3\nBren,4\nTotal,7\n", **KEEP).summary() == "2 new, 1 skipped"


def test_powers_go_to_the_system_that_knows_them(book, campaign):
    imported(book, campaign, 'Owner: Sam\nNotes: do not sort\nName,Powers\nAria,"Force Barrier, Force Stun I-II"\n')
    assert named(book, campaign, "Aria").sheets == {
        "anaxes": {"abilities": ["force-barrier", "force-stun-i", "force-stun-ii"]}
    }


def test_a_forums_table_and_spoiler(book, campaign):
    table = "[table][tr][td]Form[/td][td]Level[/td][/tr][tr][td]Assault[/td][td]Expert[/td][/tr][/table]"
    post = (
        f"[size=150][b]Mira[/b][/size]\n[b]Rank[/b]: Sgt.\n[u]Combat Forms[/u]\n{table}\n[spoiler=Bio]Long.[/spoiler]"
    )
    imported(book, campaign, post)
    mira = named(book, campaign, "Mira")
    assert mira.sheets["anaxes"] == {"rank": "sergeant", "forms": {"assault": "expert"}}
    assert mira.profile == {"biography": "Long."}


def test_discord_is_the_player_only_where_nothing_else_is(book, campaign):
    imported(book, campaign, "Name,Discord,Played by\nAria,@night,Sam\n", **KEEP)
    aria = named(book, campaign, "Aria")
    assert (aria.player, aria.profile) == ("Sam", {"Discord": "@night"})


@pytest.mark.parametrize("name", ["★Osric", "Céline 剣士", "Zoë"])
def test_short_utf8_is_not_garbled(book, campaign, name):
    imported(book, campaign, sample("utf8-ticks.csv") + f"{name},✓\n".encode())
    assert [anaxes(book, campaign, each)["abilities"] for each in ("Aria", "Bren", name)] == [["force-speed"]] * 3


def test_merged_cells_fill_their_rows_and_errors_are_only_reported(book, campaign):
    imported(book, campaign, "Name,Notes\nA,kept\n")
    remarks = imported(book, campaign, sample("merged-cells.xlsx")).remarks()
    assert [(c.player, c.notes) for c in book.all(Character, campaign=campaign)] == [("Bob", "kept"), ("Bob", "")]
    assert "#N/A" in remarks[0] and "row 3, column 'Notes': #REF!" in remarks[1]


@pytest.mark.parametrize("data", [sample("uncalculated.xlsx"), "Name,Player\nA,#N/A\n"])
def test_a_cell_without_a_value_clears_nothing(book, campaign, data):
    imported(book, campaign, "Name,Player\nA,Sam\n")
    (remark,) = imported(book, campaign, data).remarks()
    assert remark.startswith("row 2, column 'Player'") and named(book, campaign, "A").player == "Sam"


def test_an_unread_cell_keeps_the_rest_of_a_list(book, campaign):
    imported(book, campaign, "Name,Abilities\nAria,Force Speed\n")
    imported(book, campaign, workbook(A=[["Name", "Ability 1", "Ability 2"], ["Aria", "=B9", "Force Jump"]]))
    assert anaxes(book, campaign)["abilities"] == ["force-speed", "force-jump"]


@pytest.mark.parametrize("extension", [".csv", ".xlsx"])
def test_a_profile_survives_export_to_a_campaign_without_its_fields(book, campaign, tmp_path, extension):
    imported(book, campaign, table(["Name", "Bio", "Profile: Rank", "Notes"], ["Aria", "a\n\nb", "Officer", "'#N/A"]))
    export_file(book, campaign, path := tmp_path / f"out{extension}")
    imported(book, other := create_campaign(book, "Other").id, path.read_bytes())
    aria = named(book, other, "Aria")
    assert (aria.profile, aria.notes, aria.sheets) == ({"biography": "a\n\nb", "Rank": "Officer"}, "#N/A", {})


@pytest.mark.parametrize("heading", ["Rank", "Anaxes: Rank", "anaxes.rank", "Path or class", "Powers"])
def test_unknown_words_under_a_fields_own_name_stop_the_import(book, campaign, heading):
    with pytest.raises(Invalid, match="Officer"):
        imported(book, campaign, f"Name,{heading}\nAria,Officer\nBren,Newbie\n")


def test_a_rank_that_the_profile_has_takes_the_guilds_own_words(book, campaign):
    imported(book, campaign, "Name,Profile: Rank\nAria,Officer\n")
    imported(book, campaign, "Name,Rank\nAria,Founder\nBren,Newbie\n")
    assert named(book, campaign, "Bren").profile == {"Rank": "Newbie"}


def test_cancelling_an_import_or_its_undo_changes_nothing(book, campaign):
    def cancel(doing, done, total):
        raise Cancelled

    importer = planned(book, campaign, "Name\n" + "".join(f"Guard {number}\n" for number in range(50)))
    with watched_by(cancel), pytest.raises(Cancelled):
        importer.apply("test")
    assert roster_of(book, campaign) == {}
    importer.apply("test")
    with watched_by(cancel), pytest.raises(Cancelled):
        book.undo(campaign)
    assert len(roster_of(book, campaign)) == 50


POSTS = {
    "forum": sample("forum-sheet.txt"),
    "discord": """nightjar — Today at 21:07
# Tessaly Orr
> **Species**: Mirialan | **Age**: 27
> **Rank**: Jedi Knight
__**Forms**__
- Master: Makashi
- Soresu: Intermediate
**Force Abilities**
• Force Speed
• *Telekinesis 2* (mastered)
• Force Sight
**Backstory:** Raised on a hospital ship, and still flinches at sirens.""",
    "plain": """Name: Tessaly Orr
Race - Mirialan
Age: 27
Rank: Knight
Lightsaber Forms:
Makashi (Master)
Soresu (Intermediate)

Force Abilities: Force Speed,
Telekinesis II (mastered), Force Sight
Biography:
Raised on a hospital ship, and still flinches at sirens.""",
}


@pytest.mark.parametrize("post", POSTS)
def test_a_posted_sheet(book, campaign, post):
    imported(book, campaign, POSTS[post], **KEEP)
    (tessaly,) = book.all(Character, campaign=campaign)
    biography = "Raised on a hospital ship, and still flinches at sirens."
    assert (tessaly.name, tessaly.notes) == ("Tessaly Orr", "Force Abilities: Force Sight")
    assert tessaly.profile == {"species": "Mirialan", "age": "27", "biography": biography}
    assert tessaly.sheets["anaxes"] == {
        "rank": "knight",
        "forms": {"makashi": "master", "soresu": "intermediate"},
        "abilities": ["force-speed"],
        "mastered": ["telekinesis-ii"],
    }


def test_several_posted_sheets_clear_nothing_of_each_other(book, campaign):
    imported(book, campaign, "Name,Age\nBren,40\n")
    story = "Born late.\n\nMotto: never again."
    imported(book, campaign, f"Name: Aria\nAge: 20\nBio: {story}\n\nName: Bren\nStrength: patience\n", **KEEP)
    profiles = [named(book, campaign, name).profile for name in ("Aria", "Bren")]
    assert profiles == [{"age": "20", "biography": story}, {"age": "40", "Strength": "patience"}]


@pytest.mark.parametrize("line", ["-- COUNCIL --", "== Away ==", "~ Elders ~", "Alts:", "Jedi Knights", "Total: 2"])
def test_a_line_between_groups_is_nobody_unless_it_is_taken(book, campaign, line):
    rows = ["Name", "Rank"], ["Aria", "Knight"], [line, ""], ["HK-47", ""], ["★Osric★", ""], ["Bren", "Padawan"]
    importer = planned(book, campaign, table(*rows))
    assert [row.number for row in importer.rows if row.status == "skipped"] == [3]
    assert importer.remarks()[0].startswith("row 3 is left out: it looks like")
    importer.skip(3, False)
    importer.plan()
    assert importer.summary() == "5 new"


def test_a_name_that_differs_only_by_accents_is_new_and_said_to_be(book, campaign):
    imported(book, campaign, "Name\nCéline D'Arro\n")
    importer = planned(book, campaign, "Name\nCeline Darro\nCeline Varro\n")
    (remark,) = importer.remarks()
    assert importer.summary() == "2 new" and "Celine Darro comes in beside Céline D'Arro" in remark


def test_words_that_were_remembered_with_their_strokes_still_apply(book, campaign):
    body = {"headings": {"højde": ""}, "words": {"anaxes/rank": {"lærling": "padawan"}}}
    with book.change("Remember", campaign) as command:
        command.put(Document(id="words", campaign=campaign, kind="import-words", body=body))
    imported(book, campaign, "Name,Rank,Højde\nAria,Lærling,170\n", columns=True)
    assert anaxes(book, campaign)["rank"] == "padawan" and not named(book, campaign, "Aria").profile
