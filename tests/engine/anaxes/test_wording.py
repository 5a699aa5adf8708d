"""Menus, the reference and the printed sheet state the numbers and clauses of the rules."""

import pytest

from engine.anaxes.describe import ability_text, mastery_text, move_text, weapon_text
from engine.anaxes.moves import action_move
from engine.anaxes.pages import style_text, traits_now
from support.play import assert_states, entries, rows, system_of, titled


@pytest.fixture
def anaxes():
    return system_of("anaxes")


@pytest.mark.parametrize(
    ("ability", "text", "mastery"),
    [
        ("force-empathy", "+1 defence.", "Also counts on the next defence."),
        ("force-jump", "+1 attack, +1 defence.", "Also counts on rolls for the round."),
        ("telekinesis-i", "+2 attack. 1 damage. The target has −1 on the next attack.", ""),
        ("force-shield", "+6/+8 by tier against mind abilities, 2 uses.", ""),
        ("alter-damage", "+0 attack. Own saber hit +1 damage. Or (reversed): own saber hit −1 damage.",
         "Costs 1. +0 attack, +0 defence. An enemy's saber hit −1 damage."),
        ("force-barrier", "+4 defence. Can be rolled for an ally.", "Costs 1. One roll can cover 4 friends."),
        ("force-bellow", "+4 attack. The target has −2 on the next 2 rolls.", "Costs 1. Catches up to 4 enemies."),
        ("force-body-i",
         "The user takes half damage, rounded up for the round. The user has −2 on rolls for the round.",
         "Costs 1. No penalty."),
        ("force-weapon", "+0 attack. The roll is made as if with a saber.", "Costs 1. +0 attack, +0 defence."),
        ("cleanse-mind", "The target is rid of all debuffs. The user loses the next attack or defence.",
         "Costs 2. Up to 3 targets, 1 more for each after the first."),
        ("tutaminis-ii",
         "+6 defence. Only against energy shots or the Force. The user regains 1 FP. " "The user gains +1 on the "
         "next Force attack.",
         "Costs 2. +6 defence, with advantage."),
        ("artillery-strike", "+4 attack. Catches an area, allies too. 3 damage.",
         "Costs 2. Catches an area, sparing allies."),
        ("ambush", "+2 attack. Also counts on attacks for the round.",
         "Costs 1. Also counts on the next attack or for the round, whichever is longer."),
        ("command", "+2 attack, +2 defence. An ally has +2 on rolls for the round.",
         "Costs 2. Each of 4 allies has +2 on rolls for the round."),
        ("reinforcements", "Each ally has +4 on rolls for the round.",
         "Costs 3. The user has +4 on rolls for the round."),
    ],
)  # fmt: skip
def test_abilities_in_full(anaxes, ability, text, mastery):
    assert ability_text(anaxes.rules, ability, mastered=False) == text
    assert mastery_text(anaxes.rules, ability) == mastery


@pytest.mark.parametrize(
    ("ability", "mastered", "clauses"),
    [
        ("force-deflection", False, ["Only against blasters.", "energy shot back at 50%", "not Force"]),
        ("force-deflection", True, ["shot back at 100%", "Force ability back at 50%"]),
        ("force-light-i", False, ["Only against Dark Side", "next action. ", "−2 on rolls for the round, hit or miss"]),
        ("force-light-ii", True, ["Or (gather, unpaid)", "unleash it next turn", "(unleash, 4 more)", "of gathering"]),
        ("force-stasis-i", False, ["Or (channelled): the target loses the next action", "not hold"]),
        ("force-stasis-i", True, ["Or (hold, 2 more)"]),
        ("force-valor", False, ["On an attack, then +1 on the next defence within the round", "later): +1 attack, +1"]),
        ("telekinesis-iv", False, ["Catches an area. 4 damage to the first target."]),
        ("orbital-strike", False, ["An enemy hit has −2 on defences for 2 rounds", "not hit or miss"]),
        ("force-body-ii", False, ["while they pay 4 a turn"]),
        ("force-immunity", True, ["Always +2 defence against Dark Side"]),
        ("force-immunity", False, ["not Dark Side"]),
    ],
)
def test_an_abilitys_clauses(anaxes, ability, mastered, clauses):
    assert_states(ability_text(anaxes.rules, ability, mastered=mastered), *clauses)


def test_mastery_names_only_the_modes_that_it_opens(anaxes):
    assert_states(mastery_text(anaxes.rules, "force-stasis-i"), "Or (hold", "not channelled")


@pytest.mark.parametrize(
    ("ability", "attack", "defence"),
    [
        ("alter-damage", "+0 attack. Own saber hit +1 damage.", "+0 defence. An enemy's saber hit −1 damage."),
        ("battle-precognition", "+3 attack.", "+3 defence. On a defence, also counts on defences for the round."),
        ("force-illusion-iii", "+9 attack. Catches an area. The target has −4 on the next roll.",
         "+9 defence. The target has −4 on the next roll."),
    ],
)  # fmt: skip
def test_a_menu_tells_only_of_the_roll_at_hand(anaxes, ability, attack, defence):
    move = anaxes.codex.moves[True][ability]
    assert (move_text(move, "attack"), move_text(move, "defence")) == (attack, defence)


