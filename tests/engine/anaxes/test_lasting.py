"""What lasts: renewed effects, lost turns, the last stand, and what a change of stance ends."""

import pytest
from msgspec.structs import replace

from engine.core.events import GaugeChange
from engine.core.state import Effect
from support.bouts import Bout, form, knows
from support.play import Play, system_of

M = {"rank": "master", "hp": 20}


def adding_up():
    return system_of("anaxes", readings={"lost_turns_add_up": True})


def announced(play):
    """The effects that the last step's log begins or ends."""
    return [event.effect.id for event in play.events if event.effect]


@pytest.mark.parametrize("uses", [("malacia", "malacia-area"), ("malacia-area", "malacia")])
def test_the_stronger_of_two_malacias_stands_until_the_later_casters_turn(uses):
    caster = knows("malacia", mastered=True)
    bout = Bout(A=caster, F=caster, B={}).hit("A", uses[0], "B").hit("F", uses[1], "B")
    assert bout.do("A", "attack", "B").bonus("B") == -6
    assert bout.do("F", "attack", "B").bonus("B") == 0


def test_a_renewal_that_would_end_sooner_does_not_shorten_an_effect():
    bout = Bout(B=knows("malacia"), A={}, C=knows("malacia")).hit("B", "malacia", "A")
    bout.miss("A", "attack", "C", defend="malacia")
    assert bout.do("C", "attack", "A").bonus("A") == -6


@pytest.mark.parametrize(
    ("first", "second", "mark"),
    [(False, False, "-1 attack x1"), (True, False, "-1 both x1"), (False, True, "-1 both x2")],
)
def test_ionize_again_keeps_the_wider_and_longer_penalty(first, second, mark):
    bout = Bout(A=knows("ionize-i", first), F=knows("ionize-i", second), B={"mechanical": True})
    assert bout.hit("A", "ionize-i", "B").hit("F", "ionize-i", "B").marks("B") == [mark]


def test_ionize_unmastered_does_not_cut_short_the_mastered_on_an_unrolled_hit():
    bout = Bout(A=knows("ionize-i", mastered=True), F=knows("ionize-i"), B={"mechanical": True})
    bout.hit("A", "ionize-i", "B").do("", "dm-condition", "B", condition="forfeit")
    assert bout.hit("F", "ionize-i", "B").marks("B") == ["-1 both x2"]


def test_a_penalty_for_the_whole_round_is_not_cut_to_one_roll_by_a_renewal():
    brief = {"modes": {"area": {"effects": {"sick": {"uses": 1}}}}}
    caster = knows("malacia", mastered=True)
    bout = Bout(system_of("anaxes", abilities={"malacia": brief}), A=caster, F=caster, B={})
    assert bout.hit("A", "malacia", "B").hit("F", "malacia-area", "B").marks("B") == ["-6 both r1"]


def hexed(first, second):
    """A house ability: −2 on the next three attacks, or −1 and disadvantage on attacks for the round."""
    brief = {"effects": {"curse": {"amount": -1, "edge": "disadvantage", "rolls": "attack", "rounds": 1}}}
    curse = {"amount": -2, "rolls": "attack", "uses": 3}
    row = {"tier": 1, "attack": 0, "effects": {"curse": curse}, "modes": {"brief": brief}}
    bout = Bout(system_of("anaxes", abilities={"hex": row}), A=knows("hex"), F=knows("hex"), B={})
    return bout.hit("A", first, "B").hit("F", second, "B")


@pytest.mark.parametrize("uses", [("hex", "hex-brief"), ("hex-brief", "hex")])
def test_a_renewal_keeps_the_stronger_number_and_the_disadvantage(uses):
    bout = hexed(*uses).do("B", "attack", "A")
    assert (bout.bonus("B"), bout.edges["B"]) == (-2, [-1])


@pytest.mark.parametrize("uses", [("hex", "hex-brief"), ("hex-brief", "hex")])
def test_an_effect_for_some_rolls_renewed_for_a_round_ends_with_the_longer(uses):
    bout = hexed(*uses)
    assert [bout.do("B", "attack", "A").bonus("B") for _ in range(4)] == [-2, -2, -2, 0]


