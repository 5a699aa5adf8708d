import pytest

from engine.core.errors import DuelbookError, Illegal
from engine.core.setup import carried_by
from support.bouts import Bout, form, knows

GUN, PUSH = {"weapon": "blaster"}, "telekinesis-ii"


@pytest.mark.parametrize(
    ("id_", "level", "do", "cost", "damage", "marks"),
    [
        ("shii-cho", "intermediate", "sweep", 0, 2, []),
        ("shii-cho", "master", "sun-djem", 3, 0, ["disarmed"]),
        ("makashi", "master", "contentious-opportunity", 3, 4, []),
        ("ataru", "master", "saber-swarm", 3, 6, []),
        ("djem-so", "master", "falling-avalanche", 3, 4, []),
        ("juyo", "master", "ferocity", 3, 2, []),
        ("bakuuni-hand", "intermediate", "flurry", 1, 3, []),
        ("bakuuni-hand", "master", "greater-flurry", 2, 6, []),
        ("bakuuni-hand", "master", "power-strike", 2, 4, []),
        ("assault", "master", "assault-precision", 2, 4, []),
        ("marksman", "master", "headshot", 2, 2, []),
        ("heavy-infantry", "intermediate", "burst", 0, 2, []),
        ("heavy-infantry", "master", "suppressive-fire", 2, 1, ["lose-action"]),
        ("demolitions", "master", "shrapnel-rain", 4, 2, ["lingering"]),
        ("acq", "master", "offensive-flurry", 2, 4, []),
        ("martial-arts", "expert", "flurry", 2, 4, []),
        ("martial-arts", "master", "disabling-strike", 2, 0, ["-3 both r1"]),
    ],
)
def test_form_actions(id_, level, do, cost, damage, marks):
    arms = GUN if id_ in ("assault", "marksman", "heavy-infantry", "demolitions", "acq") else {}
    bout = Bout(A=form(id_, level, **arms), F={}, B={}).hit("A", do, "B")
    assert (bout.paid("A"), bout.lost("B"), bout.marks("B")) == (cost, damage, marks)
    below = {"master": "expert", "expert": "intermediate", "intermediate": "beginner"}[level]
    with pytest.raises(Illegal, match="needs the"):
        Bout(A=form(id_, below, **arms), B={}).hit("A", do, "B")


def test_a_sweep_is_one_roll_at_three_enemies_and_any_allies():
    bout = Bout(A=form("shii-cho"), B={}, C={}, D={}, E={}, F={}).hit("A", "sweep", "BCDF")
    assert ([bout.lost(name) for name in "BCDEF"], len(bout.totals["A"])) == ([2, 2, 2, 0, 2], 1)
    with pytest.raises(Illegal, match="at most 3"):
        bout.hit("A", "sweep", "BCDE")


def test_press():
    bout = Bout(A=form("shii-cho"), B={}, C={})
    assert (bout.do("A", "press", "B").bonus("A"), bout.do("B", "attack", "A").bonus("A")) == (8, 2)
    with pytest.raises(Illegal, match="several"):
        Bout(A=form("shii-cho"), B={}).do("A", "press")


def test_disarming_takes_the_form_until_the_weapon_is_recovered():
    bout = Bout(A=form("shii-cho"), B=form("niman")).do("A", "sun-djem", "B")
    assert bout.bonus("A") == 6
    with pytest.raises(Illegal, match="disarmed"):
        bout.do("B", "attack", "A")
    assert bout.do("A", "attack", "B").bonus("B") == 0
    assert bout.do("B", "recover").do("A", "attack", "B").bonus("B") == 3


def test_circle_of_shelter_stops_weapons_but_not_the_force():
    bout = Bout(A=form("soresu"), B={}, C=GUN, D=knows(PUSH)).do("A", "circle-of-shelter")
    assert bout.hit("B", "attack", "A").totals == bout.hit("C", "attack", "A").totals == {}
    assert (bout.hit("D", PUSH, "A").lost("A"), bout.hit("B", "attack", "A").lost("A")) == (2, 4)


def test_barrier_of_blades_returns_six_shots():
    bout = Bout(A=form("shien"), **dict.fromkeys("BCDEGHI", GUN)).do("A", "barrier-of-blades")
    assert [bout.hit(name, "attack", "A").lost(name) for name in "BCDEGHI"] == [2] * 6 + [0]
    assert bout.lost("A") == 2


