"""What each command on a saved fight does, and what is told about the fight afterwards."""

import pytest
from msgspec.structs import replace

from app.fights import corrections, listing, rematch, summary
from app.fights.declaring import declare_side, undeclared
from app.fights.feed import Feed, parse_entries
from app.fights.seats import Seat
from app.fights.session import Session
from app.fights.solo import start_solo
from app.fights.start import start_fight
from app.roster import create_character, entrant_for
from engine.core.answers import Picked, Thrown
from engine.core.checks import CHECK
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError, Illegal, Invalid
from engine.core.options import Action
from engine.core.replay import Draft
from engine.core.steps import INITIATIVE
from engine.records import Character, Fight
from support.fights import attack, begin, hp, log_of, typed

JUMPER = {"anaxes": {"abilities": ["force-jump", "telekinesis-i"]}}


@pytest.fixture
def duel(book, campaign):
    return begin(book, campaign, "anaxes", ["A", "B"])


@pytest.fixture
def sides(book, campaign):
    return begin(book, campaign, "anaxes", [Entrant(name, "us" if name in "AFG" else "them") for name in "AFGBC"])


def injury(book, character):
    return book.get(Character, character.id).sheets.get("force-lock", {}).get("injury", 0)


def against_bob(book, campaign, john):
    return begin(book, campaign, "force-lock", [Entrant("Bob", hp=5), entrant_for(john, ["force-lock"])])


def test_an_hp_edit_after_the_end_updates_the_injury(book, campaign):
    john = create_character(book, campaign, "John")
    session = against_bob(book, campaign, john)
    attack(session, "Bob", "John", "20 1")
    attack(session, "John", "Bob", "9 1")
    session.act(Action("dm-lose", targets=("John",), params={"amount": 7}))
    assert injury(book, john) == 27
    told = summary.sheet_changes(book, session.fight, with_result=False)
    assert (told, sorted(summary.sheet_changes(book, session.fight)["John"])[0]) == (
        {"John": ["Injured: maximum HP 100 → 73"]}, "A win",
    )  # fmt: skip
    assert summary.damage_table(session, summary.showings(session))[1:] == (
        ("John", "9", "27", "73/100 HP"), ("Bob", "20", "9", "down"),
    )  # fmt: skip


@pytest.mark.parametrize("archived", [False, True])
def test_an_archived_fight_gives_up_its_claim(book, campaign, archived):
    john = create_character(book, campaign, "John")
    listing.set_archived(book, against_bob(book, campaign, john).fight, archived)
    second = against_bob(book, campaign, john)
    assert (john.id in second.fight.stakes, "still in" in log_of(second)[0]) == (archived, not archived)


@pytest.mark.parametrize("practice", [False, True])
def test_someone_who_joins_has_a_stake_unless_it_is_practice(book, campaign, practice):
    john, session = (
        create_character(book, campaign, "John"),
        begin(book, campaign, "force-lock", "AB", practice=practice),
    )
    session.add_fighters([entrant_for(john, ["force-lock"])])
    assert (session.state.names[-1], john.id in session.fight.stakes) == ("John", not practice)


@pytest.mark.parametrize(
    ("changes", "seconds", "text"),
    [
        ({}, 59, "A due for under a minute"), ({}, 60, "A due for 1 minute"), ({}, 3600, "A due for 1 hour"),
        ({"due": ("A", "B")}, 2 * 86400, "A, B due for 2 days"),
        ({"due": tuple("ABC")}, 7200, "3 fighters due for 2 hours"), ({"due": ()}, 120, "Waiting for 2 minutes"),
        ({"due": (), "created": 9}, 0, "Ready to start"), ({"is_mission": True}, 0, "Open"),
    ],
)  # fmt: skip
def test_a_fights_status(duel, monkeypatch, changes, seconds, text):
    monkeypatch.setattr(listing.time, "time", lambda: 9 + seconds)
    assert listing.status_text(replace(duel.fight, **{"created": 1, "updated": 9, **changes})) == text


def test_the_list_has_unfinished_fights_first(book, campaign, duel, sides):
    over = begin(book, campaign, "casual", "XY")
    over.act(Action("dm-end"))
    listing.rename(book, duel.fight, " Old  feud ")
    assert [fight.title for fight in listing.fights_of(book, campaign)] == ["us vs them", "Old feud", "X vs Y"]
    assert listing.status_text(over.fight) == "A draw"
    assert [option.id for option in over.menu("X")] == []
    assert {"dm-note", "dm-end"} <= {option.id for option in over.menu("")}


def test_commands_name_their_step_of_undo(duel):
    duel.act(Action("dm-note", params={"text": "Rain"}))
    attack(duel, "A", "B", "5")
    assert (duel.due, duel.seats["A"].last_action.do, duel.seats[""].last_action) == (("B",), "attack", None)
    duel.answer(typed("3"))
    duel.let_app_play()
    assert [duel.undo(), duel.undo(), duel.undo()] == ["B's defence", "A: Attack", "Write a note"]
    for command in (lambda: duel.answer(typed("3")), duel.set_aside):
        with pytest.raises(Illegal):
            command()


