import pytest
from msgspec.structs import replace

from app.campaigns import create_campaign
from app.roster import create_character, named
from app.sharing.packing import campaign_share, fight_share
from app.tournaments import commands
from app.tournaments.progress import Progress, tournaments_of
from engine.core.brackets import PairingResult
from engine.core.errors import Invalid
from engine.records import Fight
from support.tournaments import THIRTEEN, beat, duel, new_tournament, pair, sides
from support.transfer import another_machine, arrive, way


@pytest.fixture
def away(tmp_path):
    with another_machine(tmp_path / "away") as machine:
        yield machine


@pytest.fixture
def cup(book, campaign):
    """Of five: one duel won, one discounted and begun again, and one to come."""
    for name in THIRTEEN[:3]:
        create_character(book, campaign, name)
    cup = new_tournament(book, campaign, THIRTEEN[:5])
    beat(book, cup, "Eron", "Dessa")
    beat(book, cup, "Bren", "Cato")
    commands.start_over(book, cup, pair("Bren", "Cato"))
    duel(book, cup, "Bren", "Cato")
    return cup


def plays_on(book, campaign):
    """The campaign's one tournament, which is as the fixture left it, is played to its end."""
    (cup,) = tournaments_of(book, campaign)
    progress = Progress(book, cup)
    assert [progress.status(each) for each in progress.rounds[1]] == ["ready", "playing"]
    assert sides(book, cup, 1) == [("Aria", "Eron"), ("Bren", "Cato")]
    assert progress.tournament.entries[0].character == named(book, campaign, "Aria").id
    for winner, loser in [("Cato", "Bren"), ("Aria", "Eron"), ("Cato", "Aria")]:
        beat(book, cup, winner, loser)
    assert Progress(book, cup).champions == ["Cato"]
    assert [fight.tournament for fight in book.all(Fight, campaign=campaign)] == [cup] * 5
    return cup


def test_merged_on_another_machine_where_aria_is_already_known(book, campaign, cup, away):
    create_character(*away, "Aria")
    arrival = arrive(*away, campaign_share(book, campaign))
    assert "Winter Cup (new tournament)" in dict(arrival.groups)
    arrival.accept.take()
    assert plays_on(*away) == cup


def test_opened_as_a_new_campaign_beside_the_old_one(book, campaign, cup):
    taken = way(arrive(book, campaign, campaign_share(book, campaign)), "Open as a new campaign").take()
    assert plays_on(book, taken.campaign) != cup
    assert plays_on(book, campaign) == cup


def test_merged_twice_into_another_campaign_here(book, campaign, cup):
    other = create_campaign(book, "Other").id
    for _ in range(2):
        arrive(book, other, campaign_share(book, campaign)).accept.take()
    assert plays_on(book, other) != cup


def test_a_merge_keeps_the_results_recorded_on_both_sides(book, campaign, cup, away):
    old = campaign_share(book, campaign)
    arrive(*away, old).accept.take()
    commands.record(away[0], cup, pair("Aria", "Eron"), PairingResult("forfeit", "Eron"))
    commands.record(book, cup, pair("Bren", "Cato"), PairingResult("win", "Bren"))
    commands.edit(book, cup, replace(Progress(book, cup).tournament, name="Spring Cup"))
    for share in (campaign_share(*away), old):
        arrive(book, campaign, share).accept.take()
    assert (sides(book, cup, 2), Progress(book, cup).tournament.name) == ([("Eron", "Bren")], "Spring Cup")


@pytest.mark.parametrize("whole_campaign", [False, True])
def test_a_duel_finished_elsewhere_advances_its_winner_here(book, campaign, cup, away, whole_campaign):
    arrive(*away, campaign_share(book, campaign)).accept.take()
    finished = beat(away[0], cup, "Cato", "Bren").fight
    arrive(book, campaign, campaign_share(*away) if whole_campaign else fight_share(away[0], finished)).accept.take()
    assert sides(book, cup, 2) == [(None, "Cato")]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"entries": []}, "at least two entrants"),
        ({"format": "swiss"}, "format"),
        ({"rulings": [{"kind": "win", "names": ["Aria", "Bren"], "at": 1, "winner": "Zed"}]}, "does not fit"),
        ({"rulings": [{"kind": "withdraw", "names": [], "at": 1}]}, "does not fit"),
    ],
)
def test_a_damaged_tournament_is_refused(book, campaign, cup, away, damage, cause):
    share = campaign_share(book, campaign)
    documents = tuple(replace(each, body={**each.body, **damage}) for each in share.documents)
    with pytest.raises(Invalid, match=cause):
        arrive(*away, replace(share, documents=documents))
