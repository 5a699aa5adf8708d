"""What must hold of every form and ability, whatever it meets."""

import random

import pytest

from engine.core.errors import Illegal
from support.bouts import Bout, anaxes, form, knows

RULES, MOVES = anaxes().rules, anaxes().codex.moves
OPEN = {"dark": True, "mechanical": True}
"""Every ability works on such a target."""
USES = [
    move
    for move in MOVES[False].values()
    if move.ability.role in ("standalone", "augment") and not move.mode.needs_gathering
]
CASTS = [move for move in USES if move.is_cast]


def each(moves):
    return pytest.mark.parametrize("move", moves, ids=lambda move: move.id)


def ways(move):
    """The kinds of roll that it can be used on, or `help`."""
    if move.use.aim != "enemy":
        return ["help"]
    return [kind for kind, number in (("attack", move.attack), ("defence", move.defence)) if number is not None]


def bout_for(move, mastered, order, **more):
    cast = {name: dict(OPEN, weapon="blaster", hp=99) for name in order}
    cast["A"] = knows(move.owner, mastered, hp=99) | more
    return Bout(**cast)


def use(bout, move, way):
    """A uses it, and wins any roll with a 10 against a 1."""
    dice = {name: [10 if name == "A" else 1] for name in bout.state.names}
    if way == "defence":
        return bout.do("B", "attack", "A", defend=move.id, dice=dice)
    if move.is_augment:
        return bout.do("A", "attack", "B", augment=move.id, dice=dice)
    aim = {"enemy": "B", "self": "", "friend": "A", "allies": "F"}[move.use.aim]
    return bout.do("A", move.id, aim, dice=dice)


def brawl(bout, rounds=2):
    """All attack in turn, A's side and the other at A and B. Gives each side's modifiers, roll by roll."""
    rolls = []
    for _ in range(rounds * len(bout.state.names)):
        actor = bout.state.turns.current
        if bout.system.option(bout.state, actor, "attack").barred:
            bout.do(actor, "pass")
        else:
            bout.do(actor, "attack", "B" if actor in "AF" else "A")
            rolls += [(actor, name, totals[0] - 10) for name, totals in bout.totals.items()]
    return rolls


def orders(seed, names="AFBCD", count=2):
    """In the first, A is attacked three times before their turn."""
    rng = random.Random(seed)
    return ["BCDAF", *("".join(rng.sample(names, len(names))) for _ in range(count - 1))]


@each([move for move in USES if not move.mode.mastered])
def test_with_mastery_every_use_remains_and_is_at_least_as_good(move):
    for way in ways(move):
        for order in orders(move.id):
            plain, mastered = (use(bout_for(move, each, order), move, way) for each in (False, True))
            assert mastered.paid("A") <= plain.paid("A")
            assert mastered.lost("B") >= plain.lost("B")
            assert mastered.totals.get("A", []) >= plain.totals.get("A", [])
            before, after = brawl(plain), brawl(mastered)
            if len(before) == len(after) and move.owner != "force-healing-iii":
                assert all(b[2] >= a[2] for a, b in zip(before, after, strict=True) if a[1] in "AF"), order
                assert sum(roll[2] for roll in after if roll[1] == "B") <= sum(
                    roll[2] for roll in before if roll[1] == "B"
                )


def promised(move, way):
    """Whose later rolls its row gives a bonus to. In a brawl, F is never attacked."""
    for _, rider in move.riders:
        kinds = {"attack", "defence"} if rider.rolls == "both" else {rider.rolls}
        if rider.does == "augment" and rider.declared in (way, "both"):
            # A bonus for the round has already had a roll of the kind that it was declared on.
            yield from (("A", kind) for kind in kinds if kind != way or rider.uses)
        elif rider.does == "modifier" and rider.amount > 0 and "attack" in kinds:
            yield "A" if rider.to == "user" else "F", "attack"


