import random

import pytest
from msgspec.structs import replace

from app.book import Book
from app.fights.listing import set_archived
from app.fights.session import Session
from app.history import history_of
from app.roster import create_character, save_character
from app.tournaments import commands, reports, wording
from app.tournaments.progress import Progress, tournaments_of
from app.tournaments.stored import Entry
from db.errors import Conflict
from engine.core.brackets import PairingResult
from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from engine.core.overrides import END
from engine.core.steps import INITIATIVE
from engine.records import Character, Document, Fight
from engine.registry import catalogue_of
from support.fights import hp
from support.tournaments import THIRTEEN, beat, duel, new_tournament, pair, sides


@pytest.fixture
def four(book, campaign):
    """Aria meets Dessa, and Bren meets Cato."""
    return new_tournament(book, campaign, THIRTEEN[:4])


def test_thirteen_run_to_a_champion_through_a_restart_and_an_undone_result(book, campaign):
    cup = new_tournament(book, campaign, THIRTEEN)
    for winner, loser in [("Hale", "Iri"), ("Mira", "Dessa"), ("Eron", "Lio"), ("Gaila", "Jax")]:
        beat(book, cup, winner, loser)
    last = beat(book, cup, "Kira", "Fenn").fight.id
    assert sides(book, cup, 1) == [("Aria", "Hale"), ("Mira", "Eron"), ("Bren", "Gaila"), ("Cato", "Kira")]
    book.close()
    book = Book(book.home)
    Session(book, last).undo()
    assert sides(book, cup, 1)[3] == ("Cato", None)
    beat(book, cup, "Fenn", "Kira")
    for winner, loser in [("Aria", "Hale"), ("Mira", "Eron"), ("Gaila", "Bren"), ("Fenn", "Cato"), ("Mira", "Aria")]:
        beat(book, cup, winner, loser)
    beat(book, cup, "Fenn", "Gaila")
    assert wording.headline(Progress(book, cup)) == "11 of 12 duels decided"
    beat(book, cup, "Mira", "Fenn")
    assert wording.headline(Progress(book, cup)) == "Champion: Mira"
    assert len(book.all(Fight, tournament=cup)) == 12
    book.close()


@pytest.mark.parametrize("system", [id_ for id_, listing in catalogue_of({}).items() if listing.one_on_one])
def test_every_duel_starts_fresh_and_leaves_the_sheets_alone(book, campaign, system):
    sheets, rng = {"mana": {"mana": 20}}, random.Random(8)
    characters = [create_character(book, campaign, name, sheets) for name in THIRTEEN[:4]]
    cup = new_tournament(book, campaign, THIRTEEN[:4], system)
    full = hp(duel(book, cup, "Aria", "Dessa"))["Aria"]
    while due := Progress(book, cup).due:
        session = Session(book, commands.open_duel(book, cup, due[0].pair).id, lambda sides: rng.randint(1, sides))
        assert list(hp(session).values()) == [full, full]
        first, second = session.state.names
        if not session.state.started:
            session.act(Action(INITIATIVE, targets=(first, second)))
        session.act(Action("dm-lose", targets=(first,), params={"amount": full - 1}))
        session.act(Action("dm-lose", targets=(second,), params={"amount": full}))
    assert Progress(book, cup).champions == ["Aria"]
    assert [book.get(Character, each.id).sheets for each in characters] == [sheets] * 4
    assert [entry.amounts for entry in history_of(book, characters[0].id)] == [{"mana": 20}, {"wins": 1}, {"wins": 1}]


def test_a_later_duel_is_kept_and_named_when_its_winner_is_undone(book, four):
    semi = beat(book, four, "Aria", "Dessa")
    beat(book, four, "Bren", "Cato")
    final = beat(book, four, "Aria", "Bren")
    semi.undo()
    progress = Progress(book, four)
    assert (progress.champions, progress.stranded) == ([], [pair("Aria", "Bren")])
    assert "Aria vs Bren was already fought" in wording.duel_notes(progress, pair("Aria", "Dessa"), semi.fight.id)[0]
    assert book.get(Fight, final.fight.id) == final.fight
    semi.undo(redo=True)
    assert (Progress(book, four).champions, Progress(book, four).stranded) == (["Aria"], [])


