"""What an Anaxes fighter is offered, at whom, at what price, and why not; and what their card shows."""

import pytest

from engine.core.errors import DuelbookError
from engine.core.options import Action
from support.bouts import form as stance
from support.bouts import knows
from support.play import Play, aim, bars, form, system_of

M = {"rank": "master", "hp": 20}


def duel(a, b=None, system="anaxes"):
    return Play(system, A=M | a, B=M | (b or {}))


def crowd(a, b=None, **more):
    return Play("anaxes", A=M | a, B=M | (b or {}), **{"C": M, "D": M, "E": M, "F": M, "G": M, **more})


def gunner(form_id, weapon, **keys):
    return stance(form_id, weapon=weapon, rank="lieutenant", **keys)


@pytest.mark.parametrize(
    ("keys", "do", "group", "cost", "targets"),
    [
        ({}, "attack", "Attacks", "", "BCDE 1-1"),
        ({"weapon": "grenades"}, "attack", "Attacks", "", "BCDEFG 1-6 BCDE"),
        (stance("shii-cho"), "sweep", "Attacks", "", "BCDEFG 1-5 BCD"),
        (stance("shii-cho"), "press", "Free", "", ""),
        (stance("ataru"), "saber-swarm", "Attacks", "3 FP", "BCDE 1-3*"),
        (stance("djem-so"), "falling-avalanche", "Attacks", "3 FP", "BCDE 1-2*"),
        (stance("niman", **knows("telekinesis-i")), "jedi-pragmatism", "Attacks", "3 FP", "BCDE 1-2*"),
        (gunner("acq", "vibroblade"), "offensive-flurry", "Attacks", "2 TP", "BCDE 1-1"),
        (knows("telekinesis-iii"), "telekinesis-iii", "Abilities", "3 FP", "BCDE 1-4 BCDE"),
        (stance("channel", **knows("malacia")), "malacia", "Abilities", "4 FP, 3 back", "BCDE 1-1"),
        (knows("cleanse-mind", True), "cleanse-mind", "Abilities", "2 FP", "AFG 1-3 A"),
        (knows("reinforcements"), "reinforcements", "Abilities", "4 FP", "FG 1-2 FG"),
        (knows("reinforcements", True), "reinforcements", "Abilities", "3 FP", "FG 0-2 FG"),
        (knows("thought-shield"), "thought-shield", "Free", "4 FP", ""),
    ],
)
def test_an_option(keys, do, group, cost, targets):
    option = crowd(keys).menu()[do]
    assert (option.group, option.cost, aim(option), option.barred) == (group, cost, targets, "")
    assert (option.free, option.anytime) == (group == "Free", False)


def test_only_healing_reaches_a_fallen_friend():
    play = crowd({"abilities": ["force-healing-iii", "revitalize"]}).dm("lose", "FGB", amount=20).dm("away", "G")
    assert [aim(play.option(do)) for do in ("force-healing-iii", "revitalize")] == ["AF 1-1 A", "A 1-1 A"]


@pytest.mark.parametrize(
    ("keys", "condition", "do", "why"),
    [
        ({}, "", "sun-djem", "needs the Shii-Cho stance, at Master"),
        ({}, "", "malacia", "not known"),
        (knows("malacia"), "", "malacia-area", "needs mastery"),
        (knows("malacia", rank="knight"), "", "malacia", "tier 4 is above the rank of Knight"),
        (knows("malacia", rank="knight", npc=True), "", "malacia", ""),
        (knows("malacia", fp=3), "", "malacia", "needs 4 FP, has 3"),
        (knows("ionize-i"), "", "ionize-i", "only against mechanical targets"),
        (knows("reinforcements"), "", "reinforcements", "no target"),
        (knows("reinforcements", True), "", "reinforcements", ""),
        (knows("force-body-i", cover="full"), "", "force-body-i", ""),
        (knows("malacia", cover="full"), "", "malacia", "no attacks from full cover; leave it first"),
        (knows("thought-shield"), "helpless", "thought-shield", "cannot act this round"),
        (knows("thought-shield", fp=0), "", "thought-shield", "needs 1 FP, has 0"),
        (stance("shii-cho"), "", "press", "only against several enemies"),
        (stance("soresu"), "disarmed", "circle-of-shelter", "disarmed"),
        (stance("bakuuni-hand"), "disarmed", "flurry", ""),
        (stance("makashi", weapon="blaster"), "", "contentious-opportunity", "not this form's kind of weapon"),
        (stance("soresu", weapon="blaster"), "", "circle-of-shelter", ""),
        (stance("niman"), "", "jedi-pragmatism", "no ability to use with it"),
        (stance("potency", **knows("malacia")), "disarmed", "double-cast", ""),
        (stance("channel"), "", "channel-focus", "nothing was spent to regain"),
        (stance("channel", carried={"focused": True}), "", "channel-focus", "already used this mission"),
        ({}, "disarmed", "attack", "disarmed"),
        ({}, "", "recover", "not disarmed"),
        ({}, "", "reload", "nothing to reload"),
        ({}, "", "borrow", "this stance borrows nothing"),
        (stance("niman"), "", "borrow", "no form to borrow from"),
        ({}, "", "variant", "none trained in this stance"),
    ],
)
def test_why_it_is_barred(keys, condition, do, why):
    play = duel(keys)
    assert (play.dm("condition", "A", condition=condition) if condition else play).option(do).barred == why


