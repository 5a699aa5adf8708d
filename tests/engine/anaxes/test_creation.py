"""Building an Anaxes character: warnings, the guide, how they start a fight, and house rules that point nowhere."""

import pytest

from engine.anaxes.favourite import duel_chance
from engine.anaxes.samples import fully_trained_master
from engine.anaxes.sheet import usual_weapon
from engine.core.errors import Illegal, Invalid
from support.play import Play, form, hyphens, system_of


@pytest.fixture
def anaxes():
    return system_of("anaxes")


def sheet(**keys):
    return system_of("anaxes").sheet(hyphens(keys))


MASTER = {"rank": "master", "forms": {"juyo": "master", "ataru": "master", "soresu": "expert", "acq": "master"}}


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"combat_points": {"juyo": 2, "ataru": 2, "acq": 0}, "progression_points": 20}, ""),
        ({"forms": {"channel": "intermediate"}, "stance": "channel"}, ""),
        ({"forms": {"channel": "beginner"}}, "Channel starts at Intermediate"),
        ({"stance": "shien"}, "The usual stance, Shien, is not a known form"),
        ({"variants": {"soresu": ["saber-pike", "jar-kai"]}}, "Soresu has no Saber Pike variant"),
        ({"variants": {"shien": ["jar-kai"]}}, "Jar'Kai for Shien needs the form itself first"),
        ({"style": "wall"}, "A fighting style needs a hand form at Expert"),
        ({"style": "wall", "forms": {"martial-arts": "expert"}}, ""),
        ({"rank": "knight", "combat_points": {"juyo": 1}}, "The rank of Knight allows no Combat Points, not 1"),
        ({"rank": "knight-exemplar", "combat_points": {"juyo": 2}}, "The rank of Knight Exemplar allows 1 on one form"),
        ({"combat_points": {"acq": 1}}, "ACQ is a trooper form"),
        ({"combat_points": {"soresu": 1}}, "Combat Points go on a mastered form, and Soresu is not"),
        ({"combat_points": {"juyo": 1}, "progression_points": 4}, "The Combat Points cost 5 Progression Points"),
        ({"rank": "knight", "abilities": ["malacia", "force-stun-ii"]}, "Malacia is tier 4"),
        ({"weapons": ["grenades", "vibroblade", "blaster"]}, "Grenades is unlocked by Demolitions"),
        ({"abilities": ["flight"]}, "Unknown ability 'flight'"),
    ],
)
def test_each_creation_rule(anaxes, keys, warning):
    found = anaxes.sheet_warnings(sheet(**MASTER | keys))
    assert [each[: len(warning)] for each in found] == ([warning] if warning else [])


def test_fields_follow_the_forms(anaxes):
    fields = {field.id: field for field in anaxes.sheet_fields()}
    assert [key in fields for key in ("combat-points.juyo", "combat-points.acq", "variants.acq")] == [
        True,
        False,
        False,
    ]
    assert [pick.label for pick in fields["variants.makashi"].picks] == ["Jar'Kai", "Saber Pike"]
    assert (fields["rank"].picks[0].label, anaxes.running_totals()[0].id) == ("Initiate", "progression-points")


@pytest.mark.parametrize(
    ("rank", "labels", "forms", "abilities"),
    [
        ("initiate", "Duellist Guardian Consular", {"makashi": "beginner"}, 2),
        ("knight", "Duellist Guardian Consular", {"makashi": "expert", "shii-cho": "intermediate"}, 5),
        (
            "council",
            "Duellist Guardian Consular",
            {"makashi": "master", "shii-cho": "master", "soresu": "intermediate"},
            6,
        ),
        ("private", "Rifleman Sharpshooter", {"assault": "beginner"}, 2),
    ],
)
def test_starters_suit_the_rank(anaxes, rank, labels, forms, abilities):
    starters = anaxes.guide().starters(sheet(rank=rank))
    assert [starter.label for starter in starters] == labels.split()
    assert (starters[0].keys["forms"], len(starters[0].keys["abilities"])) == (forms, abilities)


