import tempfile
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.book import new_id
from app.importing.files import export_file
from app.importing.vocabulary import roster_fields
from app.roster import create_character, named, save_character
from engine import registry
from engine.core.errors import Invalid
from engine.core.names import name_key
from engine.records import Character
from exchange.rosters.fields import RosterFields
from exchange.rosters.words import tidy
from exchange.rosters.writing import Writer, put_at
from resources.loader import load_system
from support.transfer import another_machine, imported, roster_of

CATALOGUE = RosterFields(load_system(id_) for id_, listing in registry.catalogue_of({}).items() if listing.has_sheet)
TEXT = st.text(st.sampled_from("='+-@\"aB1,;|[]\n é李<&"), max_size=12).map(tidy)
WORDS = TEXT.map(lambda text: " ".join(text.split()))


def values(param):
    ids = st.sampled_from([*(pick.id for pick in param.picks), "long-forgotten"])
    return {
        "choice": ids,
        "many": st.lists(ids, min_size=1, max_size=4),
        "number": st.integers(param.least, param.most),
        "flag": st.booleans(),
        "text": TEXT | ids,
        "dice": st.sampled_from(["4D", "3D+2", "lots"]),
    }.get(param.kind, st.none())


@st.composite
def sheets(draw):
    found = {}
    for system_id in draw(st.sets(st.sampled_from(list(CATALOGUE.systems)))):
        sheet = {}
        for field in draw(st.lists(st.sampled_from(CATALOGUE.fields[system_id]), max_size=8)):
            tried = dict(sheet)
            put_at(tried, field.path, draw(values(field.param)))
            try:
                CATALOGUE.systems[system_id].sheet(tried)
            except Invalid:
                continue
            sheet = tried
        found[system_id] = sheet
    return found


CHARACTERS = st.fixed_dictionaries(
    {
        "name": WORDS.filter(bool) | st.sampled_from(["=1+1", "Total", "Name", "007"]),
        "player": WORDS,
        "notes": TEXT,
        "tags": st.lists(st.sampled_from(["Jedi", "=new", "a;b"]), unique=True).map(tuple),
        "archived": st.booleans(),
        "sheets": sheets(),
    }
)


@pytest.mark.parametrize("extension", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=15)
@given(characters=st.lists(CHARACTERS, min_size=1, max_size=5, unique_by=lambda each: name_key(each["name"])))
def test_export_and_import_round_trip(extension, characters):
    with (
        tempfile.TemporaryDirectory() as folder,
        another_machine(Path(folder, "a")) as (book, campaign),
        another_machine(Path(folder, "b")) as (other, there),
    ):
        for each in characters:
            save_character(book, Character(id=new_id(), campaign=campaign, **each), "")
        export_file(book, campaign, path := Path(folder, f"roster{extension}"))
        assert imported(other, there, path.read_bytes()).remarks() == []
        assert roster_of(other, there) == roster_of(book, campaign)
        assert imported(book, campaign, path.read_bytes()).summary() == f"{len(characters)} unchanged"


@pytest.mark.parametrize("extension", [".csv", ".xlsx"])
@pytest.mark.parametrize("system_id", CATALOGUE.systems)
def test_full_sheets_round_trip(book, campaign, tmp_path, system_id, extension):
    """These also have the nested fields: own weapons, exotic ranks, dice codes by power."""
    cast = import_module(f"support.casts.{system_id.replace('-', '_')}")
    for entrant in cast.entrants(Random(1), CATALOGUE.systems[system_id], 20):
        create_character(book, campaign, entrant.name, entrant.sheets)
    export_file(book, campaign, path := tmp_path / f"roster{extension}")
    with another_machine(tmp_path / "b") as (other, there):
        imported(other, there, path.read_bytes())
        assert roster_of(other, there) == roster_of(book, campaign)
    assert imported(book, campaign, path.read_bytes()).summary() == "20 unchanged"


def test_every_heading_that_export_writes_means_its_own_field():
    fields = [field for fields in CATALOGUE.fields.values() for field in fields]
    assert [CATALOGUE.candidates(CATALOGUE.heading(field))[0].field for field in fields] == fields


def test_what_the_rules_do_not_know_survives(book, campaign, tmp_path):
    anaxes = {"rank": "emperor", "forms": {"vaapad": "master", "juyo": "expert"}, "abilities": ["lost-art"]}
    create_character(book, campaign, "Vex", {"anaxes": anaxes, "later-system": {"luck": [1, 2]}})
    export_file(book, campaign, path := tmp_path / "roster.csv")
    assert "[emperor]" in path.read_text(encoding="utf-8")
    with another_machine(tmp_path / "b") as (other, there):
        imported(other, there, path.read_bytes())
        assert named(other, there, "Vex").sheets == {"anaxes": anaxes, "later-system": {"luck": [1, 2]}}


def test_an_empty_roster_is_a_template(book, campaign):
    (headings,) = Writer(roster_fields(book, campaign)).table([], ["anaxes"])
    assert {"Name", "Makashi", "Abilities"} <= set(headings)