def test_an_answer_is_replaced_ruled_on_or_taken_back(duel):
    attack(duel, "A", "B", "5")
    duel.answer(Feed(answers={"attack#1@A": Thrown((2,))}))
    duel.answer(Feed(parse_entries("1"), rulings={"defence#1@B": (1, 0)}))
    assert (hp(duel)["B"], log_of(duel)[-1]) == (3, "2 against 2: held: a tie goes to the defender")
    attack(duel, "B", "A", "5")
    duel.cancel()
    assert (duel.open, duel.due) == (None, ("B",))


def test_a_choice_is_previewed_remembered_and_can_stand(book, campaign):
    session = begin(book, campaign, "anaxes", ["A", Entrant("B", sheets=JUMPER, hp=9)])
    attack(session, "A", "B")
    (slot,) = session.waiting
    assert session.preview_pick(slot, slot.picks[1]).waiting[1].ask.instruction() == "d20, +1"
    session.answer(Feed(answers={slot.key: Picked("force-jump")}))
    assert (session.seats["B"].last_picks, session.shown_state["B"].pool("fp")) == ({"defend": "force-jump"}, 9)
    assert (log_of(session)[-1], session.open.events[1].text) == ("Order: A, B", "B chooses Force Jump")
    session.cancel()
    for standing, defence in (("force-jump", "d20, +1"), ("*", "d20")):
        session.seats.change("B", always={"defend": standing})
        assert session.preview(Action("attack", "A")).waiting[1].ask.instruction() == defence
        attack(session, "A", "B")
        assert session.waiting[1].ask.instruction() == defence
        session.cancel()
    assert session.preview(Action("attack", "B")).waiting[0].who == "B"


@pytest.mark.parametrize(
    ("do", "targets", "parked", "open_"),
    [("dm-skip", "", 0, False), ("dm-told", "B", 0, False), ("dm-act-now", "B", 1, False), ("dm-away", "C", 0, True)],
)
def test_what_an_override_does_to_the_open_step(sides, do, targets, parked, open_):
    attack(sides, "A", "B", "5")
    sides.act(Action(do, targets=tuple(targets)))
    assert (len(sides.fight.parked), bool(sides.open), "A" in sides.state.turns.acted) == (parked, open_, not open_)


def test_a_side_declares_at_once_round_its_targets(sides):
    sides.seats.change("G", bot=True)
    with pytest.raises(DuelbookError, match="2 are attacking"):
        declare_side(sides, "A", "BC", parse_entries("9 8 7"))
    declare_side(sides, "A", "CB", parse_entries("9 8"))
    assert [(each.draft.action.targets, each.played.events[-1].roll.total) for each in sides.declared] == [
        (("C",), 9), (("B",), 8),
    ]  # fmt: skip
    assert (undeclared(sides, "A"), undeclared(sides, "B")) == ([], ["B", "C"])
    sides.act(Action("dm-skip"))
    assert ([each.draft.action.actor for each in sides.declared], "lapses" in log_of(sides)[-1]) == (["F"], False)
    sides.withdraw(sides.fight.parked[0])
    assert (sides.declared, undeclared(sides, "A")) == ([], ["F"])


def test_a_step_set_aside_is_taken_up_with_its_dice(sides):
    attack(sides, "A", "B", "5")
    sides.set_aside()
    assert (sides.due, sides.declared) == (("F",), [])
    attack(sides, "F", "C", "4")
    sides.take_up(0, typed("1"))
    assert (hp(sides)["B"], [each.draft.action.actor for each in sides.declared]) == (1, ["F"])
    with pytest.raises(Illegal, match="A has acted this round"):
        sides.declare(Draft(Action("attack", "A", ("B",))))


@pytest.mark.parametrize(
    ("override", "cause"),
    [(Action("dm-away", targets=("F",)), "F is away"), (Action("dm-condition", targets=("F",)), "F loses this turn")],
)
def test_who_cannot_declare(sides, override, cause):
    sides.act(override)
    with pytest.raises(Illegal, match=cause):
        sides.declare(Draft(Action("attack", "F", ("B",))))
    declare_side(sides, "A", [])
    assert [draft.action.actor for draft in sides.fight.parked] == ["A", "G"]


def test_a_correction_is_previewed(book, campaign):
    session = begin(book, campaign, "anaxes", [Entrant("A", sheets=JUMPER), Entrant("B", hp=2)])
    attack(session, "A", "B", "1 5")
    step = session.tip
    attack(session, "B", "A", "1 9")

    def preview(step, do):
        draft = Draft(Action(do, "A", ("B",)), {**step.done.draft.answers, "attack#1@A": Thrown((9,))})
        return corrections.plan(session, step, draft)

    assert corrections.differences(session, preview(step, "telekinesis-i")) == [
        "A: FP 10 → 9", "B: HP 2 → 1",
    ]  # fmt: skip
    fatal = preview(step, "attack")
    assert corrections.differences(session, fatal) == [
        "B: HP 2 → 0", "The fight: Won by A", "Step 3 is flagged: the fight is over",
    ]  # fmt: skip
    corrections.apply(session, fatal)
    assert log_of(session)[-1] == "Not played, B: attack: the fight is over"
    corrected = session.steps()[-2]
    assert corrections.differences(session, corrections.plan(session, corrected, corrected.done.draft)) == []
    assert corrections.differences(session, corrections.plan(session, corrected, step.done.draft)) == [
        "B: HP 0 → 2", "The fight: goes on", "Step 3 can now be played",
    ]  # fmt: skip
    with pytest.raises(Illegal, match="no longer part"):
        corrections.plan(session, step, step.done.draft)


