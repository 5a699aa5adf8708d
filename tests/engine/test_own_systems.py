"""The interpreter of a guild's own rules. Expected values come from each system's rules."""

from pathlib import Path

import pytest

from app.lab.forecaster import quick_forecast
from engine.core.entrants import Entrant
from engine.core.errors import Illegal
from engine.core.odds.work import finish
from engine.core.setup import new_state
from exchange.scenario import run_scenario
from resources.loader import load_system
from support.own_systems import own_system

SYSTEMS = Path(__file__).parents[1] / "systems"


def play(system, fighters, *steps, **options):
    """Fighters by name; those whose names begin alike are on one side."""
    listed = [{"name": name, "side": name[0], **keys} for name, keys in fighters.items()]
    scenario = {"system": system if "/" in system else f"{system}.toml", "order": list(fighters), "options": options}
    return run_scenario({**scenario, "fighter": listed, "step": list(steps)}, SYSTEMS)


def do(action, actor="A", dice=None, **more):
    return {"do": action, "actor": actor, "dice": dice or {}, **more}


def hp(run):
    return {fighter.name: fighter.hp for fighter in run.state.fighters}


def lines(run):
    return [event.line() for step in run.steps for event in step.events]


DUEL = {"A": {}, "B": {}}
CLASSES = "../../resources/systems/5-stats-and-classes.toml"


@pytest.mark.parametrize("clash", [True, False])
@pytest.mark.parametrize("retaliation", [True, False])
def test_ultimate_as_data_has_the_odds_of_the_built_in_one(clash, retaliation):
    def odds(system):
        state = new_state(system, [Entrant("A"), Entrant("B", hp=4)], {"clash": clash, "retaliation": retaliation})
        return finish(quick_forecast(system, state))

    built_in, as_data = odds(load_system("ultimate")), odds(own_system("ultimate"))
    assert (built_in.method, as_data.method) == ("exact", "exact")
    assert as_data.chance("A") == pytest.approx(built_in.chance("A"), abs=1e-12)


def test_a_tie_is_rolled_again_and_a_fumble_misses_even_when_it_is_higher():
    assert hp(play("howling-hills", DUEL, do("attack", dice={"A": [20, 20], "B": [20, 3]}))) == {"A": 5, "B": 3}


def test_a_class_gives_its_pool_and_its_actions():
    run = play("howling-hills", {"A": {"class": "hybrid"}, "B": {}}, do("spell", dice={"A": [9], "B": [8]}))
    assert (run.state["A"].pool("mana"), hp(run)["B"]) == (2, 4)
    assert [option.id for option in run.system.options(run.state, "B")] == ["attack", "pass"]


def test_one_defence_stands_against_several_attacks_and_energy_returns():
    run = play("gaia-energy", DUEL, do("attack", amount=3, dice={"A": [8, 2, 10], "B": [3]}))
    assert hp(run)["B"] == 50 - 5 - 7
    assert (run.state["A"].pool("energy"), run.state["B"].pool("energy")) == (27, 30)


def test_a_move_that_is_once_in_three_turns_waits_two():
    miss, rest = do("super", dice={"A": [10], "B": [10]}), [do("pass", "B"), do("pass")]
    play("gaia-parry", DUEL, miss, *rest, *rest, rest[0], miss)
    with pytest.raises(Illegal, match="ready in 1 turn"):
        play("gaia-parry", DUEL, miss, *rest, rest[0], miss)


def test_the_defender_may_choose_to_parry():
    assert hp(play("gaia-parry", DUEL, do("normal", dice={"A": [2], "B": [3]}, choose="parry"))) == {"A": 16, "B": 20}


def test_faces_are_scored_singly_and_a_spent_reaction_has_no_successes():
    pool = {"A": [10, 6, 5, 1], "B": [7, 1, 1, 1]}
    second = do("attack", "A2", {"A2": [6, 6, 1, 1]})
    assert hp(play("sonder", {"A": {}, "A2": {}, "B": {}}, do("attack", dice=pool), second))["B"] == 10 - 2 - 2


def test_a_perfect_parry_earns_a_counter_that_cannot_be_countered():
    run = play("lost-realms", DUEL, do("attack", dice={"A": [3, 4, 15], "B": [1, 1, 2]}))
    assert hp(run) == {"A": 40 - (2 + 1) * 3, "B": 40}


def test_a_barrier_absorbs_and_its_bearer_defends_at_disadvantage():
    barrier = do("raise-barrier", amount=2, target="A")
    run = play("templars", DUEL, barrier, do("attack", "B", {"B": [10, 3], "A": [19, 4]}))
    assert (hp(run)["A"], run.state["A"].pool("barrier"), run.state["A"].pool("mp")) == (7, 0, 14)