def test_a_discounted_duel_goes_to_the_archive_and_undo_brings_it_back(book, campaign, four):
    beat(book, four, "Aria", "Dessa")
    beat(book, four, "Bren", "Cato")
    final = duel(book, four, "Aria", "Bren").fight
    commands.record(book, four, pair("Aria", "Dessa"), PairingResult("win", "Dessa"))
    commands.start_over(book, four, pair("Aria", "Bren"))
    assert (Progress(book, four).stranded, book.get(Fight, final.id).archived) == ([], True)
    book.undo(campaign)
    book.undo(campaign)
    assert commands.open_duel(book, four, pair("Aria", "Bren")).id == final.id


def test_a_recorded_result_overrules_the_duel_until_it_is_taken_back(book, four):
    beat(book, four, "Aria", "Dessa")
    commands.record(book, four, pair("Aria", "Dessa"), PairingResult("forfeit", "Dessa"))
    progress = Progress(book, four)
    assert wording.pairing_text(progress, progress.pairings[0]) == "Dessa beat Aria by forfeit"
    assert wording.remark(progress, progress.pairings[0]) == "Recorded by the DM, over the duel (Won by Aria)"
    commands.take_back(book, four, pair("Aria", "Dessa"))
    assert sides(book, four, 1) == [("Aria", None)]


def test_a_drawn_duel_holds_the_bracket_up_until_it_is_fought_again(book, four):
    drawn = duel(book, four, "Aria", "Dessa")
    drawn.act(Action(END))
    assert Progress(book, four).status(Progress(book, four).pairings[0]) == "drawn"
    commands.start_over(book, four, pair("Aria", "Dessa"))
    assert beat(book, four, "Dessa", "Aria").fight.id != drawn.fight.id
    assert sides(book, four, 1) == [("Dessa", None)]


def test_undo_takes_rulings_back_but_not_a_tournament_with_duels(book, campaign, four):
    commands.set_withdrawn(book, four, "Cato", True)
    beat(book, four, "Aria", "Dessa")
    assert book.undo(campaign) == "Withdraw Cato"
    with pytest.raises(Conflict, match="Cannot undo “Create Winter Cup”"):
        book.undo(campaign)
    assert sides(book, four, 1) == [("Aria", None)]


def test_withdrawing_and_coming_back(book, four):
    commands.set_withdrawn(book, four, "Aria", True)
    assert sides(book, four, 1) == [("Dessa", None)]
    with pytest.raises(Illegal, match="settled without a duel"):
        duel(book, four, "Aria", "Dessa")
    commands.set_withdrawn(book, four, "Aria", False)
    assert sides(book, four, 1) == [(None, None)]


def test_archiving_keeps_a_finished_duel_and_frees_an_unfinished_one(book, four):
    set_archived(book, beat(book, four, "Aria", "Dessa").fight, True)
    set_archived(book, duel(book, four, "Bren", "Cato").fight, True)
    progress = Progress(book, four)
    assert [progress.status(each) for each in progress.pairings] == ["done", "ready", "waiting"]


def test_a_latecomer_joins_a_round_robin_without_losing_its_results(book, campaign):
    league = new_tournament(book, campaign, THIRTEEN[:3], format="round-robin")
    beat(book, league, "Cato", "Aria")
    duel(book, league, "Bren", "Cato").act(Action(END))
    tournament = Progress(book, league).tournament
    commands.edit(book, league, replace(tournament, entries=(*tournament.entries, Entry("Dessa"))))
    progress = Progress(book, league)
    assert [(each.name, each.points) for each in progress.table] == [
        ("Cato", 4),
        ("Bren", 1),
        ("Aria", 0),
        ("Dessa", 0),
    ]
    assert wording.headline(progress) == "2 of 6 duels decided"