def test_the_menu_holds_what_there_is_a_call_for():
    assert list(duel({}).menu()) == ["attack", "unarmed-attack", "weapon", "take-cover", "pass"]
    assert [(each.label, each.text) for each in duel({}).menu().values()][:2] == [
        ("Attack", "Lightsaber: 2 damage."), ("Unarmed attack", "Unarmed: 1 damage."),
    ]  # fmt: skip
    keys = stance("juyo", abilities=["force-jump", "malacia"], cover="half", variants={"juyo": ["jar-kai"]})
    menu = duel(keys).menu()
    assert list(menu) == [
        "attack", "ferocity", "unarmed-attack", "malacia", "stance", "weapon", "variant", "leave-cover", "take-cover",
        "pass", "ability-check",
    ]  # fmt: skip
    assert [do for do, option in menu.items() if option.free] == ["stance", "weapon", "variant", "leave-cover"]
    assert {key: value for option in menu.values() for key, value in form(option.params).items()} == {
        "augment": None, "stance": "none", "weapon": "unarmed", "variant": "jar-kai", "cover!": "half",
        "ability": "force-jump", "difficulty": (50, 1, 100),
    }  # fmt: skip
    assert "stance" in duel({"forms": {"juyo": "expert"}}).menu()
    assert (menu["ability-check"].anytime, aim(duel({}).option("facing", ""))) == (True, "AB 1-2")
    assert "unarmed-attack" not in duel({"weapon": "unarmed"}).menu()


def test_plain_play_does_what_an_attack_needs_first():
    assert [duel(keys).plain for keys in ({}, {"weapon": "grenades"}, {"cover": "full"}, {"cover": "half"})] == [
        ("attack", "B"), ("attack", ""), ("leave-cover", ""), ("attack", "B"),
    ]  # fmt: skip
    assert [duel({}).dm("condition", "A", condition=each).plain[0] for each in ("disarmed", "helpless")] == [
        "recover", "pass",
    ]  # fmt: skip
    assert (crowd({}).plain, duel({}).dm("away", "B").option("attack").barred) == (("attack", "B"), "no target")
    play = duel(gunner("assault", "blaster-rifle"))
    assert [play.do("A", "attack").skip().badges("A") for _ in range(3)] == [["Shots 2/3"], ["Shots 1/3"], ["Empty!"]]
    assert (next(iter(play.menu())), play.option("assault-precision").barred) == (
        "reload", "the Blaster Rifle is empty; reload it",
    )  # fmt: skip


def picks(option, place=0):
    return {pick.id: (pick.cost, pick.barred) for pick in option.params[place].picks}


