"""Several attacks declared at once, and defended in any order."""

from itertools import permutations

import pytest

from app.chat.inbox import Inbox
from app.fights.declaring import declare_side
from app.fights.session import Session
from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.options import Action
from engine.core.replay import Draft
from support.fights import attack, begin, hp, log_of, typed

GUARDS, PARTY = ["Guard 1", "Guard 2", "Guard 3"], ["Aria", "Bren", "Cade"]


def skirmish(book, campaign, system_id="anaxes"):
    cast = [*(Entrant(name, "Enemies") for name in GUARDS), *(Entrant(name, "Party") for name in PARTY)]
    return begin(book, campaign, system_id, cast)


def declare(session, targets=PARTY):
    for guard, target in zip(GUARDS, targets, strict=True):
        session.declare(Draft(Action("attack", guard, (target,))), typed("15"))


def defend(session, name, die):
    place = next(place for place, draft in enumerate(session.fight.parked) if name in draft.action.targets)
    session.take_up(place, typed(die))


@pytest.mark.parametrize("system_id", ["anaxes", "force-lock"])
@pytest.mark.parametrize("order", list(permutations(PARTY))[::2])
def test_any_order_ends_as_taking_turns_does(book, campaign, system_id, order):
    dice = {"Aria": "2", "Bren": "19", "Cade": "5"}
    in_turn, at_once = skirmish(book, campaign, system_id), skirmish(book, campaign, system_id)
    for guard, name in zip(GUARDS, PARTY, strict=True):
        attack(in_turn, guard, name, f"15 {dice[name]}")
    declare(at_once)
    at_once = Session(book, at_once.fight.id)
    for name in order:
        defend(at_once, name, dice[name])
    assert (at_once.state, at_once.due, at_once.fight.parked) == (in_turn.state, ("Aria",), ())


def test_a_defenders_effect_does_not_run_out_while_the_defences_are_awaited(book, campaign):
    fight = skirmish(book, campaign)
    fight.act(Action("dm-effect", targets=("Aria",), params={"amount": 10, "on": "defence", "rounds": 1}))
    before = hp(fight)
    declare(fight)
    defend(fight, "Cade", "19")
    defend(fight, "Aria", "9")
    assert hp(fight) == before


def test_an_attack_on_someone_who_has_fallen_lapses_and_its_guard_is_due_again(book, campaign):
    fight = skirmish(book, campaign)
    fight.act(Action("dm-set", targets=("Aria",), params={"value": 1}))
    declare(fight, ["Aria", "Aria", "Bren"])
    defend(fight, "Aria", "1")
    assert [each.draft.action.actor for each in fight.declared] == ["Guard 3"]
    assert fight.due == ("Guard 2",) and "What Guard 2 declared lapses" in log_of(fight)[-1]
    fight.undo()
    assert len(fight.declared) == 3


def test_one_turn_gives_one_action(book, campaign):
    fight = skirmish(book, campaign)
    declare(fight)
    attack(fight, "Guard 1", "Cade", "3 9")
    assert [each.draft.action.actor for each in fight.declared] == GUARDS[1:]
    with pytest.raises(Illegal, match="has acted"):
        fight.declare(Draft(Action("attack", "Guard 1", ("Aria",))))


def test_pasted_defences_find_their_attacks_and_a_spare_one_lapses(book, campaign):
    fight = skirmish(book, campaign)
    declare(fight)
    full, inbox = hp(fight)["Aria"], Inbox(fight)
    inbox.take(inbox.read("Cade rolls 2 (1-20)\nCade rolls 20 (1-20)\nAria rolls 19 (1-20)"), set())
    assert [hp(fight)[name] for name in PARTY] == [full, full, full - 2]
    assert ([each.draft.action.actor for each in fight.declared], inbox.held) == (["Guard 2"], ())


def declarers(session):
    return [each.draft.action.actor for each in session.declared]


@pytest.mark.parametrize("was_open", [False, True])
def test_declaring_again_replaces_the_fighters_earlier_attack(book, campaign, was_open):
    fight, first = skirmish(book, campaign), Action("attack", "Guard 1", ("Aria",))
    if was_open:
        fight.act(first)
    else:
        fight.declare(Draft(first))
    fight.declare(Draft(Action("attack", "Guard 1", ("Bren",))))
    assert [draft.action.targets for draft in fight.fight.parked] == [("Bren",)]
    assert fight.seats["Guard 1"].last_action.targets == ("Bren",)


@pytest.mark.parametrize("by_hand", [True, False])
def test_an_open_attack_waits_beside_the_next_one_declared(book, campaign, by_hand):
    fight = skirmish(book, campaign)
    attack(fight, "Guard 1", "Aria", "15")
    assert declarers(fight) == []
    if by_hand:
        fight.declare_open()
    else:
        fight.declare(Draft(Action("attack", "Guard 2", ("Bren",))))
    assert (declarers(fight), fight.open) == (GUARDS[: 1 if by_hand else 2], None)


def test_acting_replaces_only_ones_own_declared_action(book, campaign):
    fight = skirmish(book, campaign)
    declare(fight)
    fight.act(Action("dm-note", params={"text": "Rain"}))
    assert declarers(fight) == GUARDS
    attack(fight, "Guard 1", "Cade")
    assert declarers(fight) == GUARDS[1:]


def test_the_attack_is_rolled_although_the_defender_has_yet_to_choose(book, campaign):
    jumper = Entrant("Aria", sheets={"anaxes": {"abilities": ["force-jump"]}})
    fight = begin(book, campaign, "anaxes", ["Guard", jumper], dice="app")
    fight.declare(Draft(Action("attack", "Guard", ("Aria",))))
    assert list(fight.fight.parked[0].answers) == ["attack#1@Guard"]


def test_declared_attacks_are_played_once_the_app_rolls_their_defences(book, campaign):
    fight = skirmish(book, campaign)
    declare(fight)
    full, fight.roller = hp(fight)["Aria"], lambda sides: 1
    fight.seats.change("Bren", "Cade", dice="app")
    fight.let_app_play()
    assert ([hp(fight)[name] for name in PARTY], declarers(fight)) == ([full, full - 2, full - 2], ["Guard 1"])
    assert not any("lapses" in line for line in log_of(fight))


def test_a_side_takes_typed_numbers_even_where_the_app_would_roll(book, campaign):
    fight = skirmish(book, campaign)
    fight.seats.change(*GUARDS, dice="app")
    declare_side(fight, "Guard 1", ["Cade"], typed("4 5 6").entries)
    assert [each.played.events[-1].roll.total for each in fight.declared] == [4, 5, 6]


def test_a_side_stops_attacking_once_it_has_won(book, campaign):
    fight = begin(book, campaign, "anaxes", [*(Entrant(name, "Enemies") for name in GUARDS), Entrant("Aria", hp=2)])
    fight.seats.change("Aria", dice="app")
    fight.roller = lambda sides: 1
    declare_side(fight, "Guard 1", ["Aria"], typed("15 15 15").entries)
    assert (fight.fight.result.winner, fight.fight.parked, fight.due) == ("Enemies", (), ())
