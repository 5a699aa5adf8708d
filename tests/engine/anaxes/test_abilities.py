import pytest

from engine.core.errors import DuelbookError, Illegal
from resources.loader import load_system
from support.bouts import Bout, form, knows

GUN, PUSH, FOE = {"weapon": "blaster"}, "telekinesis-ii", {"dark": True, "mechanical": True}
BOTH = pytest.mark.parametrize("mastered", [False, True])
# Use (* if mastered) | cost | attack | damage | how many of five it catches | on the target | on the user
CASTS = """
telekinesis-i | 1 | 2 | 1 | 1 | -1 attack x1 |
force-bellow | 2 | 4 | 0 | 1 | -2 both x2 |
force-bellow* | 1 | 4 | 0 | 4 | -2 both x2 |
force-illusion-i force-stun-i | 2 | 4 | 0 | 1 | -2 both x1 |
force-illusion-i* force-stun-i* | 1 | 4 | 0 | 1 | -2 both x2 |
ionize-i mechanical-manipulation-i telekinesis-ii | 2 | 4 | 2 | 1 | -1 attack x1 |
ionize-i* mechanical-manipulation-i* | 1 | 4 | 2 | 1 | -1 both x2 |
telekinesis-ii* | 1 | 5 | 2 | 1 | -1 attack x1 |
telekinesis-ii/disarm* | 1 | 5 | 0 | 1 | disarmed |
alter-environment-i plant-surge | 3 | 6 | 2 | 1 | |
alter-environment-i* plant-surge* | 2 | 6 | 2 | 5 | |
force-blinding force-exhaustion | 3 | 6 | 0 | 1 | -3 both r1 |
force-blinding* force-exhaustion* | 2 | 6 | 0 | 4 | -3 both r1 |
force-illusion-ii force-stasis-i | 3 | 6 | 0 | 1 | -3 both x1 |
force-illusion-ii* | 2 | 6 | 0 | 1 | -3 both x2 |
force-light-i | 3 | 6 | 2 | 1 | -2 both r1, lose-action |
force-light-i* | 2 | 7 | 2 | 1 | -2 both r1, lose-action |
force-stasis-i/channelled force-stun-ii | 3 | 6 | 0 | 1 | lose-action | forfeit
force-stasis-i/hold* | 4 | 6 | 0 | 1 | lose-action |
force-stun-ii* | 2 | 7 | 0 | 1 | lose-action | forfeit
ionize-ii mechanical-manipulation-ii | 3 | 6 | 2 | 1 | -2 attack x1 |
ionize-ii* mechanical-manipulation-ii* | 2 | 7 | 2 | 1 | -2 attack x1 |
plant-surge/hold* telekinesis-iii/hold* | 2 | 6 | 0 | 5 | lose-action |
telekinesis-iii | 3 | 6 | 1 | 5 | -3 attack x1 |
alter-environment-ii | 4 | 8 | 2 | 1 | |
alter-environment-ii* | 3 | 8 | 2 | 5 | |
alter-environment-ii/hold* | 3 | 8 | 0 | 5 | lose-action |
alter-environment-ii/air* | 3 | 8 | 0 | 5 | -4 attack x1, -4 defence x1 |
force-illusion-iii | 4 | 8 | 0 | 5 | -4 both x1 |
force-illusion-iii* | 3 | 9 | 0 | 5 | -4 both x1 |
force-light-ii | 4 | 8 | 2 | 5 | -3 both r1 |
force-stasis-ii | 4 | 8 | 0 | 5 | -4 attack x1 r1, -4 defence x1 r1 |
force-stasis-ii/channelled force-stun-iii | 4 | 8 | 0 | 5 | lose-action | forfeit
force-stasis-ii/hold* | 5 | 8 | 0 | 5 | lose-action |
force-stun-iii* | 3 | 9 | 0 | 5 | lose-action | forfeit
ionize-iii mechanical-manipulation-iii | 4 | 8 | 2 | 1 | -3 both x1 |
ionize-iii* | 3 | 8 | 2 | 5 | -3 both x1 |
mechanical-manipulation-iii* | 3 | 9 | 2 | 1 | -3 both x1 |
malacia | 4 | 8 | 0 | 1 | -6 both r1 |
malacia/area* | 3 | 8 | 0 | 5 | -4 both r1 |
telekinesis-iv | 4 | 8 | 4 | 5 | -4 both x1 |
telekinesis-iv/burst* | 3 | 8 | 3 | 5 | -4 both x1 |
artillery-strike | 3 | 4 | 3 | 5 | |
orbital-strike | 4 | 8 | 3 | 5 | -2 defence r2 |
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in CASTS.strip().splitlines()]


@pytest.mark.parametrize(("use", "row"), [(use, row) for uses, *row in ROWS for use in uses.split()])
def test_attacks(use, row):
    path = use.rstrip("*")
    do, bout = (
        path.replace("/", "-"),
        Bout(A=knows(path.split("/")[0], "*" in use), F={}, **dict.fromkeys("BCDEG", FOE)),
    )
    most = bout.system.option(bout.state, "A", do).targets.default or ("B",)
    bout.hit("A", do, most)
    numbers = bout.paid("A"), bout.totals["A"][0] - 20, bout.lost("B"), len(bout.totals) - 1
    assert [*map(str, numbers), ", ".join(bout.marks("B")), ", ".join(bout.marks("A"))] == row


@pytest.mark.parametrize(
    ("id_", "bonus", "damage"),
    [("force-illusion-i", 4, 0), ("force-stun-i", 4, 0), ("force-blinding", 6, 0), ("force-exhaustion", 6, 0),
     ("force-illusion-ii", 6, 0), ("force-stasis-i", 6, 0), ("force-stun-ii", 6, 0), ("force-illusion-iii", 8, 0),
     ("force-stasis-ii", 8, 0), ("force-stun-iii", 8, 0), ("ionize-iii", 8, 2), ("malacia", 8, 0),
     ("mechanical-manipulation-iii", 8, 2)],
)  # fmt: skip
def test_a_won_defence_lands_its_effect(id_, bonus, damage):
    bout = Bout(B=FOE, F={}, A=knows(id_)).do("B", "attack", "A", defend=id_)
    assert (bout.bonus("A"), bout.lost("B")) == (bonus, damage)
    assert bout.marks("B") == Bout(A=knows(id_), F={}, B=FOE).hit("A", id_, "B").marks("B") != []


@pytest.mark.parametrize(
    ("id_", "plain", "mastered"),
    [("force-empathy", "100 0", "110 0"), ("force-jump", "100 0", "111 1"), ("force-speed", "100 0", "111 1"),
     ("danger-sense", "222 0", "222 0"), ("telepathy-ii", "222 0", "222 0"), ("telepathy-iii", "333 0", "333 0"),
     ("battle-precognition", "333 0", "333 0"), ("battle-mind", "444 0", "444 0"), ("heroics", "444 0", "444 0"),
     ("force-valor", "200 1", "200 1"), ("retreat", "222 0", "222 0"), ("hunker-down", "400 0", "400 0"),
     ("command", "200 0", "200 0")],
)  # fmt: skip
def test_an_augment_over_three_defences_and_the_next_attack(id_, plain, mastered):
    for is_mastered, expected in enumerate((plain, mastered)):
        bout = Bout(B={}, C={}, D={}, A=knows(id_, is_mastered))
        rolls = [bout.do(foe, "attack", "A", defend=id_ if foe == "B" else "stance").bonus("A") for foe in "BCD"]
        assert f"{''.join(map(str, rolls))} {bout.do('A', 'attack', 'B').bonus('A')}" == expected


@pytest.mark.parametrize(
    ("id_", "mastered", "pick", "rolls"),
    [("force-jump", False, "", "100"), ("force-jump", True, "", "110"), ("force-speed", True, "", "110"),
     ("battle-precognition", False, "", "300"), ("battle-mind", False, "", "400"), ("heroics", False, "", "400"),
     ("force-valor", False, "", "210"), ("force-valor", False, "-later", "120"), ("ambush", False, "", "200"),
     ("ambush", True, "", "202"), ("command", False, "", "200")],
)  # fmt: skip
def test_an_augment_over_an_attack_a_defence_and_the_next_attack(id_, mastered, pick, rolls):
    bout = Bout(A=knows(id_, mastered), B={})
    first = bout.do("A", "attack", "B", augment=id_ + pick).bonus("A")
    assert f"{first}{bout.do('B', 'attack', 'A').bonus('A')}{bout.do('A', 'attack', 'B').bonus('A')}" == rolls


def test_a_lasting_augment_is_free_and_does_not_help_a_standalone_ability():
    bout = Bout(B={}, C={}, D={}, A={"abilities": ["danger-sense", "force-barrier"]})
    bout.do("B", "attack", "A", defend="danger-sense").do("C", "attack", "A", defend="danger-sense")
    assert (bout.bonus("A"), bout.paid("A")) == (2, 2)
    assert bout.do("D", "attack", "A", defend="force-barrier").bonus("A") == 4


def test_alter_damage():
    bout = Bout(A=knows("alter-damage", True), B={})
    assert bout.hit("A", "attack", "B", augment="alter-damage").lost("B") == 3
    assert bout.hit("A", "attack", "B", augment="alter-damage-reversed").lost("B") == 4
    assert bout.hit("B", "attack", "A", defend="alter-damage").lost("A") == 1


def test_force_weapon_stands_in_for_a_saber():
    bout = Bout(B=form("shii-cho"), A=form("niman", **knows("force-weapon", True))).hit("B", "sun-djem", "A")
    bout.hit("A", "attack", "B", augment="force-weapon")
    assert (bout.totals["A"], bout.lost("B")) == ([23], 2)
    assert bout.do("B", "attack", "A", defend="force-weapon").bonus("A") == 3


@BOTH
def test_force_barrier_for_allies(mastered):
    bout = Bout(B=form("shii-cho"), F={}, A=knows("force-barrier", mastered))
    bout.do("B", "sweep", "FA", dice={"B": [5]}, accept=["force-barrier"], defend="force-barrier")
    assert (bout.totals, bout.lost("F")) == ({"B": [11], "A": [14] * (2 - mastered)}, 0)
    assert bout.paid("A") == (1 if mastered else 4)
    assert (bout.hit("B", "attack", "F", accept=["force-barrier"]).lost("F"), bout.lost("A")) == (2, 0)


def test_force_deflection():
    id_ = "force-deflection"
    assert [Bout(B=GUN, A=knows(id_, m)).do("B", "attack", "A", defend=id_).lost("B") for m in (0, 1)] == [1, 2]
    assert Bout(B={"weapon": "slugthrower-rifle"}, A=knows(id_)).do("B", "attack", "A", defend=id_).lost("B") == 0
    assert Bout(B=knows(PUSH), A=knows(id_, True)).do("B", PUSH, "A", defend=id_).lost("B") == 1
    with pytest.raises(DuelbookError, match="only against blasters"):
        Bout(B=knows(PUSH), A=knows(id_)).do("B", PUSH, "A", defend=id_)


@pytest.mark.parametrize(("id_", "bonus", "net", "boost"), [("i", 4, 1, 0), ("ii", 6, 2, 1), ("iii", 8, 2, 2)])
def test_tutaminis(id_, bonus, net, boost):
    id_ = f"tutaminis-{id_}"
    bout = Bout(B=GUN, A={"abilities": [id_, PUSH]}).do("B", "attack", "A", defend=id_)
    assert (bout.bonus("A"), bout.paid("A")) == (bonus, net)
    assert (bout.do("A", "attack", "B").bonus("A"), bout.do("A", PUSH, "B").bonus("A")) == (0, 4 + boost)
    guarded = Bout(B=GUN, A=knows(id_, True), F={})
    assert guarded.do("B", "attack", "A", defend=id_).edges["A"] == [int(boost > 0)]
    assert ("A" in guarded.do("B", "attack", "F", accept=[id_]).totals) == (boost == 2)


@BOTH
def test_force_body_i(mastered):
    bout = Bout(A=knows("force-body-i", mastered), B=knows("artillery-strike")).do("A", "force-body-i")
    assert (bout.do("B", "artillery-strike").bonus("A"), bout.lost("A")) == (0 if mastered else -2, 2)


@BOTH
def test_force_body_ii(mastered):
    bout = Bout(B={}, A=knows("force-body-ii", mastered, hp=2, fp=9)).hit("B", "attack", "A", accept=["force-body-ii"])
    assert (bout.state["A"].hp, bout.state["A"].pool("fp")) == (0, 1 + mastered)
    assert bout.do("A", "attack", "B").bonus("A") == (0 if mastered else -3)
    assert bout.system.result(bout.do("B", "pass").state).winner == "False"


def test_revitalize_halves_each_time():
    bout = Bout(A=knows("revitalize", True), F={"fp": 0}, B={})
    assert bout.do("A", "revitalize", "F").state["F"].pool("fp") == 9
    assert (bout.do("B", "attack", "A").totals, bout.lost("A")) == ({}, 2)
    assert bout.do("A", "revitalize-allies").state["F"].pool("fp") == 14
    assert bout.marks("A") == ["forfeit"]


@BOTH
def test_cleanse_mind(mastered):
    bout = Bout(B=knows("force-illusion-iii"), A=knows("cleanse-mind", mastered), F={}).hit("B", "force-illusion-iii")
    bout.do("A", "cleanse-mind", "AF" if mastered else "A")
    assert (bout.marks("A"), bout.marks("F") == [], bout.paid("A")) == (["forfeit"], mastered, 3)


@BOTH
@pytest.mark.parametrize("id_", ["battle-mind", "heroics"])
def test_mastery_purges_and_wards_off_debuffs(id_, mastered):
    bout = Bout(B=knows("malacia"), A=knows(id_, mastered)).hit("B", "malacia", "A")
    assert bout.do("A", "attack", "B", augment=id_).bonus("A") == (4 if mastered else -2)
    assert ("-6 both r1" in bout.hit("B", "malacia", "A").marks("A")) != mastered


@BOTH
def test_force_healing(mastered):
    bout = Bout(B=form("makashi"), A=knows("force-healing-iii", mastered)).hit("B", "contentious-opportunity", "A")
    assert bout.do("A", "force-healing-iii").lost("A") == 0
    assert (bout.do("B", "attack", "A").totals.get("A"), bout.lost("A")) == ([8] if mastered else None, 2)


def test_force_immunity():
    bout = Bout(A=knows("force-immunity", True), B=knows(PUSH, dark=True), C={}).do("A", "force-immunity")
    assert (bout.hit("B", PUSH, "A").lost("A"), bout.do("C", "attack", "A").bonus("A")) == (0, -4)
    assert bout.do("B", PUSH, "A").bonus("A") == 2


@pytest.mark.parametrize(("do", "lost"), [("force-protection", 2), ("force-protection-extended", 0)])
def test_force_protection(do, lost):
    bout = Bout(A=knows("force-protection", True), B={}).do("A", do).hit("B", "attack", "A")
    assert (bout.lost("A"), bout.hit("B", "attack", "A").lost("A")) == (0, lost)


def test_force_light():
    bout = Bout(A=knows("force-light-ii", True), B=FOE, C={})
    assert (bout.miss("A", "force-light-ii").marks("B"), bout.marks("C")) == (["-3 both r1"], [])
    with pytest.raises(Illegal, match="gathering"):
        bout.do("A", "force-light-ii-unleash")
    assert bout.do("A", "force-light-ii-gather").miss("B", "attack", "A").lost("A") == 2
    assert (bout.hit("A", "force-light-ii-unleash").lost("B"), bout.paid("A")) == (4, 10)
    assert bout.marks("B") == ["-3 both r1"]
    with pytest.raises(Illegal, match="Dark Side"):
        Bout(A=knows("force-light-i"), B={}).do("A", "force-light-i")


def test_telepathy_iii_confuses_four():
    bout = Bout(**dict.fromkeys("BCDEG", FOE), A=knows("telepathy-iii", True))
    bout.do("B", "attack", "A", defend="telepathy-iii-confuse")
    assert [bout.marks(name) for name in "BCDEG"] == [["-3 attack r1"]] * 4 + [[]]


@BOTH
def test_troopers_help_their_allies(mastered):
    def squad(id_):
        return Bout(B={}, A=knows(id_, mastered), F={})

    assert squad("command").do("A", "attack", "B", augment="command").marks("F") == ["+2 both r1"]
    assert squad("hunker-down").do("B", "attack", "A", defend="hunker-down").marks("F") == ["+4 defence x1"] * mastered
    backed = squad("reinforcements").do("A", "reinforcements")
    assert (backed.marks("F"), backed.marks("A")) == (["+4 both r1"], ["+4 both r1"] * mastered)
    for strike in ("artillery-strike", "orbital-strike"):
        assert squad(strike).hit("A", strike, "BF").lost("F") == (0 if mastered else 3)


@BOTH
def test_command_reaches_one_ally_or_four(mastered):
    bout = Bout(B=knows("command", mastered), A={}, **dict.fromkeys("CDEGH", FOE))
    bout.do("B", "attack", "A", augment="command")
    assert sum(bool(bout.marks(name)) for name in "CDEGH") == (4 if mastered else 1)


@pytest.mark.parametrize(
    ("id_", "rank", "cost", "bonuses"),
    [("thought-shield", "initiate", 1, [2, 0, 0]), ("thought-shield", "corporal", 2, [4, 0, 0]),
     ("thought-shield", "master", 4, [8, 0, 0]), ("force-shield", "knight", 3, [6, 6, 0]),
     ("force-shield", "master", 4, [8, 8, 0])],
)  # fmt: skip
def test_mind_shields(id_, rank, cost, bonuses):
    stun = "force-stun-i"
    bout = Bout(A=knows(id_, True, rank=rank), B=knows(stun)).do("A", "pass", shield=id_)
    assert bout.paid("A") == cost
    assert [bout.do("B", stun, "A", dice={"B": [1]}, accept=["shield"]).bonus("A") for _ in bonuses] == bonuses


def test_a_shield_meets_a_lower_tier_only_by_choice_and_cancels_a_defence():
    stun = "force-stun-i"
    bout = Bout(A=knows("thought-shield"), B=knows(stun)).do("A", "pass", shield="thought-shield")
    assert bout.do("B", stun, "A", dice={"B": [1]}).bonus("A") == 0
    bout.do("A", "attack", "B", defend=stun, accept=["shield"], dice={"A": [6, 1]})
    assert (bout.totals, bout.marks("A")) == ({"A": [1], "B": [10]}, [])


def test_the_rank_limits_the_tier():
    with pytest.raises(Illegal, match="above the rank"):
        Bout(A=knows("malacia", rank="knight"), B={}).do("A", "malacia", "B")
    assert Bout(A=knows("ambush", rank="private"), B={}).do("A", "attack", "B", augment="ambush").paid("A") == 2


@pytest.mark.parametrize(("mastered", "face", "word"), [(0, 49, "a failure"), (0, 50, "a success"), (1, 1, "minimal")])
def test_the_check_outside_combat(mastered, face, word):
    assert word in Bout(A=knows(PUSH, mastered), B={}).do("A", "ability-check", dice={"A": [face]}).log


@pytest.mark.parametrize(("on", "fp", "mana"), [(False, 5, 20), (True, 3, 16)])
def test_mana_powered_abilities(on, fp, mana):
    system = load_system("anaxes", {"anaxes": {"mana-powered": on}}, with_ledger=True)
    bout = Bout(system, A=form("niman", **knows(PUSH), ledger={"mana": 20}), B={}).do("A", "jedi-pragmatism", "B")
    assert (bout.paid("A"), system.ledger.gauge(bout.state["A"]).value) == (fp, mana)


def test_ambush_lasts_through_a_flurry():
    bout = Bout(A=form("bakuuni-hand", **knows("ambush")), B={"weapon": "unarmed"})
    assert bout.do("A", "flurry", "B", augment="ambush").totals["A"] == [15, 15, 15]


def test_force_valor_can_save_the_larger_bonus_for_the_attack():
    bout = Bout(B={}, A=knows("force-valor")).do("B", "attack", "A", defend="force-valor-later")
    assert (bout.bonus("A"), bout.do("A", "attack", "B").bonus("A")) == (1, 2)
