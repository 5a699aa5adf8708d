import pytest
from msgspec.structs import replace

from app.chat.outbox import Outbox
from app.chat.style import SCOPES, Style
from app.fights import corrections
from app.fights.feed import Feed, parse_entries
from app.fights.session import Session
from app.fights.start import start_fight
from app.missions.running import start_encounter
from app.systems.custom.library import import_system
from app.systems.intensity.board import Board
from engine.core.answers import Picked, Thrown
from engine.core.cards import cards
from engine.core.entrants import Entrant
from engine.core.options import Action
from engine.core.replay import Draft
from exchange.system_files import read_system
from support.fights import attack, begin, typed
from support.missions import new_mission, plan
from support.own_systems import FILES

TEN = [
    f"{first} {last}" for first in ("Maren", "Osric", "Ysolde", "Brannwyn", "Kel") for last in ("Tollwick", "Vantel")
]
DRAKE = Entrant("Drake", "boss", start={"enemy": True}, hp=3000)


def copy(session, scope="new", chat="swtor", hide=True, **style):
    outbox = Outbox(session, Style(chat, scope, hide, **style))
    posts = outbox.posts()
    outbox.posted()
    return posts


def text(session, *args, **style):
    return " ".join(copy(session, *args, **style))


def told(session):
    copy(session)
    return session


@pytest.fixture
def raid(book, campaign):
    return told(begin(book, campaign, "intensity", [Entrant("Aria", "party"), Entrant("Bren", "party"), DRAKE]))


@pytest.fixture
def skirmish(book, campaign):
    guards = [Entrant(f"Guard {number}", "Enemies", hp=2, npc=True) for number in (1, 2, 3, 4)]
    party = [Entrant(name, "Party", sheets={"anaxes": {"rank": "knight"}}) for name in ("Aria", "Bren")]
    return told(begin(book, campaign, "anaxes", [*party, *guards]))


def test_an_attack_is_one_short_line_and_asking_again_gives_it_again(skirmish):
    attack(skirmish, "Aria", "Guard 2", "19 12")
    assert copy(skirmish) == copy(skirmish) == ["Aria hits Guard 2 (19 v 12) for 2: down. Next: Bren."]
    attack(skirmish, "Bren", "Guard 1", "3 12")
    assert copy(skirmish, chat="discord") == ["Bren attacks Guard 1 (3 v 12): held. Next: Guard 1."]


def test_declared_attacks_are_posted_together_and_once(skirmish):
    for number, name in enumerate(["Aria", "Bren", "Aria", "Bren"], 1):
        skirmish.declare(Draft(Action("attack", f"Guard {number}", (name,))), typed(str(10 + number)))
    assert copy(skirmish) == [
        "Guard 1 attacks Aria (11). Guard 2 attacks Bren (12). Guard 3 attacks Aria (13). Guard 4 attacks Bren (14). "
        "Roll defence (d20): Aria, Bren."
    ]
    skirmish.take_up(3, typed("20"))
    assert copy(skirmish) == ["Guard 4 attacks Bren (14 v 20): held. Roll defence (d20): Aria, Bren."]


def test_a_correction_says_so_and_tells_only_what_it_changed(skirmish):
    attack(skirmish, "Aria", "Guard 2", "19 12")
    step = skirmish.tip
    attack(skirmish, "Bren", "Guard 1", "3 12")
    copy(skirmish)
    answers = {**step.done.draft.answers, "attack#1@Aria": Thrown((9,))}
    corrections.correct(skirmish, step, replace(step.done.draft, answers=answers))
    assert copy(skirmish) == ["Correction: Aria attacks Guard 2 (9 v 12): held. Next: Guard 1."]


def test_an_undo_is_a_correction_only_if_the_chat_was_told(raid):
    raid.act(Action("end-turn"))
    raid.act(Action("attack", "Drake", ("Aria",)), typed("20 1"))
    raid.undo()
    assert "Correction" not in text(raid)
    raid.act(Action("attack", "Drake", ("Aria",)), typed("20 1"))
    copy(raid)
    raid.undo()
    assert text(raid).startswith("Correction: what Drake did is taken back. Aria: 50/50 HP")