@pytest.mark.parametrize(
    ("action", "text"),
    [
        ("sweep", "Catches up to 3 enemies, allies too. The weapon's damage."),
        ("sun-djem", "No damage. Counts as facing several. The target is disarmed."),
        ("power-strike", "4 damage."),
        ("martial-flurry", "2 strikes. 2 damage each. Only the attack bonus counts."),
        ("offensive-flurry", "2 strikes on one enemy. The weapon's damage."),
        ("ferocity", "2 damage. No roll. The user has −4 and disadvantage on defences for the round."),
        ("jedi-pragmatism", "A saber attack and a Niman ability, in either order."),
        ("press", "Only against several enemies. The user has +2 on attacks for the round. "
         "The user has −2 on defences for the round."),
    ],
)  # fmt: skip
def test_the_actions_of_forms(anaxes, action, text):
    assert move_text(action_move(anaxes.rules, action)) == text


def test_weapons_and_styles(anaxes):
    weapons = {
        "lightsaber": "2 damage, melee", "blaster": "2 damage, energy gun",
        "slugthrower-rifle": "2 damage, solid-shot gun, 3 turns of fire‡",
        "grenades": "2 damage, ranged, no blaster, area, 3 turns of fire‡",
        "wrist-flamethrower": "2 damage, ranged energy, no blaster, area, 3 turns of fire‡",
    }  # fmt: skip
    assert {id_: weapon_text(anaxes.rules.weapons[id_]) for id_ in weapons} == weapons
    assert style_text(anaxes.rules, "duelist") == "+2 attack and defence (basic rolls only, facing one enemy)."


@pytest.mark.parametrize(
    ("form", "level", "bonuses", "clauses"),
    [
        ("shii-cho", "Beginner", "+1 +0", ["+1/+1/+2/+2 attack and defence (facing several).", "(against Makashi)."]),
        ("shii-cho", "Master", "+4 +2", ["Press: Only", "Sun Djem (3 FP): No damage", "not Sweep", "not paid for"]),
        ("makashi", "Intermediate", "+1 +1", ["+2 defence (against Force abilities)."]),
        (
            "soresu",
            "Beginner",
            "+0 +1",
            ["Attack disadvantage, until Master. Loses attack ties.", "sabers or blasters"],
        ),
        ("soresu", "Intermediate", "+0 +2", ["(on a streak, against sabers or blasters). A streak runs"]),
        ("ataru", "Master", "+5 +1", ["+1 attack (facing several, limit 3)."]),
        ("shien", "Beginner", "+0 +1", ["(facing one enemy, unless the enemy has a blaster)"]),
        ("niman", "Intermediate", "+1 +1", ["+2 attack (with the Niman abilities)."]),
        ("niman", "Expert", "+2 +2", ["trait of 1/2 of their other forms†."]),
        ("niman", "Master", "+3 +3", ["paid for as well"]),
        ("juyo", "Intermediate", "+2 +0", ["+1 attack and defence (except against Soresu)"]),
        ("juyo", "Master", "+6 +0", ["defence of 20 or more, for 2 FP or 2 HP.", "Ferocity† (3 FP)"]),
        ("bakuuni-hand", "Expert", "+2 +2", ["flat +2/3 for 1 damage, 2 FP."]),
        ("marksman", "Master", "+3 +1", ["for 1 TP.", "Headshot (2 TP)"]),
        ("mastery", "Master", "+2 +0", ["Loses defence ties (against the Force), until 1 CP.", "With 2 CP: +1"]),
        ("affinity", "Master", "+1 +5", ["(on every roll)"]),
    ],
)
def test_a_forms_page(anaxes, form, level, bonuses, clauses):
    attack, defence, brings = rows(titled(anaxes.reference())[anaxes.rules.forms[form].label])[level]
    assert f"{attack} {defence}" == bonuses
    assert_states(brings, *clauses)


def test_the_other_pages(anaxes):
    pages = titled(anaxes.reference())
    assert rows(pages["Ranks"])["First Sergeant"] == ("4", "5", "16 TP", "3", "2 (1)")
    assert [rows(pages["Weapons"])[name][1] for name in ("Blaster", "Grenades")] == ["", "Demolitions"]
    assert list(rows(pages["Channel"])) == ["Intermediate", "Expert", "Master"]
    assert_states(pages["Channel"].text, "only with or against the Force", "not unlocks")
    assert_states(pages["Assault"].text, "unlocks: Nerve Enhancement Suit", "not the Force")
    assert_states(pages["Niman abilities"].text, "Force Light II, Force Stasis I (if mastered)")
    assert "may meet any attack" in pages["Using abilities"].text
    assert dict(pages["Telekinesis I"].facts) == {"Kind": "Standalone", "Tier": "1", "Cost": "1"}
    assert pages["Force Empathy"].text == "+1 defence."
    kinds = [dict(pages[name].facts) for name in ("Force Empathy", "Command")]
    assert [(each["Kind"], each["Cost"], "Mastered" in each) for each in kinds] == [
        ("Augment, affects the mind†", "1", True), ("Augment, not of the Force", "3", True),
    ]  # fmt: skip


