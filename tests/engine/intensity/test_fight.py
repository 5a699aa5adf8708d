import pytest

from engine.core.errors import Illegal, Invalid
from engine.core.options import Action
from resources.loader import load_system
from support.boss_fights import END, PARTY, act, boss, fight, hp, level, set_hp
from support.scripts import fighter, last, log, play, step


@pytest.mark.parametrize(("intensity", "each"), [(1, 15), (2, 20), (3, 30)])
def test_boss_hp(intensity, each):
    extra = [fighter("Wyrm", enemy=True, turns=4), fighter("Imp", trash=True)]
    state = fight(extra=extra, intensity=intensity).state
    assert (state["Wyrm"].hp, state["Imp"].hp) == (each * 3 * 4, 1)


def test_someone_added_to_the_enemies_side_is_an_enemy():
    state = fight(step(None, "dm-add", entrants=[{"name": "Imp", "side": "boss", "hp": 9}])).state
    assert state.active(enemy=True) == ("Drake", "Imp")


def test_killing_the_last_enemy_ends_the_fight_mid_turn():
    kill = [set_hp("Drake", 5), act("Aria", "attack", None, 5)]
    assert fight(*kill).report()["winner"] == "party"
    assert not fight(*kill, extra=[fighter("Imp", side="boss", trash=True)]).report()["over"]
    with pytest.raises(Illegal, match="over"):
        fight(*kill, act("Bren", "guard"))


def test_the_party_can_fall():
    assert fight(END, boss("partyquake", Drake=50), intensity=2).report()["winner"] == "boss"


def test_players_with_no_side_still_win_together():
    cast = [fighter("Aria"), fighter("Bren"), fighter("Imp", trash=True)]
    assert play("intensity", cast, act("Bren", "attack", None, 1)).report()["over"]


def test_each_side_rolls_its_own_die():
    assert hp(level(3, side="enemies"), END, boss("attack", "Aria", Drake=60, Aria=1))["Aria"] == 20
    with pytest.raises(Invalid, match="a d25 has no 26"):
        fight(level(3, side="enemies"), END, boss("attack", "Aria", Drake=60, Aria=26))
    with pytest.raises(Invalid, match="from 0 to 3"):
        fight(level(4))


@pytest.mark.parametrize(
    "steps",
    [
        [act("Aria", "attack", None, 1)],
        [act("Aria", "vigilance", None, 1)],
        [END, boss("attack", "Aria", Drake=1, Aria=1)],
        [END, boss("partyquake", Drake=1)],
    ],
)
def test_a_side_at_zero_cannot_attack(steps):
    with pytest.raises(Illegal, match="intensity 0"):
        fight(level(0), *steps)


def test_a_side_at_zero_rolls_the_rest_at_the_named_level():
    with pytest.raises(Invalid, match="a d12 has no 13"):
        fight(level(0), act("Aria", "shield", "Aria", 13), intensity=3)
    assert last(fight(level(0, rolls_at=2), act("Aria", "shield", "Aria", 25)))["shield"]["Aria"] == 25


def test_a_party_at_zero_does_not_strike_back():
    steps = [act("Aria", "vigilance", None, 2), level(0, side="party"), END, boss("attack", "Aria", Drake=1, Aria=20)]
    assert hp(*steps, savage=True)["Drake"] == 299


def test_a_dynamis_action_costs_the_point_but_not_the_action():
    taunt = act("Aria", "dynamis", note="taunts the drake")
    outcome = fight(taunt, act("Aria", "attack", None, 3))
    assert last(outcome)["dynamis"]["Aria"] == 0
    assert "taunts the drake" in log(outcome)
    with pytest.raises(Illegal, match="no Dynamis"):
        fight(taunt, taunt)
    assert last(fight(step(None, "dm-gain", "Aria", pool="dynamis", amount=2), taunt))["dynamis"]["Aria"] == 2