def test_an_effect_for_some_rolls_still_ends_after_a_second_renewal_for_a_round():
    bout = hexed("hex", "hex-brief").hit("A", "hex-brief", "B")
    assert [bout.do("B", "attack", "A").bonus("B") for _ in range(4)] == [-2, -2, -2, 0]


@pytest.mark.parametrize(
    ("a", "do", "label"),
    [
        (form("martial-arts"), "disabling-strike", "Disabling Strike"),
        (knows("malacia", mastered=True), "malacia-area", "Malacia"),
    ],
)
def test_an_effect_is_named_for_its_action_or_ability(a, do, label):
    assert [effect.label for effect in Bout(A=a, B={}).hit("A", do, "B").state["B"].effects] == [label]


def test_a_house_ability_that_gives_only_advantage_is_no_debuff():
    row = {"tier": 1, "aim": "self", "effects": {"poise": {"edge": "advantage", "uses": 1}}}
    bout = Bout(system_of("anaxes", abilities={"poise": row}), A=knows("poise"), F=knows("cleanse-mind"), B={})
    assert bout.do("A", "poise").do("F", "cleanse-mind", "A").do("A", "attack", "B").edges["A"] == [1]


def test_even_the_weakest_reinforcements_last_through_their_users_next_turn():
    system = system_of("anaxes", abilities={"reinforcements": {"effects": {"own": {"amount": 1}}}})
    bout = Bout(system, A=knows("reinforcements", mastered=True), B={}).do("A", "reinforcements")
    assert bout.do("A", "attack", "B").bonus("A") == 1


def test_tutaminis_charges_one_force_attack_only():
    bout = Bout(A={"weapon": "blaster"}, B={"abilities": ["tutaminis-ii", "telekinesis-i"]})
    bout.miss("A", "attack", "B", defend="tutaminis-ii")
    assert [bout.do("B", "telekinesis-i", "A").bonus("B") for _ in range(2)] == [2 + 1, 2]


def test_a_purge_lifts_a_turn_lost_to_an_enemy():
    bout = Bout(B=knows("force-stun-ii"), F=knows("cleanse-mind"), C={}, A={}).hit("B", "force-stun-ii", "A")
    assert bout.marks("A") == ["lose-action"]
    assert bout.do("F", "cleanse-mind", "A").marks("A") == []


def test_a_purge_leaves_only_the_price_of_two_lost_turns():
    sniper = M | form("marksman", weapon="blaster")
    play = Play(adding_up(), A=sniper, B=M | knows("force-stun-ii"), F=M | knows("cleanse-mind"), C=M)
    play.do("A", "headshot", "B").do("B", "force-stun-ii", "A", B=20)
    assert play.badges("A") == ["Loses next action ×2!"]
    play.do("F", "cleanse-mind", "A")
    assert (play.badges("A"), "lose-action" in announced(play)) == (["Loses next action!"], False)


def test_lost_turns_that_add_up_are_paid_one_by_one():
    play = Play(adding_up(), A=M, B=M)
    for _ in range(3):
        play.dm("condition", "B", condition="lose-action")
    for left in (["Loses next action ×2!"], ["Loses next action!"], []):
        play.do("A", "pass")
        assert (play.due, play.badges("B"), announced(play)) == ("A", left, [])


def test_a_lingering_wound_lands_once():
    play = Play("anaxes", A=M, B=M).dm("condition", "B", condition="lingering").do("A", "pass")
    assert (play.hp, announced(play)) == ((20, 19), [])
    assert play.do("B", "pass").do("A", "pass").hp == (20, 19)


def last_stand(**b):
    """B has just been brought to 0 HP, and C is next."""
    play = Play("anaxes", A=M, C=M | knows("force-healing-iii"), B=M | knows("force-body-ii", hp=1, **b))
    return play.do("A", "attack", "B", pick="force-body-ii", A=20)


def test_force_body_keeps_a_fighter_up_from_their_last_hit_point_at_a_penalty():
    play = last_stand()
    assert (play["B"].hp, play["B"].standing) == (0, True)
    assert [effect.amount for effect in play["B"].effects if effect.rolls == "both"] == [-3]