def test_traits_in_brief(anaxes):
    sheet = anaxes.sheet({"forms": {"marksman": "master", "affinity": "master", "soresu": "intermediate"}})
    assert traits_now(anaxes.rules, sheet, "marksman", brief=True)[-3:] == [
        "+4 defence (against ranged attacks)", "Counter after a defence of 20 or more, for 1 TP", "Headshot (2 TP)",
    ]  # fmt: skip
    assert traits_now(anaxes.rules, sheet, "affinity", brief=True)[-1] == "Reflect (3 FP)"
    assert traits_now(anaxes.rules, sheet, "soresu")[-1].endswith("until any defence is lost.")


def test_a_masters_printed_sheet(anaxes):
    sheet = {
        "rank": "master", "forms": {"makashi": "master", "juyo": "master", "potency": "expert", "vaapad": "expert"},
        "combat-points": {"makashi": 2}, "progression-points": 15, "variants": {"makashi": ["jar-kai"]}, "dark": True,
        "abilities": ["thought-shield", "force-jump", "flight"], "mastered": ["force-stun-ii"], "style": "wall",
        "weapons": ["blaster", "bow"], "stance": "makashi",
    }  # fmt: skip
    pages = titled(anaxes.sheet_sections(anaxes.sheet(sheet)))
    assert dict(pages[""].facts) == {
        "Rank": "Master", "HP": "6", "FP": "18", "Highest ability tier": "4", "Combat Points": "2 of 4",
        "Progression Points": "15 (10 spent)", "Nature": "Dark Side",
        "Style": "Wall: Defence advantage (against melee).",
    }  # fmt: skip
    forms = entries(pages["Forms"])
    assert {name: (entry.tag, entry.totals) for name, entry in forms.items()} == {
        "Makashi Master": ("2 CP",
                           (("Duel", "2d20 keep high, +7", "d20, +7"), ("Several", "2d20 keep high, +5", "d20, +5"))),
        "Juyo Master": ("", (("Usual", "d20, +7", "d20, +1"),)), "Potency Expert": ("", (("Force", "+1", "−1"),)),
        "vaapad": ("expert", ()),
    }  # fmt: skip
    assert_states(forms["Makashi Master"].text, "−4 defence", "Variants: Jar'Kai.", "not Contentious")
    assert_states(forms["Juyo Master"].text, "not Variants", "not Counter")
    assert {name: entry.tag for name, entry in entries(pages["Special moves"]).items()} == {
        "Contentious Opportunity": "3 FP", "Counter": "2 FP", "Ferocity": "3 FP", "Empower": "1 FP",
    }  # fmt: skip
    assert [(each.name, each.tag, each.text.split(".")[0]) for each in pages["Abilities"].entries] == [
        ("flight", "", "Not in these rules"), ("Force Jump", "1 FP", "Augment"),
        ("Force Stun II (mastered)", "2 FP", "+7 attack, +7 defence"), ("Thought Shield", "by tier", "Mind shield"),
    ]  # fmt: skip
    assert list(entries(pages["Weapons"])) == ["Lightsaber", "Blaster", "bow"]
    assert pages["Forms"].entry_facts()[2][1].startswith("Force: attack +1; defence −1. Attack advantage")
    assert pages["Special moves"].entry_facts()[0] == ("Contentious Opportunity", "(3 FP) Makashi. 4 damage.")
    assert [page.title for page in pages.values() if page.on_paper_only] == ["Your turn"]


@pytest.mark.parametrize(("sheet", "points"), [({"rank": "private"}, None), ({"rank": "captain"}, "0 of 4")])
def test_a_troopers_blank_sheet(anaxes, sheet, points):
    pages = titled(anaxes.sheet_sections(anaxes.sheet(sheet)))
    assert (list(pages), list(entries(pages["Weapons"]))) == (["", "Weapons", "Your turn"], ["Blaster"])
    assert (dict(pages[""].facts).get("Combat Points"), pages[""].boxes[1][0]) == (points, "TP")


def test_roster_cells(anaxes):
    def cells(**sheet):
        return [(fact.text, fact.order) for fact in anaxes.roster_facts(anaxes.sheet(sheet)).values()]

    forms = dict.fromkeys(("bakuuni-hand", "channel", "affinity"), "expert")
    assert cells(rank="knight", forms=forms) == [("Knight", 3), ("Affinity Expert", 3), ("5", 5), ("14", 14)]
    assert cells(rank="sith") == [("sith", 0), ("", 0), ("3", 3), ("10", 10)]