def test_saber_swarm_rerolls_the_lowest_and_costs_the_next_action():
    bout = Bout(A=form("ataru"), B={}).do("A", "saber-swarm", "B", dice={"A": [12, 2, 9, 15]}, accept=["reroll"])
    assert (bout.totals["A"], set(bout.edges["A"])) == ([17, 20, 14], {0})
    assert bout.do("B", "pass").state.turns.current == "B"


def test_strikes_at_the_fallen_are_dropped():
    assert len(Bout(A=form("djem-so"), B={"hp": 2}, C={}).hit("A", "falling-avalanche", "B").totals["A"]) == 1


@pytest.mark.parametrize(("first", "totals"), [(False, [13, 16]), (True, [16, 13])])
def test_jedi_pragmatism(first, totals):
    bout = Bout(A=form("niman", **knows(PUSH)), B={}).do("A", "jedi-pragmatism", "B", ability_first=first)
    assert (bout.totals["A"], bout.lost("B"), bout.paid("A")) == (totals, 4, 5)


def test_niman_borrows_one_trait_and_then_two():
    lenders = {"juyo": "intermediate", "shien": "master", "soresu": "beginner"}
    bout = Bout(A=form("niman", forms=lenders), B=GUN).do("A", "pass", borrow=["juyo", "shien"]).do("B", "attack", "A")
    assert (bout.bonus("A"), bout.edges["A"]) == (4, [1])
    expert = Bout(A=form("niman", "expert", forms=lenders), B={})
    assert expert.do("A", "attack", "B", borrow=["juyo"]).bonus("A") == 3
    for refused in (["juyo", "shien"], ["soresu"]):
        with pytest.raises(DuelbookError):
            expert.do("A", "pass", borrow=refused)


@pytest.mark.parametrize(
    ("id_", "offer", "fp", "hp"),
    [
        ("djem-so", "counter", 1, 0),
        ("juyo", "counter", 2, 0),
        ("juyo", "counter-hp", 0, 2),
        ("marksman", "counter", 1, 0),
        ("acq", "counter", 2, 0),
    ],
)
def test_counters(id_, offer, fp, hp):
    bout = Bout(B={}, A=form(id_)).do("B", "attack", "A", dice={"A": [20, 20]}, accept=[offer])
    assert (bout.paid("A"), bout.lost("A"), bout.lost("B")) == (fp, hp, 2)
    assert Bout(B={}, A=form(id_)).do("B", "attack", "A", dice={"A": [15]}, accept=[offer]).lost("B") == 0


def test_a_counter_cannot_be_countered():
    bout = Bout(B=form("djem-so"), A=form("djem-so"))
    assert bout.do("B", "attack", "A", dice={"A": [20, 1], "B": [1, 20]}, accept=["counter"]).paid("B") == 0


@pytest.mark.parametrize(
    ("stance", "hand", "level", "flat"), [("niman", "bakuuni-hand", "expert", 2), ("acq", "martial-arts", "master", 3)]
)
def test_integration(stance, hand, level, flat):
    bout = Bout(A=form(stance, forms={hand: level}), B={}).hit("A", "attack", "B", augment="integration")
    assert (bout.totals["A"][1], bout.lost("B"), bout.paid("A")) == (20 + flat, 3, 2)
    with pytest.raises(DuelbookError):
        Bout(A=form(stance, "intermediate", forms={hand: level}), B={}).hit("A", "attack", "B", augment="integration")


def test_the_martial_flurry_has_only_the_bonus():
    bout = Bout(A=form("martial-arts", style="duelist"), B={}).do("A", "flurry", "B")
    assert (bout.totals["A"], bout.edges["A"]) == ([14, 14], [0, 0])


@pytest.mark.parametrize(("level", "net"), [("intermediate", 2), ("expert", 2), ("master", 1)])
def test_channel_refunds(level, net):
    assert Bout(A=form("channel", level, **knows("malacia")), B={}).do("A", "malacia", "B").paid("A") == net


@pytest.mark.parametrize(("points", "left"), [(0, 8), (1, 4)])
def test_channel_focus_once_a_mission(points, left):
    keys = knows("malacia", forms={"channel": "master"}, combat_points={"channel": points})
    bout = Bout(A=keys, B={}).do("A", "malacia", "B").do("A", "malacia", "B").do("A", "malacia", "B")
    assert bout.do("A", "channel-focus", stance="channel").paid("A") == left
    later = Bout(A=keys | {"carried": carried_by(bout.system, bout.state["A"])}, B={}).do("A", "malacia", "B")
    with pytest.raises(Illegal, match="already used"):
        later.do("A", "channel-focus", stance="channel")