def test_an_announced_attack_that_is_taken_back_is_a_correction(skirmish):
    attack(skirmish, "Aria", "Guard 2", "19")
    assert copy(skirmish) == ["Aria attacks Guard 2 (19). Roll defence: Guard 2."]
    skirmish.cancel()
    assert copy(skirmish) == ["Correction: that is taken back. Next: Aria."]


def test_a_check_of_six_is_one_swtor_message(book, campaign):
    fight = told(begin(book, campaign, "anaxes", TEN[:6]))
    fight.act(Action("dm-check", params={"name": "Perception", "difficulty": 12}), typed("12 3 20 11 15 1"))
    (post,) = copy(fight)
    assert "Passes: Maren Tollwick 12, Osric Tollwick 20, Ysolde Tollwick 15. Fails: Maren Vantel 3" in post


def test_a_sweep_on_three_is_one_swtor_message(book, campaign):
    trooper = Entrant(TEN[0], "a", sheets={"anaxes": {"rank": "master", "weapons": ["grenades"]}})
    fight = told(begin(book, campaign, "anaxes", [trooper, *(Entrant(name, "b") for name in TEN[1:4])]))
    sweep = next(each for each in fight.menu(TEN[0]) if each.targets and each.targets.most >= 3)
    fight.act(Action(sweep.id, TEN[0], tuple(TEN[1:4])), typed("15 2 19 3"))
    (post,) = copy(fight)
    assert all(name in post for name in TEN[:4]) and " v 19)" in post


def test_each_turn_of_ten_in_intensity_takes_at_most_two_ffxiv_messages(book, campaign):
    raid = told(begin(book, campaign, "intensity", [*(Entrant(name, "party") for name in TEN), DRAKE]))
    board = Board(raid)
    for number, name in enumerate(TEN):
        action = board.usual_action(name, {0: "mass-shield", 1: "mass-heal"}.get(number, "attack"))
        raid.act(action, typed("3" if number < 2 else str(10 + number)))
    posts = copy(raid, chat="ffxiv")
    assert len(posts) <= 2 and f"{TEN[-1]} hits Drake for 19" in posts[-1]
    board.end_turn()
    raid.act(Action("attack", "Drake", tuple(TEN)), typed("20 1 2 3 4 5 6 7 21 22 23"))
    assert len(copy(raid, chat="ffxiv")) <= 2
    assert len(copy(raid, "turn", chat="ffxiv")) <= 2


def test_initiative_is_posted_as_the_order(book, campaign):
    duel = Session(book, start_fight(book, campaign, "ultimate", [Entrant("Aria"), Entrant("Bren")]).id)
    duel.act(Action("initiative"), Feed(parse_entries("3 12"), overrules_app=True))
    assert copy(duel) == ["Order: Bren (12), Aria (3). Next: Bren."]


@pytest.mark.parametrize(
    ("rank", "dice", "order"),
    [
        ("knight", "10 10 4 16", "Bren (10, then 16), Aria (10, then 4)"),
        ("master", "10 10", "Bren (10), Aria (10); a tie goes to the higher rank"),
    ],
)
def test_a_posted_order_says_what_settled_a_tie(book, campaign, rank, dice, order):
    cast = [Entrant(name, sheets={"anaxes": {"rank": each}}) for name, each in (("Aria", "knight"), ("Bren", rank))]
    duel = Session(book, start_fight(book, campaign, "anaxes", cast).id)
    duel.act(Action("initiative"), Feed(parse_entries(dice), overrules_app=True))
    assert copy(duel) == [f"Order: {order}. Next: Bren."]


def test_where_only_players_roll_a_defence_is_not_told_as_their_attack(book, campaign):
    tables = read_system(FILES["template-6-players-only-event"].read_text(encoding="utf-8"))
    import_system(book, campaign, tables)
    event = begin(book, campaign, tables["id"], [Entrant("Aria", "Party"), Entrant("Imp", "Enemies", npc=True)])
    attack(event, "Aria", "Imp", "15")
    assert text(event).endswith("Aria hits Imp (15) for 2. Next: Imp.")
    event.act(event.system.plain_action(event.state), typed("2"))
    assert "11" not in text(event, itemised=True)
    assert copy(event) == ["Imp's Strike hits Aria (2) for 2: 8 HP left. Next: Aria."]