def test_the_augments_on_offer():
    keys = stance("makashi", forms={"bakuuni-hand": "expert"}, abilities=["force-jump", "force-weapon", "danger-sense"])
    play = duel(keys | {"fp": 1})
    assert picks(play.option("attack")) == {
        "force-jump": ("1 FP", ""), "force-weapon": ("2 FP", "needs 2 FP, has 1"),
        "integration": ("2 FP", "needs 2 FP, has 1"),
    }  # fmt: skip
    assert (list(picks(play.option("unarmed-attack"))), play.option("contentious-opportunity").params) == (
        ["force-jump", "force-weapon"], (),
    )  # fmt: skip
    assert form(play.dm("condition", "A", condition="disarmed").option("attack").params) == {"augment": None}
    attack = play.dm("gain", "A", pool="fp").option("attack")
    assert (form(attack.params), attack.barred) == ({"augment!": None}, "")
    assert [why for _, why in picks(attack).values()] == ["disarmed", "", "disarmed"]
    sweeper = duel(stance("shii-cho", forms={"bakuuni-hand": "expert"}, **knows("force-jump")))
    assert list(picks(sweeper.option("sweep"))) == ["force-jump"]
    caster = stance("mastery", abilities=["malacia", "force-jump", "alter-damage", "force-weapon"])
    joined = duel(caster, system=system_of("anaxes", readings={"augmented-casts": True}))
    assert list(picks(joined.option("malacia"))) == ["force-jump"]


def test_the_abilities_of_a_combined_action():
    known = {"abilities": ["telekinesis-i", "force-stun-i", "force-light-i", "force-stasis-i"]}
    pragmatism = duel(stance("niman", **known)).option("jedi-pragmatism")
    assert form(pragmatism.params) == {"ability": "telekinesis-i", "ability-first": None}
    assert picks(pragmatism) == {
        "telekinesis-i": ("1 FP", ""), "force-stun-i": ("2 FP", ""), "force-light-i": ("3 FP", "no target"),
    }  # fmt: skip
    wide = duel(stance("potency", abilities=["force-stasis-i", "telekinesis-iii"])).option("double-cast")
    assert form(wide.params) == {"first": "force-stasis-i", "second": "telekinesis-iii", "area": True}


@pytest.mark.parametrize(("area", "hp"), [(True, (20, 18, 19, 19)), (False, (20, 18, 20, 20))])
def test_a_double_cast_catches_an_area_unless_told_otherwise(area, hp):
    play = Play("anaxes", A=M | stance("potency", abilities=["telekinesis-i", "telekinesis-iii"]), B=M, C=M, D=M)
    assert play.do("A", "double-cast", "B", area=area).hp == hp


def test_a_shields_strengths():
    option = duel(knows("thought-shield", rank="knight", fp=2)).option("thought-shield")
    assert (option.cost, option.params[0].default) == ("2 FP", "2")
    assert bars(option.params[0].picks) == {"1": "", "2": "", "3": "needs 3 FP, has 2", "4": "above the rank of Knight"}
    play = duel({"abilities": ["thought-shield", "force-shield"]}).do("A", "thought-shield", tier="1")
    assert (play.do("A", "force-shield", tier="3").badges("A"), play["A"].pool("fp")) == (["Force Shield +6"], 14)


def test_a_surge_warns_where_it_would_be_in_vain():
    play = duel(stance("mastery", **knows("malacia")))
    assert ["⚠" in option.text for option in play.menu().values() if option.id == "mastery-surge"] == [False]
    assert "already up" in play.do("A", "mastery-surge").option("mastery-surge").text
    assert "no Force attack" in duel(stance("mastery")).option("mastery-surge").text


def test_the_defences_on_offer():
    play = duel({}, stance("soresu", abilities=["force-deflection", "force-barrier", "ionize-iii", "danger-sense"]))
    offered = play.do("A", "attack").picks("defend")
    assert [(pick.label, pick.barred) for pick in offered.values()] == [
        ("Soresu Master", ""), ("Danger Sense", ""), ("Force Barrier", ""),
        ("Force Deflection", "only against blasters"), ("Ionize III", "only against mechanical targets"),
    ]  # fmt: skip
    assert duel({}).do("A", "attack").picks("defend")["stance"].label == "Plain defence"