@each([move for move in USES if any(any(promised(MOVES[True][move.id], way)) for way in ways(move))])
def test_a_lasting_bonus_that_is_paid_for_touches_a_roll_in_any_order(move):
    for way in ways(move):
        for order in orders(move.id, count=3):
            rolls = brawl(use(bout_for(move, True, order), move, way))
            touched = {(name, "attack" if actor == name else "defence") for actor, name, bonus in rolls if bonus > 0}
            assert set(promised(MOVES[True][move.id], way)) <= touched, (way, order)


@pytest.mark.parametrize("stance", RULES.forms)
def test_nothing_of_a_stance_outlives_it(stance):
    def rolls(first):
        a = form(first, forms={stance: "master", after: "master"}, combat_points={stance: 2}, **knows("telekinesis-ii"))
        bout = Bout(B=knows("telekinesis-i"), C={}, A=a).miss("B", "attack", "A").do("C", "pass")
        for free in bout.system.codex.kit(bout.state["A"]).actions.values():
            if free.action.free and first == stance:
                bout.do("A", free.id)
        steps = [("A", "attack", "B", {"stance": after}), ("B", "attack", "A", {}), ("A", "telekinesis-ii", "C", {})]
        return [(bout.do(*step[:3], **step[3]).totals, bout.edges) for step in steps]

    after = random.Random(stance).choice([id_ for id_ in RULES.forms if id_ not in (stance, "soresu")])
    assert rolls(stance) == rolls(after)


@each([move for move in CASTS if move.is_force])
@pytest.mark.parametrize("answer", ["reflect", "force-deflection"])
def test_an_ability_sent_back_never_lands_on_someone_whom_it_cannot_affect(move, answer):
    bout = Bout(A=knows(move.owner, mastered=True), B=form("affinity", **knows("force-deflection", True), **OPEN))
    if not move.ability.only:
        bout.do("", "dm-condition", "A", condition="force-immune")
    before = bout.marks("A")
    bout.miss("A", move.id, "B", **({"accept": [answer]} if answer == "reflect" else {"defend": answer}))
    assert (bout.lost("A"), bout.marks("A"), bout.paid("B")) == (0, before, 0 if answer == "reflect" else 1)


@each(CASTS)
def test_an_ability_never_lands_on_someone_whom_it_cannot_affect(move):
    bout = Bout(A=knows(move.owner, mastered=True), F={}, B={})
    if move.ability.only:
        with pytest.raises(Illegal):
            bout.hit("A", move.id, "B")
    else:
        proof = "force-immune" if move.is_force else "steadfast"
        bout.do("", "dm-condition", "B", condition=proof).hit("A", move.id, "B")
        assert bout.marks("B") == [proof]


@each([move for move in CASTS if any(rider.does == "modifier" for _, rider in move.riders)])
def test_a_second_debuff_never_helps_its_victim(move):
    rng = random.Random(move.id)
    akin = [other for other in CASTS if other.owner == move.owner]

    def penalties(second, order):
        cast = {
            "A": form("potency", **knows(move.owner, True)),
            "F": knows(second.owner, second.mode.mastered) if second else {},
        }
        bout = Bout(**{name: cast.get(name, OPEN) | {"hp": 99} for name in order})
        bout.hit("A", move.id, "B", accept=["potency-debuff", "potency"])
        # The attack stands in for the second debuff, so that both runs use up a defence.
        bout.hit("F", second.id if second else "attack", "B")
        return sum(bonus for _, name, bonus in brawl(bout, 1) if name == "B"), bout.marks("B")

    for second in [*akin, rng.choice([other for other in CASTS if not other.does("lose-action")])]:
        if not (move.does("lose-action") or second.does("lose-action") or second.does("disarmed")):
            assert penalties(second, "AFB")[0] <= penalties(None, "AFB")[0], second.id


@each(USES)
def test_every_timed_effect_ends(move):
    for way in ways(move):
        order = orders(move.id)[-1]
        bout = use(bout_for(move, True, order), move, way)
        for _ in range(3 * len(order)):
            bout.do(bout.state.turns.current, "pass")
        left = [effect for fighter in bout.state.fighters for effect in fighter.effects]
        assert all(
            (effect.uses or effect.id == "disarmed") and not effect.until and not effect.through for effect in left
        )