def test_mastery_surge():
    bout = Bout(A=form("mastery", **knows(PUSH)), B={}).do("A", PUSH, "B", augment="mastery-surge")
    assert (bout.bonus("A"), bout.paid("A")) == (7, 5)


@pytest.mark.parametrize(
    ("level", "points", "offer", "damage", "debuff"),
    [
        ("intermediate", 0, "potency", 2, -1),
        ("expert", 0, "potency", 3, -1),
        ("expert", 0, "potency-debuff", 2, -2),
        ("master", 1, "potency", 4, -1),
        ("master", 1, "potency-debuff", 2, -3),
        ("master", 1, "potency-both", 3, -2),
    ],
)
def test_potency(level, points, offer, damage, debuff):
    keys = form("potency", level, combat_points={"potency": points}, **knows(PUSH))
    bout = Bout(A=keys, B={}).hit("A", PUSH, "B", accept=[offer])
    assert (bout.lost("B"), bout.marks("B")) == (damage, [f"{debuff} attack x1"])
    assert bout.paid("A") == 2 + (level != "intermediate")


def test_double_cast():
    bout = Bout(A=form("potency", abilities=[PUSH, "plant-surge"]), B={}, C={}).hit("A", "double-cast", "BC")
    assert (bout.lost("B"), bout.lost("C"), bout.paid("A")) == (2, 2, 9)


def test_affinity_reflects_or_answers():
    bout = Bout(B=knows(PUSH), A=form("affinity")).miss("B", PUSH, "A", accept=["reflect"])
    assert (bout.lost("B"), bout.marks("B"), bout.paid("A")) == (2, ["-1 attack x1"], 3)
    for points in (0, 1):
        bout = Bout(B=knows(PUSH), A=form("affinity", combat_points={"affinity": points}, **knows(PUSH)))
        assert bout.miss("B", PUSH, "A", accept=[PUSH]).lost("B") == bout.paid("A") == 2 * points


@pytest.mark.parametrize(("level", "to_ally"), [("expert", 2), ("master", 0)])
def test_explosives_and_friendly_fire(level, to_ally):
    bout = Bout(A=form("demolitions", level, weapon="grenades"), B={}, C={}, F={}).hit("A", "attack", "BCF")
    assert [bout.lost(name) for name in "BCF"] == [2, 2, to_ally]


def test_shrapnel_lands_as_the_turn_starts():
    assert Bout(A=form("demolitions", **GUN), B={}).hit("A", "shrapnel-rain").lost("B") == 3


def test_cover_soaks_only_ranged_weapons_and_passes_on_the_rest():
    bout = Bout(A=form("assault", **GUN), F={}, B={"cover": "half"})
    assert bout.hit("F", "attack", "B").lost("B") == 2
    assert (bout.hit("A", "assault-precision", "B").lost("B"), bout.state["B"].cover) == (4, "")
    with pytest.raises(Illegal, match="full cover"):
        bout.do("B", "take-cover", cover="full").do("B", "attack", "A")
    assert bout.hit("B", "attack", "A", leave_cover=True).lost("A") == 2


def test_an_empty_gun_stays_empty_until_reloaded():
    bout = Bout(A={"weapon": "blaster-rifle", "weapons": ["blaster-pistol"]}, B={})
    for weapon in ["blaster-rifle"] * 3 + ["blaster-pistol"]:
        bout.hit("A", "attack", "B", weapon=weapon)
    with pytest.raises(Illegal, match="empty"):
        bout.hit("A", "attack", "B", weapon="blaster-rifle")
    assert bout.do("A", "reload").hit("A", "attack", "B").lost("B") == 10


def test_an_active_takes_no_augment():
    bout = Bout(A=form("makashi", **knows("force-speed")), B={})
    with pytest.raises(Illegal, match="takes no augment"):
        bout.do("A", "contentious-opportunity", "B", augment="force-speed")


def test_martial_arts_has_a_style_from_expert():
    bouts = (Bout(A=form("martial-arts", level, style="duelist"), B={}) for level in ("intermediate", "expert"))
    assert [bout.do("A", "attack", "B").bonus("A") for bout in bouts] == [3, 6]


def test_the_attacks_with_no_roll_have_a_price():
    bout = Bout(A=form("juyo"), B={}).do("A", "ferocity", "B").do("B", "attack", "A")
    assert (bout.bonus("A"), bout.edges["A"]) == (-3, [-1])
    assert Bout(A=form("marksman", **GUN), B={}).do("A", "headshot", "B").marks("A") == ["lose-action"]