def test_a_long_silence_is_told_as_its_net_effect(book, campaign):
    duel = told(begin(book, campaign, "ultimate", [Entrant("Aria", hp=99), Entrant("Bren", hp=99)]))
    for _ in range(15):
        attack(duel, "Aria", "Bren", "12 3")
        attack(duel, "Bren", "Aria", "3 12")
    assert copy(duel) == ["Bren: -15 HP, now 84. Next: Aria."]


def test_the_last_exchange_the_turn_and_the_whole_log(raid):
    attack(raid, "Aria", "Drake", "12")
    attack(raid, "Bren", "Drake", "5")
    assert text(raid, "exchange") == "Bren hits Drake for 5."
    assert "Bren 5" in text(raid, "all") and "Aria 12" in text(raid, "all")
    raid.act(Action("end-turn"))
    assert "The party deals 17 damage." in text(raid, "turn")


def test_a_duels_summary_is_its_round(book, campaign):
    duel = begin(book, campaign, "ultimate", ["Aria", "Bren"])
    attack(duel, "Aria", "Bren", "12 3")
    attack(duel, "Bren", "Aria", "4 9")
    assert all(part in text(duel, "turn") for part in ("Round 1", "12 v 3", "4 v 9"))
    attack(duel, "Aria", "Bren", "5 8")
    assert "Round 2" in text(duel, "turn") and "12 v 3" not in text(duel, "turn")


@pytest.mark.parametrize("itemised", [False, True])
@pytest.mark.parametrize("scope", SCOPES)
def test_npc_numbers_can_be_hidden(raid, scope, itemised):
    attack(raid, "Aria", "Drake", "12")
    raid.act(Action("end-turn"))
    raid.act(Action("attack", "Drake", ("Aria",)), typed("9+77 3"))
    hidden = text(raid, scope, itemised=itemised)
    assert "Aria" in hidden and not any(secret in hidden for secret in ("2988", "3000", "77"))
    assert "Drake 86 = 9 + 77 DM" in text(raid, "all", hide=False)


def test_a_post_gives_neither_a_defence_rolled_ahead_nor_each_ones_return(book, campaign):
    mission = new_mission(book, campaign)
    fight = told(Session(book, start_encounter(mission, plan(mission, "Gate", "Ogre")).id))
    attack(fight, "Aria", "Ogre")
    assert text(fight) == "Aria attacks Ogre. Roll attack (d20): Aria."
    fight.cancel()
    fight.act(Action("dm-end"))
    mission.refresh()
    assert text(mission) == "Gate. A draw."


def test_a_power_paid_for_in_mana_is_named(book, campaign):
    adept = Entrant("Aria", sheets={"mana": {"mana": 20}})
    session = told(begin(book, campaign, "anaxes", [adept, "Bren"]))
    use = Action("mana-use", "Aria", params={"power": "sense-force", "d": 1})
    session.act(use, Feed(answers={"mana-cost#1@Aria": Picked("pay")}))
    assert text(session).startswith("Aria: Sense Force. Aria uses 2 Mana (18 left).")


def test_a_hit_past_an_allys_barrier_is_told_of_its_target(book, campaign):
    shield = Entrant("Cade", "Party", {"anaxes": {"rank": "master", "abilities": ["force-barrier"]}})
    session = told(begin(book, campaign, "anaxes", [Entrant("Vex", "Sith"), Entrant("Bren", "Party", hp=5), shield]))
    attack(session, "Vex", "Bren")
    (offer,) = session.waiting
    session.answer(Feed(parse_entries("20 1"), {offer.key: Picked("force-barrier")}))
    assert "Cade defends in Bren's place. Vex hits Bren (20 v 5) for 2: 3 HP left." in text(session)


def test_two_effects_of_one_name_say_which_rolls_they_touch(book, campaign):
    aria = Entrant("Aria", sheets={"anaxes": {"forms": {"shii-cho": "master"}}})
    session = told(begin(book, campaign, "anaxes", [aria, Entrant("B", "Sith"), Entrant("C", "Sith")]))
    session.act(Action("press", "Aria"))
    assert "Aria: Press +2 attack, Press -2 defence." in text(session)
    badges = cards(session.system, session.state)[0].badges
    assert [badge.label for badge in badges if badge.effect] == ["Press +2 attack", "Press −2 defence"]