def test_the_guides_steps(anaxes):
    def steps(**keys):
        found = anaxes.guide().steps(sheet(**keys))
        return {each.id: (each.count, each.least, each.most, each.can_limit, each.only_if_limited) for each in found}

    keys = {
        "forms": {"juyo": "master", "bakuuni-hand": "expert"},
        "combat_points": {"juyo": 1},
        "mastered": ["malacia"],
    }
    assert steps(rank="master", abilities=["force-jump"], **keys) == {
        "forms": (2, 1, None, True, False), "form-levels": (7, 0, None, True, True),
        "mastered-forms": (1, 0, None, True, True), "abilities": (2, 1, None, True, False),
        "mastered": (1, 0, None, True, True), "combat-points": (1, 0, 4, False, False),
        "style": (0, 1, 1, False, False),
    }  # fmt: skip
    assert list(steps())[-1] == "mastered"


@pytest.mark.parametrize(
    ("step", "levels", "abilities"),
    [("forms", "master master", 2), ("form-levels", "master master beginner", 2),
     ("mastered-forms", "master expert intermediate", 2), ("abilities", "master master intermediate", 1)],
)  # fmt: skip
def test_a_starter_is_cut_down_from_its_end(anaxes, step, levels, abilities):
    keys = {"forms": {"juyo": "master", "ataru": "master", "soresu": "intermediate"}, "abilities": ["a", "b"]}
    less = anaxes.guide().cut_down(keys, step)
    assert (list(less["forms"].values()), len(less["abilities"])) == (levels.split(), abilities)


def test_an_officers_limits(anaxes):
    guide, master = anaxes.guide(), sheet(**MASTER, combat_points={"juyo": 2})
    limits = {"master": {"forms": 3, "mastered-forms": 3, "combat-points": 1, "abilities": 0}, "knight": {"forms": 1}}
    assert guide.limit_warnings(master, limits) == ["Forms: the guild allows 3 at the rank of Master, not 4"]
    assert guide.limit_warnings(master, {}) == []
    assert [(step.left, step.missing) for step in guide.limited_steps(master, limits)] == [
        (-1, False), (0, False), (0, False), (0, False), (0, False), (2, False),
    ]  # fmt: skip
    assert [step.id for step in guide.steps(sheet()) if step.missing] == ["forms", "abilities"]


def test_the_rolls_from_a_sheet(anaxes):
    rolls = anaxes.guide().rolls(sheet(forms={"shii-cho": "beginner", "juyo": "expert"}, mastered=["malacia"]))
    assert [(each.label, each.check.instruction()) for each in rolls] == [
        ("Attack", "d20, +5"), ("Defence", "d20, +1"),
        ("Attack in a duel", "d20, +1"), ("Attack against several", "d20, +2"),
        ("Defence in a duel", "d20"), ("Defence against several", "d20, +1"),
        ("Malacia", "d100"), ("Initiative", "d20"),
    ]  # fmt: skip
    assert (rolls[-2].judge.mastered, rolls[-2].difficulty) == (True, 50)


@pytest.mark.parametrize(
    ("keys", "stance", "weapon"),
    [
        ({"weapon": "blaster"}, "juyo", "blaster"), ({"weapons": ["blaster"]}, "juyo", "lightsaber"),
        ({"weapons": ["bow", "blaster"]}, "", "blaster"),
        ({"weapons": ["blaster", "grenades"]}, "demolitions", "grenades"),
        ({"weapons": ["grenades", "blaster"]}, "", "grenades"), ({}, "assault", "blaster"),
        ({"rank": "private"}, "", "blaster"),
    ],
)  # fmt: skip
def test_the_usual_weapon(anaxes, keys, stance, weapon):
    assert usual_weapon(anaxes.rules, sheet(**keys), stance) == weapon


