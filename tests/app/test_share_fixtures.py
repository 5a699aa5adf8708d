"""Files as version 1 wrote them. They are never made anew: every later release must open them."""

from pathlib import Path

from app.bestiary import npcs_of
from app.fights.session import Session
from app.history import history_of
from app.importing.files import open_file
from app.roster import named, portrait_of
from app.sharing.arrivals import arrival_of
from engine.records import Campaign, Fight
from support.fights import hp, log_of, typed
from support.transfer import imported, roster_of

FOLDER = Path(__file__).parents[1] / "fixtures" / "share-1"


def take(book, kind):
    return arrival_of(book, "", open_file(FOLDER / f"{kind}.duelbook")).accept.take()


def check_aria(book, campaign):
    aria = roster_of(book, campaign)["Aria Venn"]
    assert (aria["player"], aria["anaxes"]["rank"], aria["anaxes"]["abilities"]) == (
        "nightjar",
        "knight",
        ["force-speed"],
    )
    assert aria["anaxes"]["forms"] == {"shii-cho": "expert", "makashi": "master"}
    assert (aria["mana"]["mana"], aria["mana"]["willpower"], aria["proficiencies"]["strength"]) == (20, "4D", 2)
    assert portrait_of(book, named(book, campaign, "Aria Venn")).startswith(b"\x89PNG")


def check_open_fight(session):
    assert "Bren Okoro: Attack → Eshka" in log_of(session)
    assert [session.state_after(step.id)["Eshka"].hp for step in session.steps()] == [3, 3, 1]
    assert (session.due, session.restarted) == (("Bren Okoro",), False)
    session.answer(typed("1"))
    assert hp(session) == {"Bren Okoro": 2, "Eshka": 1}


def test_character(book):
    check_aria(book, take(book, "character").campaign)


def test_fight(book):
    check_open_fight(Session(book, take(book, "fight").fight))


def test_house_rules(book):
    assert book.system(take(book, "house-rules").campaign, "mana").rules.recharge.round_seconds == 10


def test_campaign(book):
    campaign = book.get(Campaign, take(book, "campaign").campaign)
    assert (campaign.name, campaign.clock, len(roster_of(book, campaign.id))) == ("Temple guild", 600, 5)
    assert book.system(campaign.id, "mana").rules.recharge.round_seconds == 10
    check_aria(book, campaign.id)
    finished, unfinished = book.all(Fight, campaign=campaign.id)
    assert Session(book, finished.id).fight.result.winner == "Drake Sol"
    drakes = history_of(book, named(book, campaign.id, "Drake Sol").id)
    assert [entry.amounts for entry in drakes if entry.kind != "opening"] == [{"wins": 1}]
    check_open_fight(Session(book, unfinished.id))
    assert [each.name for each in npcs_of(book, campaign.id, "anaxes").values()] == ["Guard"]
    assert imported(book, campaign.id, "Name,Rank\nDrake Sol,Sith Lord\n").summary() == "1 unchanged"