def test_a_renamed_character_keeps_their_place_and_their_sheet(book, campaign):
    aria = create_character(book, campaign, "Aria", {"anaxes": {"forms": {"makashi": "master"}}})
    cup = new_tournament(book, campaign, ["aria", "Bren"], "anaxes")
    save_character(book, replace(aria, name="Aria Venn"), "Rename")
    progress = Progress(book, cup)
    entrant = commands.entrants_of(book, progress, progress.pairings[0])[0]
    assert (entrant.name, entrant.character, entrant.sheets) == ("Aria", aria.id, aria.sheets)


def test_pasted_lists_are_read(book, campaign):
    venn = create_character(book, campaign, "Venn, the Elder")
    text = "1. venn,  the elder\n\n- Bren\r\nCato, Dessa;Eron\t4-LOM\n"
    entries = commands.read_entries(text, commands.known_entries(book, campaign))
    assert entries == (Entry(venn.name, venn.id), *map(Entry, ["Bren", "Cato", "Dessa", "Eron", "4-LOM"]))


@pytest.mark.parametrize(
    ("names", "more", "cause"),
    [
        (["Aria"], {}, "at least two"),
        (["Aria", "Bren", "ARIA"], {}, "Aria is entered twice"),
        (["Aria", "x" * 121], {}, "at most 120 characters"),
        ([f"n{n}" for n in range(33)], {"format": "round-robin"}, "at most 32 entrants, not 33"),
        (["Aria", "Bren"], {"system": "intensity"}, "no one-on-one duels"),
        (["Aria", "Bren"], {"settings": {"clash": True}}, "unknown key 'clash'"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(book, campaign, names, more, cause):
    with pytest.raises(Invalid, match=cause):
        new_tournament(book, campaign, names, **more)
    assert tournaments_of(book, campaign) == {}


def test_results_must_fit_the_draw(book, four):
    with pytest.raises(Illegal, match="Aria and Bren do not meet"):
        commands.record(book, four, pair("Aria", "Bren"), PairingResult("win", "Aria"))
    with pytest.raises(Invalid, match="does not fit"):
        commands.record(book, four, pair("Aria", "Dessa"), PairingResult("win", "Bren"))


def test_a_tournament_in_an_unknown_system_is_shown_and_flagged(book, four):
    document = book.get(Document, four)
    with book.change("A later release", None) as command:
        command.put(replace(document, body={**document.body, "system": "sabacc"}))
    assert "sabacc (unknown to this version)" in reports.as_text(Progress(book, four))
    with pytest.raises(Invalid, match="unknown system 'sabacc'"):
        duel(book, four, "Aria", "Dessa")


def test_the_bracket_as_text(book, campaign):
    cup = new_tournament(book, campaign, THIRTEEN[:3])
    beat(book, cup, "Cato", "Bren")
    assert reports.as_text(Progress(book, cup)).split("\n\n") == [
        "Winter Cup\nSingle elimination, Dueling Casual, 3 entrants\n1 of 2 duels decided",
        "Semi-finals:\nAria has a bye\nCato beat Bren",
        "Final:\nAria vs Cato",
    ]
    assert reports.for_chat(Progress(book, cup), "wow", only_due=True) == ["Winter Cup, Final: Aria vs Cato."]


@pytest.mark.parametrize(
    ("chat", "live"),
    [("discord", "@everyone"), ("discord", "**x**"), ("bbcode", "[img]"), ("ffxiv", "<t>"), ("wow", "|")],
)
def test_copied_names_are_inert(book, campaign, chat, live):
    league = new_tournament(book, campaign, [f"A {live}", "/quit", *THIRTEEN], format="round-robin")
    posts = reports.for_chat(Progress(book, league), chat)
    assert "".join(posts).count("/quit") == 16
    assert not any(live in post or post.startswith("/") for post in posts)
