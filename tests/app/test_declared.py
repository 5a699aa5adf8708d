"""Several attacks declared at once, and defended in any order."""

from itertools import permutations

import pytest

from app.chat.inbox import Inbox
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