def test_what_is_chosen_as_a_fight_starts(anaxes):
    plain = {"stance": "none", "weapon": "usual", "cover": None, "fp": (None, 0, 9999)}
    assert form(anaxes.start_params(sheet())) == plain
    forms = {"niman": "expert", "makashi": "intermediate", "soresu": "beginner", "ataru": "expert", "acq": "master"}
    params = anaxes.start_params(sheet(forms=forms, stance="soresu", variants={"niman": ["jar-kai"]}))
    assert form(params) == plain | {"stance": "soresu", "borrow": None, "variant": None}
    assert [[pick.id for pick in param.picks] for param in params[-2:]] == [["makashi", "ataru"], ["jar-kai"]]
    with pytest.raises(Illegal, match="borrows from at most 1, not 2"):
        Play(anaxes, A={"forms": forms, "stance": "niman", "borrow": ["makashi", "ataru"]}, B={})
    assert [(each.value, each.maximum) for fp in (3, 30) for each in Play(anaxes, A={"fp": fp}, B={})["A"].pools] == [
        (3, 10), (30, 30),
    ]  # fmt: skip


def test_an_opponent_who_is_only_known_by_sight(anaxes):
    assert form(anaxes.stand_in_params(sheet(rank="knight"))) == {"rank": "knight", "stance": None, "level": "beginner"}
    known = anaxes.stand_in("X", {"rank": "sergeant", "stance": "acq", "level": "expert"})
    assert (known.sheets["anaxes"]["forms"], known.start["weapon"]) == ({"acq": "expert"}, "blaster")
    assert [each in known.sheets["anaxes"]["abilities"] for each in ("malacia", "force-body-ii")] == [True, False]


@pytest.mark.parametrize(
    ("form_id", "level", "rank", "hit", "be_hit", "hits"),
    [("niman", "master", "knight", 247, 136, 3), ("niman", "intermediate", "initiate", 210, 171, 2)],
)
def test_the_chance_by_which_a_form_is_favoured(anaxes, form_id, level, rank, hit, be_hit, hits):
    """Of 400 pairs of faces, a lead of n wins 400 − (20 − n)(21 − n)/2, and a deficit of n (19 − n)(20 − n)/2."""

    def wins(mine, theirs):
        if not mine or not theirs:
            return 0.5 if mine == theirs else float(not mine)
        p, q = hit / 400, be_hit / 400
        moved = p * q * wins(mine - 1, theirs - 1) + p * (1 - q) * wins(mine - 1, theirs)
        return (moved + (1 - p) * q * wins(mine, theirs - 1)) / (1 - (1 - p) * (1 - q))

    assert duel_chance(anaxes.codex, sheet(rank=rank, forms={form_id: level}), form_id) == pytest.approx(
        wins(hits, hits)
    )


def test_the_sample_master_has_every_point_and_no_troopers_trick(anaxes):
    sample = fully_trained_master(anaxes.rules)
    assert (sample["combat-points"], "acq" in sample["forms"]) == ({"makashi": 2, "soresu": 2}, False)
    assert [each in sample["mastered"] for each in ("malacia", "ambush")] == [True, False]


def trait(**keys):
    return {"forms": {"juyo": {"traits": {"fury": keys}}}}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"first-rank": "x"}, "first-rank: unknown rank"),
        ({"tracks": {"jedi": {"weapon": "x"}}}, "tracks.jedi.weapon"),
        ({"ranks": {"knight": {"track": "x"}}}, "ranks.knight.track"), (trait(foe_stance="x"), "fury: unknown form"),
        (trait(action="x"), "unknown action"), (trait(ability_list="x"), "unknown list"),
        ({"styles": {"wall": {"action": "x"}}}, "styles.wall"),
        ({"actions": {"sweep": {"ability-list": "x"}}}, "actions.sweep"),
        ({"variants": {"jar-kai": {"forms": ["x"]}}}, "variants.jar-kai"),
        ({"lists": {"niman": {"abilities": ["x"]}}}, "lists.niman"),
        ({"weapons": {"lance": {"form": "x"}}}, "weapons.lance"),
        ({"abilities": {"force-shield": {"tier": 2}}}, "a number at its own tier"),
        ({"abilities": {"stare": {"tier": 1}}}, "give it an attack or defence number"),
        ({"forms": {"none": {"family": "saber", "attack": [0] * 4, "defence": [0] * 4}}}, "stands for no stance"),
        *(({"actions": {taken: {}}}, "taken or reserved") for taken in ("pass", "dm-x", "a:b", "malacia")),
    ],
)  # fmt: skip
def test_house_rules_that_point_nowhere(rules, message):
    with pytest.raises(Invalid, match=message):
        system_of("anaxes", **rules)
