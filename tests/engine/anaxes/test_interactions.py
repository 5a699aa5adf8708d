"""Where two rules meet. The worked cases in tests/scenarios/interactions are more of these."""

import pytest

from engine.anaxes.favourite import favoured_form
from engine.core.errors import Illegal, Invalid
from resources.loader import load_system
from support.bouts import Bout, anaxes, form, knows
from support.scripts import fighter, log, play, step

NO_BLASTERS = ["grenades", "rocket-launcher", "heavy-flamethrower", "electronet-launcher", "carbonite-sprayer"]


@pytest.mark.parametrize("weapon", NO_BLASTERS)
@pytest.mark.parametrize(
    ("stance", "bonus"),
    [("makashi", 3 + 2), ("soresu", 5), ("shien", 4 - 1), ("marksman", 1 + 4), ("acq", 2 - 4), ("bakuuni-hand", 3)],
)
def test_flame_explosives_nets_and_sprays_are_ranged_but_no_blasters(weapon, stance, bonus):
    bout = Bout(A={"weapon": weapon}, B=form(stance)).miss("A", "attack", "B")
    assert (bout.totals["B"], bout.edges["B"], bout.marks("B")) == ([20 + bonus], [0], [])


@pytest.mark.parametrize(
    ("a", "do"), [({"weapon": "grenades"}, "attack"), (form("demolitions", weapon="blaster"), "shrapnel-rain")]
)
def test_an_explosion_is_not_sent_back_or_deflected_but_cover_soaks_it(a, do):
    bout = Bout(B=form("shien"), A=a).do("B", "barrier-of-blades").hit("A", do, "B")
    assert (bout.lost("A"), bout.lost("B") >= 2) == (0, True)
    with pytest.raises(Invalid, match="only against blasters"):
        Bout(A=a, B=knows("force-deflection")).do("A", do, "B", defend="force-deflection")
    assert "cover takes 2" in Bout(A=a, B={"cover": "full"}).hit("A", do, "B").log


@pytest.mark.parametrize(("ability", "lost"), [("orbital-strike", 1), ("telekinesis-iv", 4)])
def test_cover_soaks_a_strike_from_orbit_but_not_the_force(ability, lost):
    assert Bout(A=knows(ability), B={"cover": "half"}).hit("A", ability, "B").lost("B") == lost


@pytest.mark.parametrize(("stance", "bonus"), [("makashi", 3 + 2 + 1), ("djem-so", 2 + 2)])
def test_a_grip_counts_against_an_ability_that_disarms(stance, bonus):
    bout = Bout(A=knows("telekinesis-ii", mastered=True), B=form(stance))
    assert bout.do("A", "telekinesis-ii-disarm", "B").bonus("B") == bonus


def test_press_counts_only_where_a_trait_would():
    def pressed():
        return Bout(A=form("shii-cho"), B=knows("telekinesis-i"), C={}).do("A", "press")

    assert pressed().do("A", "unarmed-attack", "B").bonus("A") == 0
    assert pressed().do("B", "telekinesis-i", "A").bonus("A") == 2
    assert pressed().do("B", "attack", "A").bonus("A") == 2 + 2 - 2


def test_a_disarmed_ataru_user_kicks_like_anyone():
    bout = Bout(A=form("ataru"), B={}).do("", "dm-condition", "A", condition="disarmed")
    assert bout.hit("A", "unarmed-attack", "B").lost("B") == 1


@pytest.mark.parametrize(
    ("weapon", "damage", "against"), [("shock-gloves", 2, -6), ("whipcord-launcher", 2, -6), ("vibroblade", 1, 0)]
)
def test_martial_arts_uses_only_its_own_weapons_and_then_counts_as_armed(weapon, damage, against):
    bout = Bout(A=form("martial-arts", "beginner", weapon=weapon), B=form("martial-arts", "beginner")).hit(
        "A", "attack", "B"
    )
    assert (bout.totals, bout.lost("B")) == ({"A": [20 + 1 + 1], "B": [1 + 1 + 1 + against]}, damage)


@pytest.mark.parametrize(
    ("a", "do"), [(form("ataru"), "saber-swarm"), (form("marksman", weapon="blaster"), "headshot")]
)
def test_a_turn_lost_as_a_price_outlasts_a_purge(a, do):
    bout = Bout(A=a, F=knows("cleanse-mind"), B={}).hit("A", do, "B").do("F", "cleanse-mind", "A")
    assert bout.marks("A") == ["lose-action"]


def test_a_purge_clears_an_enemys_stun_but_returns_no_weapon():
    bout = Bout(B=knows("force-stasis-i", mastered=True), F=knows("cleanse-mind"), A={})
    bout.do("", "dm-condition", "A", condition="disarmed").hit("B", "force-stasis-i-hold", "A")
    assert bout.do("F", "cleanse-mind", "A").marks("A") == ["disarmed"]