def test_what_dynamis_grants():
    assert hp(act("Aria", "dynamis", "Drake", grant="damage", amount=30))["Drake"] == 270
    assert hp(set_hp("Bren", 1), act("Aria", "dynamis", "Bren", 3, 4, grant="heal", roll="2d6+1"))["Bren"] == 9
    assert last(fight(act("Aria", "dynamis", PARTY, grant="shield", amount=6)))["shield"]["Cade"] == 6
    for face, left in ((15, 270), (14, 300)):
        assert hp(act("Aria", "dynamis", "Drake", face, grant="damage", amount=30, difficulty=15))["Drake"] == left
    double, attack = act("Aria", "dynamis", grant="double"), act("Aria", "attack", None, 11)
    assert hp(double, attack)["Drake"] == hp(attack, double)["Drake"] == 278


def test_moments_and_free_actions_cost_nothing():
    outcome = fight(act("Aria", "dynamis-moment", note="a storm"), act("Aria", "free", None, 7, roll="d20"))
    assert last(outcome)["dynamis"]["Aria"] == 1
    assert "Aria" in outcome.system.due(outcome.state)


@pytest.mark.parametrize(
    ("change", "points"),
    [
        (level(3, accept=["refill"]), 1),
        (level(3), 0),
        (level(1, accept=["refill"]), 0),
        (level(3, side="enemies", accept=["refill"]), 0),
    ],
)
def test_the_refill_is_offered_when_the_partys_intensity_rises(change, points):
    award = step(None, "dm-gain", "Bren", pool="dynamis")
    result = last(fight(act("Aria", "dynamis"), award, change, intensity=2))["dynamis"]
    assert (result["Aria"], result["Bren"]) == (points, 2)


def test_the_dms_effects_count_and_last_a_whole_round():
    curse = step(None, "dm-effect", "Aria", amount=-3, on="attack", rounds=1)
    attack = act("Aria", "attack", None, 10)
    assert hp(END, curse, END, attack)["Drake"] == 293
    assert hp(END, curse, END, END, END, attack)["Drake"] == 290
    rage, bite = step(None, "dm-effect", "Drake", amount=4, rounds=1), boss("attack", "Aria", Drake=10, Aria=1)
    assert hp(rage, END, bite, END, END, bite)["Aria"] == 50 - 7 - 5


def test_plain_play():
    imp = [fighter("Imp", side="boss", trash=True)]
    bite = boss("attack", "Aria", Drake=1, Aria=1)
    for steps, expected in (
        ([], Action("attack", "Aria", ("Drake",))),
        ([act(name, "guard") for name in PARTY], Action("end-turn")),
        ([END], Action("attack", "Drake", tuple(PARTY))),
        ([END, bite], Action("attack", "Imp", ("Aria",))),
    ):
        outcome = fight(*steps, extra=imp)
        assert outcome.system.plain_action(outcome.state) == expected


def test_a_house_rule_adds_a_level_and_an_action():
    rules = {
        "levels": {"4": {"combat": 200, "direct": 100, "mass": 50, "regeneration": 32, "boss-hp": 50}},
        "actions": {"volley": {"label": "Volley", "effect": "damage", "die": "mass", "mass": True}},
    }
    result = hp(act("Aria", "volley", None, 50), extra=[fighter("Imp", trash=True)], rules=rules, intensity=4)
    assert (result["Drake"], result["Imp"]) == (250, 0)
    sections = load_system("intensity", {"intensity": rules}).reference()
    assert any("Volley" in row for section in sections for row in section.rows)


@pytest.mark.parametrize(
    ("rules", "place"),
    [({"level-at-zero": 9}, "level-at-zero"), ({"actions": {"end-turn": {"label": "X"}}}, "actions.end-turn")],
)
def test_contradictory_house_rules_are_refused(rules, place):
    with pytest.raises(Invalid, match=place):
        load_system("intensity", {"intensity": rules})