def test_cards_and_the_log_follow_the_free_actions():
    keys = stance("niman", forms={"makashi": "expert", "ataru": "expert"}, variants={"niman": ["jar-kai"]}, dark=True)
    play = duel(keys | {"variant": "jar-kai", "borrow": ["makashi"]}, {"mechanical": True})
    assert (play.card("A").subtitle, play.badges("A")) == (
        "Niman Master · Master · Jar'Kai",
        ["Borrows Makashi", "Dark Side"],
    )
    assert (play.card("B").subtitle, play.badges("B")) == ("Master · Lightsaber", ["Mechanical"])
    assert play.do("A", "variant", variant="none").lines[-1] == "A's variant: a single saber"
    assert play.do("A", "variant", variant="jar-kai").card("A").subtitle.endswith("Jar'Kai")
    assert play.do("A", "borrow", borrow=["makashi", "ataru"]).lines[-1] == "A borrows from Ataru and Makashi"
    assert play.do("A", "weapon", weapon="unarmed").lines[-1] == "A's weapon: Unarmed"
    assert play.card("A").subtitle.endswith("Unarmed")
    assert (play.do("A", "stance", stance="ataru").lines[-1], play["A"].variant) == ("A's stance: Ataru Expert", "")
    assert play.do("A", "take-cover", cover="full").lines[-1] == "A is behind full cover"
    assert play.skip().do("A", "take-cover").card("A").gauges[2:][0].value == 2
    assert play.do("", "facing", "A", facing="multiple").lines[-1] == "A faces several enemies"
    assert play.badges("A") == ["Half cover", "Faces several enemies", "Dark Side"]
    assert play.do("", "facing", "A", facing="count").dm("lose", "A", pool="cover", amount=2).badges("A") == [
        "Dark Side"
    ]


@pytest.mark.parametrize(
    ("keys", "do", "params", "line"),
    [
        ({"B": {"cover": "half"}}, "attack", {}, "B's cover takes 2 damage and is destroyed"),
        ({"B": {"cover": "full"}}, "attack", {}, "B's cover takes 2 damage"),
        ({"condition": "halved"}, "attack", {}, "B halves 2 damage"),
        ({"condition": "helpless"}, "attack", {}, "B cannot defend"),
        ({"condition": "shelter"}, "attack", {}, "B is sheltered, and the attack fails"),
        ({"condition": "force-immune"}, "malacia", {}, "B is immune"),
        ({"condition": "steadfast"}, "malacia", {}, "B shrugs off Malacia"),
        ({"B": {"weapon": "unarmed"}}, "telekinesis-ii", {"mode": "disarm"}, "B holds nothing to lose"),
        ({}, "ability-check", {"ability": "malacia"}, "A tries Malacia"),
    ],
)
def test_the_log_says_why(keys, do, params, line):
    play = duel(stance("assault", weapon="blaster", abilities=["malacia"], mastered=["telekinesis-ii"]), keys.get("B"))
    if "condition" in keys:
        play.dm("condition", "B", condition=keys["condition"])
    assert line in play.do("A", do, **params).lines


@pytest.mark.parametrize(
    ("keys", "do", "roll", "remarks"),
    [
        (stance("makashi"), "attack", "6 = 1 (1, 1: advantage) + 3 Makashi Master + 2 single opponent",
         ["advantage from Makashi"]),
        (stance("juyo"), "unarmed-attack", "1", ["Juyo Master does not count: not this form's kind of weapon"]),
        (stance("potency"), "attack", "1", ["Potency Master does not count: only with or against the Force"]),
        (stance("juyo", **knows("malacia")), "malacia", "9 = 1 + 8 Malacia",
         ["Juyo Master does not count: a standalone ability replaces the form"]),
        (stance("mastery", **knows("malacia")), "malacia", "11 = 1 (1, 1: advantage) + 2 Mastery Master + 8 Malacia",
         ["advantage from Mastery, with the Force"]),
    ],
)  # fmt: skip
def test_a_roll_says_what_counts_and_what_does_not(keys, do, roll, remarks):
    rolled = next(event.roll for event in duel(keys).do("A", do).events if event.roll)
    assert (rolled.sum_text(), rolled.remarks()) == (roll, remarks)


@pytest.mark.parametrize(
    ("a", "b", "faces", "verdict"),
    [
        ({}, {}, (5, 5), "held: a tie goes to the defender"), ({}, {}, (6, 5), "hit"),
        ({}, {"rank": "knight"}, (5, 5), "hit: a tie goes to the higher rank"),
        (stance("soresu"), {}, (4, 5), "held: Soresu loses attack ties"),
        ({}, stance("ataru"), (5, 4), "hit: Ataru loses defence ties"),
        (stance("soresu"), stance("ataru"), (4, 4), "held: Soresu and Ataru cancel, so a tie goes to the defender"),
        ({}, stance("juyo"), (5, 19), "held, with an opening for a counter"), ({}, stance("juyo"), (5, 18), "held"),
    ],
)  # fmt: skip
def test_a_verdict_gives_its_reason(a, b, faces, verdict):
    (judged,) = (
        event.verdict for event in duel(a, b).do("A", "attack", A=faces[0], B=faces[1]).events if event.verdict
    )
    assert (judged.words, judged.won) == (verdict, verdict.startswith("hit"))