def test_a_correction_names_the_badges_that_come_and_go(duel):
    duel.act(Action("dm-effect", targets=("B",), params={"name": "Luck"}))
    other = Draft(Action("dm-effect", targets=("B",), params={"name": "Hex"}))
    assert corrections.differences(duel, corrections.plan(duel, duel.tip, other)) == ["B: gains Hex", "B: loses Luck"]


def test_the_app_plays_one_round_at_a_time_and_waits_for_best_play(book, campaign):
    def started(strength):
        seats = dict.fromkeys("AB", Seat(bot=True, strength=strength))
        fight = start_fight(
            book, campaign, "ultimate", [Entrant(name, hp=99) for name in "AB"], {"clash": False}, seats=seats
        )
        rematch.begin(book, fight, in_order=True)
        return Session(book, fight.id)

    plain = started("plain")
    plain.let_app_play()
    assert (plain.tip.round, plain.tip.number, started("best").tip.number) == (3, 5, 1)


@pytest.mark.parametrize(("first", "due"), [("me", "Aria"), ("them", "Vex"), ("roll", "Aria Vex")])
def test_a_fight_against_someone_who_only_announces(book, campaign, first, due):
    fight = start_solo(book, create_character(book, campaign, "Aria"), "anaxes", "Vex", {"rank": "knight"}, first=first)
    session = Session(book, fight.id)
    vex = session.state["Vex"]
    assert (session.due, vex.hp, vex.npc, vex.unseen) == (tuple(due.split()), 5, True, True)
    if first == "me":
        attack(session, "Aria", "Vex")
        session.answer(typed("=99 99"))
        assert [line for line in log_of(session) if "impossible" in line] == [
            "Aria's total is impossible (d20 gives 1 to 20, not 99)"
        ]


def test_a_rematch_keeps_the_order_and_what_the_sheet_still_allows(book, campaign):
    aria = create_character(book, campaign, "Aria")
    start = {"stance": "juyo", "cover": "half", "fp": 3}
    entrant = Entrant("Aria", sheets={"anaxes": {"forms": {"juyo": "master"}}}, start=start, character=aria.id)
    again = Session(book, rematch.rematch(begin(book, campaign, "anaxes", ["B", entrant])).id)
    fighter = again.state["Aria"]
    assert (again.due, fighter.stance, fighter.cover, fighter.pool("fp")) == (("B",), "", "half", 3)
    for system_id, started in (("anaxes", False), ("casual", True)):
        fight = start_fight(book, campaign, system_id, [Entrant("A"), Entrant("B")])
        assert Session(book, rematch.rematch(Session(book, fight.id)).id).state.started == started
    assert len(book.all(Fight)) == 6


def test_a_fight_is_named_for_its_sides_or_their_lone_fighters(book, campaign):
    cast = [Entrant("Aria", "Jedi"), Entrant("Guard 1", "Empire"), Entrant("Guard 2", "Empire")]
    assert start_fight(book, campaign, "anaxes", cast).title == "Aria vs Empire"


def test_a_missions_menu_has_no_initiative_and_no_winner(book, campaign):
    mission = Session(book, start_fight(book, campaign, "anaxes", [Entrant("A")], is_mission=True).id)
    assert {option.id for option in mission.menu("")} & {"dm-note", "dm-end", INITIATIVE} == {"dm-note"}


@pytest.mark.parametrize(("is_mission", "kept"), [(False, True), (True, False)])
def test_mana_is_kept_in_a_fight_but_not_in_its_mission(book, campaign, is_mission, kept):
    fight = start_fight(book, campaign, "anaxes", [Entrant("A"), Entrant("B")], is_mission=is_mission)
    assert bool(Session(book, fight.id).system.ledger) == kept


def test_a_fight_that_can_cost_nothing_holds_nobody(book, campaign):
    john = entrant_for(create_character(book, campaign, "John"), ["anaxes"])
    assert start_fight(book, campaign, "anaxes", [john, Entrant("Bob")]).stakes == {}


def test_spare_numbers_are_named(duel):
    with pytest.raises(Invalid, match=r"no roll is due for 4, \*\."):
        attack(duel, "A", "B", "9 3 4 *")


def test_taking_back_a_check_leaves_the_attack_beneath_it(duel):
    attack(duel, "A", "B", "5")
    duel.act(Action(CHECK, targets=("A",)))
    duel.cancel()
    assert [draft.action.do for draft in duel.fight.drafts] == ["attack"]