def test_healing_ends_a_last_stand_and_its_upkeep():
    play = last_stand().do("C", "force-healing-iii", "B")
    assert ("last-stand" in play.effects("B"), play["B"].pool("fp")) == (False, 18 - 4)


@pytest.mark.parametrize(("healed", "stands"), [("B", False), ("A", True)])
def test_the_dm_ends_a_last_stand_only_by_healing_that_fighter(healed, stands):
    assert ("last-stand" in last_stand().dm("gain", healed).effects("B")) == stands


def test_a_last_stand_that_cannot_be_paid_for_is_a_fall_at_nobodys_hands():
    play = last_stand(fp=7).do("C", "pass")
    falls = [event.change for event in play.events if event.text == "B can stand no longer, and falls"]
    assert falls == [GaugeChange("hp", 0, 0, "standing at 0 HP", fell=True, by="")]
    assert (play["B"].standing, "last-stand" in announced(play)) == (False, False)


@pytest.mark.parametrize(("amount", "cover"), [(1, "half"), (2, "")])
def test_cover_is_gone_only_when_the_dm_takes_all_of_it(amount, cover):
    play = Play("anaxes", A=M | {"cover": "half"}, B=M).dm("lose", "A", pool="cover", amount=amount)
    assert play["A"].cover == cover


@pytest.mark.parametrize(("stance", "marks"), [("makashi", []), ("niman", ["streak"])])
def test_a_streak_outlives_soresu_only_in_a_stance_that_borrows_it(stance, marks):
    b = form("soresu", forms={"makashi": "master", "niman": "master"}, borrow=["soresu"])
    assert Bout(A={}, B=b).miss("A", "attack", "B").do("B", "pass", stance=stance).marks("B") == marks


def test_a_streak_ends_when_niman_borrows_something_else():
    b = form("niman", "expert", forms={"soresu": "expert", "makashi": "expert"}, borrow=["soresu"])
    bout = Bout(A={}, B=b).miss("A", "attack", "B")
    assert bout.marks("B") == ["streak"]
    assert bout.do("B", "pass", borrow=["makashi"]).marks("B") == []


def test_a_change_of_stance_shakes_off_no_debuff():
    bout = Bout(A=knows("force-stun-i"), B=form("soresu")).hit("A", "force-stun-i", "B")
    assert bout.do("B", "pass", stance="none").marks("B") == ["-2 both x1"]


@pytest.mark.parametrize(("stance", "variant"), [("ataru", "saberstaff"), ("makashi", "")])
def test_a_variant_goes_along_only_to_a_stance_trained_with_it(stance, variant):
    trained = {"soresu": ["saberstaff"], "ataru": ["saberstaff"]}
    play = Play("anaxes", A=M | form("soresu", forms={"ataru": "expert", "makashi": "expert"}, variants=trained), B=M)
    assert play.do("A", "variant", variant="saberstaff")["A"].variant == "saberstaff"
    assert play.option("variant").params[0].default == "none"
    assert play.do("A", "stance", stance=stance)["A"].variant == variant


@pytest.mark.parametrize(
    ("id_", "role", "source", "tier"),
    [
        ("shield:3", "shield", "", 3),
        ("augment:danger-sense", "augment", "danger-sense", 0),
        ("force-boost:tutaminis-ii", "force-boost", "tutaminis-ii", 0),
        ("force-boost:mastery-surge", "force-trait", "mastery-surge", 0),
        ("press:attack", "weapon-trait", "press", 0),
        ("shield:glare", "", "", 0),
        ("hex:1", "", "", 0),
    ],
)
def test_an_effect_saved_in_the_first_format_gets_its_role_from_its_id(id_, role, source, tier):
    old = replace(Bout(A={}, B={}).state["A"], effects=(Effect(id=id_, label="Old"),))
    assert old.brought_up_to_date().effects == (Effect(id=id_, label="Old", role=role, source=source, tier=tier),)


def test_an_effect_that_names_its_source_is_not_read_from_its_id():
    fighter = replace(Bout(A={}, B={}).state["A"], effects=(Effect(id="shield:1", label="House", source="shield"),))
    assert fighter.brought_up_to_date() == fighter