@pytest.mark.parametrize(("hp", "left"), [(3, 1), (2, 2)])
def test_nobody_pays_for_a_counter_with_their_last_hit_points(hp, left):
    bout = Bout(A={}, B=form("juyo", hp=hp)).miss("A", "attack", "B", accept=["counter-hp"])
    assert bout.state["B"].hp == left


def test_force_valors_second_half_lapses_with_the_round():
    bout = Bout(A=knows("force-valor"), B={}).do("A", "attack", "B", augment="force-valor")
    assert bout.do("A", "pass").do("B", "attack", "A").bonus("A") == 0


def test_command_still_covers_an_allys_defence_and_ends_with_its_fallen_giver():
    bout = Bout(A=knows("command"), F={}, B={}).do("A", "attack", "B", augment="command")
    assert bout.do("B", "attack", "F").bonus("F") == 2
    bout = Bout(B={}, A=knows("command", hp=1), F={}).hit("B", "attack", "A", defend="command")
    assert bout.do("F", "attack", "B").bonus("F") == 0


def test_two_reinforcements_renew_rather_than_add_up():
    bout = Bout(A=knows("reinforcements", mastered=True), F=knows("reinforcements"), B={})
    bout.do("A", "reinforcements", "F").do("F", "reinforcements", "A")
    assert bout.do("B", "attack", "A").bonus("A") == 4


def test_potency_deepens_force_light_only_on_those_it_hit():
    bout = Bout(A=form("potency", **knows("force-light-ii")), B={"dark": True}, C={"dark": True})
    bout.do("A", "force-light-ii", "BC", dice={"A": [5], "B": [1], "C": [20]}, accept=["potency-debuff"])
    assert (bout.marks("B"), bout.marks("C")) == (["-4 both r1"], ["-3 both r1"])


def test_an_augment_says_so_where_it_would_be_paid_for_in_vain():
    bout = Bout(A={"abilities": ["force-speed", "alter-damage"], "weapon": "blaster"}, B={})
    bout.do("", "dm-condition", "B", condition="forfeit")
    texts = {pick.id: pick.text for pick in bout.system.option(bout.state, "A", "attack").params[0].picks}
    assert ("Nobody rolls against B" in texts["force-speed"], "only a saber" in texts["alter-damage"]) == (True, True)


def test_an_initiative_tie_says_that_rank_decided_it():
    cast = [fighter("Aria", rank="padawan"), fighter("Bren", rank="master")]
    outcome = play("anaxes", cast, step(None, "initiative", dice={"Aria": [12], "Bren": [12]}), order=[])
    assert "Bren ties with Aria at 12, and goes first by the higher rank" in log(outcome)


@pytest.mark.parametrize(
    ("forms", "best"),
    [({"shien": "master", "makashi": "master"}, "makashi"), ({"potency": "master", "djem-so": "beginner"}, "djem-so"),
     ({"bakuuni-hand": "master", "niman": "intermediate"}, "niman"), ({}, "")],
)  # fmt: skip
def test_the_best_form_is_the_one_that_the_odds_favour(forms, best):
    assert favoured_form(anaxes().codex, anaxes().sheet({"rank": "knight", "forms": forms})) == best


@pytest.mark.parametrize(
    ("condition", "rolls", "lost"), [("shelter", 0, 0), ("helpless", 0, 6), ("forfeit", 2, 6), ("halved", 3, 3)]
)
def test_a_swarm_rolls_no_die_for_a_strike_that_nobody_rolls_against(condition, rolls, lost):
    bout = Bout(A=form("ataru"), B={}).do("", "dm-condition", "B", condition=condition).hit("A", "saber-swarm", "B")
    assert (bout.edges.get("A", []), bout.lost("B"), bout.marks("A")) == ([0] * rolls, lost, ["lose-action"])


def test_a_swarm_has_no_advantage_against_a_barrier_raised_for_the_helpless():
    bout = Bout(A=form("ataru"), B={}, C=knows("force-barrier")).do("", "dm-condition", "B", condition="helpless")
    assert bout.do("A", "saber-swarm", "B", accept=["force-barrier"]).edges["A"] == [0, 0, 0]


def test_the_disarmed_do_not_counter_even_with_their_fists():
    bout = Bout(B=form("djem-so"), A={}).do("", "dm-condition", "B", condition="disarmed")
    bout.do("B", "pass", weapon="unarmed").miss("A", "attack", "B", accept=["counter"])
    assert (bout.totals["B"], bout.paid("B")) == ([20], 0)