def test_an_ally_may_take_a_hit_and_a_blow_can_be_divided():
    party = {"A": {}, "A2": {}, "B": {"npc": True}}
    divide = do("fight", dice={"A": [18]}, choose="divide", whom=["B", "A", "B"])
    run = play("conquest-d20", party, divide, do("fight", "A2", {"A2": [1]}, accept=["step-in"]))
    assert hp(run) == {"A": 4, "A2": 10, "B": 8}


def test_a_side_acts_in_any_order():
    run = play("ucnexus", {"A": {}, "A2": {}, "B": {}}, do("attack", "A2", {"A2": [20]}))
    assert (hp(run)["B"], run.system.due(run.state)) == (3, ("A",))


def test_a_fate_point_keeps_the_higher_roll():
    fighters = {"A": {"offence": 1, "fate-points": 1}, "B": {"npc": True}}
    run = play("evernight-aegis", fighters, do("attack", dice={"A": [11, 2, 5]}, accept=["fate-point"]))
    assert (hp(run)["B"], run.state["A"].pool("fate")) == (34, 0)


def test_a_last_stand_ends_when_its_turns_run_out():
    fighters, miss = {"A": {"hp": 9}, "B": {"npc": True}}, do("attack", dice={"A": [2]})
    run = play("evernight-aegis", fighters, miss, do("assault", "B", {"A": [2, 15]}))
    assert hp(run)["A"] == 1
    assert play("evernight-aegis", fighters, miss, do("assault", "B", {"A": [2, 15]}), miss).report()["winner"] == "B"


def test_totals_are_itemised_and_statuses_run_their_course():
    fighters = {
        "A": {"class": "rogue", "wits": 2, "abilities": ["firebolt", "shield-bash"]},
        "B": {"class": "rogue", "agility": 1},
    }
    bash = do("shield-bash", dice={"A": [9], "B": [2]})
    run = play(CLASSES, fighters, do("firebolt", dice={"A": [15, 3], "B": [4]}), do("pass", "B"), bash, do("pass"))
    assert {"B 7 = 4 + 1 Agility + 2 Rogue", "B loses this turn"} <= set(lines(run))
    assert (hp(run)["B"], run.state["B"].effects) == (10 - 5 - 1 - 2 - 1, ())


def test_a_named_check_uses_each_fighters_own_stat_and_the_systems_rule():
    check = {"do": "dm-check", "name": "wil", "targets": ["A", "B"], "dice": {"A": [12], "B": [12]}}
    run = play("cairn", {"A": {"wil": 12}, "B": {"wil": 11}}, check, **{"opening-saves": False})
    assert lines(run)[-1] == "wil: passed by A"


def test_a_setting_changes_the_hit_points():
    assert hp(play("crits-and-counters", DUEL, hits=5)) == {"A": 5, "B": 5}


def written(tmp_path, text):
    (tmp_path / "own.toml").write_text(f'duelbook-system = 1\nname = "Own"\nhealth.most = 5\n{text}', encoding="utf-8")
    return str(tmp_path / "own.toml").replace("\\", "/")


HIT = '[actions.hit]\nlabel = "Hit"\noutcomes = [{ do = [{ kind = "damage", amount = 5 }] }]\n'


def test_where_all_act_together_both_may_fall(tmp_path):
    run = play(written(tmp_path, f'turns.order = "together"\n{HIT}'), DUEL, do("hit", "B"), do("hit"))
    assert (run.report()["over"], run.report()["winner"]) == (True, None)


def test_a_trigger_fires_once_a_step(tmp_path):
    thorns = '[triggers.thorns]\nlabel = "Thorns"\non = "hurt"\ndo = [{ kind = "damage", amount = 1 }]'
    assert hp(play(written(tmp_path, HIT.replace("5", "1") + thorns), DUEL, do("hit"))) == {"A": 4, "B": 3}


def test_rules_that_call_each_other_for_ever_are_stopped(tmp_path):
    echo = '[actions.echo]\nlabel = "Echo"\ntimes = 20\noutcomes = [{ do = [{ kind = "use", what = "echo" }] }]'
    assert "the chain stops here" in " ".join(lines(play(written(tmp_path, echo), DUEL, do("echo"))))


def test_doubles_are_read_from_the_faces(tmp_path):
    doubles = HIT.replace("outcomes = [{", 'roll = "2d6"\noutcomes = [{ when = "matches = 2",')
    run = play(written(tmp_path, doubles), DUEL, do("hit", dice={"A": [2, 4]}), do("hit", "B", {"B": [3, 3]}))
    assert hp(run) == {"A": 0, "B": 5}