@pytest.mark.parametrize(
    ("points", "ability", "offers"),
    [(0, "telekinesis-i", ["+1 damage", "a debuff 1 deeper"]), (0, "malacia", ["a debuff 1 deeper"]),
     (1, "alter-environment-i", ["+2 damage"]), (1, "force-stun-ii", []),
     (1, "telekinesis-i", ["+2 damage", "a debuff 2 deeper", "+1 damage, a debuff 1 deeper"])],
)  # fmt: skip
def test_what_potency_offers(points, ability, offers):
    play = duel(stance("potency", combat_points={"potency": points}, **knows(ability))).do("A", ability)
    assert [pick.label for pick in play.picks("potency").values()][1:] == offers


def test_potency_bars_what_would_not_land():
    play = crowd(stance("potency", **knows("telekinesis-iv"))).dm("condition", "C", condition="steadfast")
    offered = play.do("A", "telekinesis-iv", "BC", B=20).picks("potency")
    assert list(bars(offered).values()) == ["", "no damage lands", "no debuff lands"]
    assert not any(bars(play.skip(6).do("A", "telekinesis-iv", "CD").picks("potency")).values())


@pytest.mark.parametrize(
    ("keys", "do", "targets", "params", "cause"),
    [
        (stance("shii-cho"), "sweep", "BCDE", {}, "catches at most 3 enemies, not 4"),
        (knows("cleanse-mind", True, fp=3), "cleanse-mind", "AFG", {}, "on 3: needs 4 FP, has 3"),
        (stance("niman", fp=3, **knows("telekinesis-i")), "jedi-pragmatism", "B", {}, "needs 4 FP, has 3"),
        (stance("niman", **knows("force-light-i")), "jedi-pragmatism", "C", {}, "no use against C"),
        (stance("bakuuni-hand", fp=1, **knows("force-jump")), "flurry", "B", {"augment": "force-jump"}, "needs 2 FP"),
    ],
)
def test_what_only_the_dm_can_allow(keys, do, targets, params, cause):
    with pytest.raises(DuelbookError, match=cause):
        crowd(keys, {"dark": True}).do("A", do, targets, **params)
    assert crowd(keys, {"dark": True}).do("A", do, targets, forced=True, **params).due != "A"


@pytest.mark.parametrize(
    ("do", "params", "cause"),
    [("attack", {"leave-cover": "yes"}, "true or false"), ("attack", {"shield": "malacia"}, "unknown mind shield"),
     ("force-jump", {}, "is no action"), ("borrow", {"borrow": ["makashi", "ataru"]}, "from 1 form, not 2")],
)  # fmt: skip
def test_steps_that_make_no_sense(do, params, cause):
    with pytest.raises(DuelbookError, match=cause):
        duel(stance("niman", "expert", forms={"makashi": "expert", "ataru": "expert"})).do("A", do, **params)


def test_best_play_leaves_out_what_wins_nothing():
    def worth(play, do, **params):
        return play.system.is_worth_trying(play.state, Action(do, "A", params=params))

    assert [worth(duel({}, b), "take-cover") for b in ({}, {"weapon": "blaster"})] == [False, True]
    assert [worth(duel({}), "weapon", weapon=each) for each in ("unarmed", "blaster")] == [False, True]
    assert [worth(duel({}), do) for do in ("variant", "attack")] == [False, True]


def test_a_made_up_power():
    play = crowd({"npc": True})
    assert form(play.system.power_params()[1:]) == {
        "attack": (4, -20, 100), "damage": (2, 0, 999), "targets": (1, 1, 100), "penalty": (0, 0, 100),
        "cost": (0, 0, 999),
    }  # fmt: skip
    play.dm("power", "A", name="Nova").dm("power", "A", name="nova", attack=7, targets=2, penalty=3, cost=5)
    (option,) = (each for each in play.menu().values() if each.group == "Abilities")
    assert (option.cost, aim(option), play.plain) == ("5 FP", "BCDE 1-2 BC", (option.id, "BC"))
    assert option.text == "+7 attack. Catches up to 2 enemies. 2 damage. The target has −3 on the next roll."
