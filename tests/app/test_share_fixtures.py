"""Files as version 1 wrote them. They are never made anew: every later release must open them."""

from pathlib import Path

from app.bestiary import npcs_of
from app.fights import corrections
from app.fights.feed import Feed
from app.fights.session import Session
from app.history import history_of
from app.importing.files import open_file
from app.roster import named, portrait_of
from app.sharing.arrivals import arrival_of
from engine.core.answers import Picked, Thrown
from engine.core.options import Action
from engine.core.replay import Draft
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


def test_a_fight_with_a_mind_shield_and_mana_goes_on_is_undone_and_is_corrected(book):
    """Aria has a tier 3 shield, Press, a lasting Force Speed, and Telekinesis kept up with 32 of 40 mana."""
    session = Session(book, take(book, "effects-and-mana").fight)
    old_tip = session.tip
    session.act(Action("force-stun-i", "Bren", ("Aria",)), Feed(answers={"defend#1@Aria": Picked("stance")}))
    assert [slot.key for slot in session.open.waiting] == ["shield#1@Aria"]
    session.answer(Feed(typed("10 10").entries, answers={"shield#1@Aria": Picked("shield")}))
    # 2 for Shii-Cho, 6 for the shield, 1 for Force Speed; Press does not count against an ability.
    assert [event.roll.total for event in session.tip.done.events if event.roll] == [14, 19]
    session.act(Action("pass", "Cade"))
    assert session.system.ledger.gauge(session.state["Aria"]).value == 32 - 4 + 4
    attack = old_tip.done.draft
    corrections.correct(session, old_tip, Draft(attack.action, {**attack.answers, "defence#1@Bren": Thrown((20,))}))
    assert (hp(session)["Bren"], any(step.done.flag for step in session.steps())) == (20, False)
    while session.tip != old_tip:
        assert session.undo()
    assert (hp(session)["Bren"], session.state["Aria"].effect("shield:3").tier) == (18, 3)