@pytest.mark.parametrize(("defend", "streak"), [("stance", False), ("force-weapon", True)])
def test_the_disarmed_begin_no_streak(defend, streak):
    bout = Bout(A={}, B=form("soresu", **knows("force-weapon", mastered=True)))
    bout.do("", "dm-condition", "B", condition="disarmed").miss("A", "attack", "B", defend=defend)
    assert ("streak" in bout.marks("B")) == streak


@pytest.mark.parametrize(
    ("stance", "weapon", "do", "offered"),
    [("bakuuni-hand", "unarmed", "flurry", False), ("heavy-infantry", "blaster", "burst", False),
     ("shii-cho", "lightsaber", "sweep", True), ("bakuuni-hand", "unarmed", "attack", True)],
)  # fmt: skip
def test_force_weapon_makes_no_saber_of_a_flurry_or_a_burst(stance, weapon, do, offered):
    bout = Bout(A=form(stance, weapon=weapon, abilities=["force-weapon", "force-speed"]), B={})
    picks = bout.system.option(bout.state, "A", do).params[0].picks
    assert ("force-weapon" in [pick.id for pick in picks]) == offered


def test_force_immunity_is_no_proof_against_ones_own_bolt():
    bout = Bout(A={"weapon": "blaster"}, B=knows("force-deflection"))
    bout.do("", "dm-condition", "A", condition="force-immune").miss("A", "attack", "B", defend="force-deflection")
    assert (bout.lost("A"), "is immune" in bout.log) == (1, False)


@pytest.mark.parametrize(("order", "in_vain"), [("AB", True), ("ACB", False), ("BA", True), ("BCA", True)])
@pytest.mark.parametrize("ability", ["malacia", "telepathy-iii-confuse"])
def test_a_defence_says_so_where_its_penalty_would_end_unused(order, in_vain, ability):
    cast = {name: {"mastered": ["malacia", "telepathy-iii"]} for name in order}
    bout = Bout(**cast).do("A", "attack", "B")
    assert ("ends before A attacks again" in bout.picks[ability].text) == in_vain


def mana_powered(**readings):
    return load_system("anaxes", {"anaxes": {"mana-powered": True, "readings": readings}}, with_ledger=True)


@pytest.mark.parametrize(
    ("side", "accept", "bonus"), [("dark", ["resist"], 5), ("dark", [], 0), ("light", ["resist"], 0)]
)
def test_a_defence_may_resist_a_dark_characters_mana_powered_ability(side, accept, bonus):
    bout = Bout(mana_powered(), A=knows("telekinesis-ii", ledger={"mana": 20, "alignment": side}), B={})
    assert bout.do("A", "telekinesis-ii", "B", accept=accept).bonus("B") == bonus
    assert bout.do("B", "pass").do("A", "attack", "B", accept=accept).bonus("B") == 0


@pytest.mark.parametrize(
    ("dark", "side", "rolls"), [(True, "light", True), (False, "light", False), (True, "grey", False)]
)
@pytest.mark.parametrize(
    ("actor", "do", "targets", "keys"),
    [("A", "telekinesis-i", "B", {}), ("B", "attack", "A", {"defend": "force-speed"}), ("A", "thought-shield", "", {})],
)
def test_a_mana_powered_dark_use_offers_a_willpower_check(dark, side, rolls, actor, do, targets, keys):
    ledger = {"mana": 20, "alignment": side, "willpower": "1D"}
    a = {"abilities": ["telekinesis-i", "force-speed", "thought-shield"], "dark": dark, "ledger": ledger}
    bout = Bout(mana_powered(), A=a, B={}).do(
        actor, do, targets, accept=["willpower-check"], dice={"A": [3, 3]}, **keys
    )
    assert ("Willpower 1D" in bout.log) == rolls


def test_a_cast_and_its_augment_must_both_be_paid_in_mana():
    a = form("potency", abilities=["telekinesis-ii", "force-speed"], ledger={"mana": 5})
    bout = Bout(mana_powered(**{"augmented-casts": True}), A=a, B={})
    with pytest.raises(Illegal, match="needs 6 mana, has 5"):
        bout.do("A", "telekinesis-ii", "B", augment="force-speed")


@pytest.mark.parametrize(("stance", "active"), [("soresu", "circle-of-shelter"), ("shien", "barrier-of-blades")])
def test_a_saber_that_has_been_pulled_away_stops_no_shot(stance, active):
    bout = Bout(A=form(stance), B=knows("telekinesis-ii", mastered=True), C={"weapon": "blaster"}).do("A", active)
    bout.hit("B", "telekinesis-ii-disarm", "A").hit("C", "attack", "A")
    assert (bout.lost("A"), bout.lost("C")) == (2, 0)
    assert "does not count: A is disarmed" in bout.log
