"""What the mana sheet offers, logs, prints and shows. The character is a light Knight with 20 mana."""

import pytest

from engine.core.data import MovedOn, raw
from engine.core.errors import Illegal
from engine.mana import changes, ratio
from engine.mana.costs import quote_power
from support.mana import KNIGHT
from support.play import Play, assert_states, bars, form, hyphens, rows, system_of, titled

DARK, TAPPED = {"alignment": "dark"}, {"tap": "living-force"}
KEPT = {"kept": [{"power": "telekinesis", "dice": 4}]}
DRAINED = {"spent": "20", "exhausted": True, "drained": 2}


@pytest.fixture
def mana():
    return system_of("mana")


def sheet(**keys):
    return system_of("mana").sheet(hyphens(KNIGHT | keys))


def alone(**keys):
    return Play("mana", A=KNIGHT | keys)


def test_what_a_knight_is_offered():
    menu = alone().menu()
    assert {do: why for do, why in bars(menu).items() if why} == {
        "drop": "nothing is kept up", "initial-roll": "base mana is already set", "return": "already light",
        "roll-to-rank": "base mana is already set",
        "upgrade": "needs 10 Character Points, has 0", "fall": "the ratio does not call for a fall",
        "unconscious": "nothing is up that it would end",
    }  # fmt: skip
    assert form(menu["use"].params) == {
        "power": "telekinesis", "d": (None, 1, 100), "intent": None, "keep": False, "force-point": False,
        "difficulty": (None, 1, 9999), "lower": (0, 0, 99), "resist": None, "damage": False, "kills": False,
        "name": None,
    }  # fmt: skip
    assert [form(menu[do].params) for do in ("force-point", "willpower", "set")] == [
        {"skill": None, "d!": (None, 1, 100), "intent": None}, {"difficulty": (None, 1, 9999)},
        {"value!": (None, 0, 10**10)},
    ]  # fmt: skip
    assert (menu["promote"].label, list(bars(menu["return"].params[0].picks))) == (
        "Promote to Master",
        ["light", "grey"],
    )
    assert form(alone().option("rounds", "").params)["count"][0] == 1
    assert_states(menu["tap"].text, "against 16", "+25% mana")
    assert_states(alone(**DARK).option("tap").text, "Base mana", "not 25%")


@pytest.mark.parametrize(
    ("keys", "do", "why"),
    [
        ({"spent": "19"}, "use", ""), ({"spent": "20"}, "use", "has 0 mana"), (TAPPED, "tap", "it is already up"),
        ({"powers": ["telekinesis"]}, "trance", "needs Emptiness or Rage"), ({"trance": "emptiness"}, "wake", ""),
        ({"character_points": 10}, "upgrade", ""), (KEPT, "unconscious", ""), ({"dsp": 1}, "fall", ""),
        ({"mana": 0, "willpower": "", "knowledge": ""}, "initial-roll",
         "no Knowledge or Willpower dice code on the sheet"),
    ],
)  # fmt: skip
def test_why_it_is_barred(keys, do, why):
    assert alone(**keys).option(do).barred == why


@pytest.mark.parametrize(
    ("keys", "do", "params", "lines"),
    [
        ({}, "use", {"d": 4, "keep": True},
         ["A pays 8 mana for Telekinesis: 8 for 4D raised (12/20 mana)", "A keeps Telekinesis up for 4 mana a tick"]),
        ({"dsp": 1, "lsp": 2}, "use", {"d": 2, "force_point": True, "lower": 2},
         ["A pays 18 mana for Telekinesis: 4 for 2D raised, +4 for a Force Point, making it 4D, +6 for a light "
          "use at 1:2, +4 for a difficulty 10 lower (2/20 mana)"]),
        ({"spent": "15"}, "use", {"d": 4, "forced": True},
         ["The DM allows it (needs 8 mana, has 5)",
          "A pays 5 of 8 mana for Telekinesis: 8 for 4D raised (0/20 mana)", "A is exhausted"]),
        ({"spent": "10", "exhausted": True, "trance": "emptiness"}, "use", {"d": 1},
         ["A comes out of Emptiness", "A pays 2 mana for Telekinesis: 2 for 1D raised (8/20 mana)"]),
        (DARK, "use", {"d": 1, "damage": True, "kills": True},
         ["A pays 2 mana for Telekinesis: 2 for 1D raised (23/25 mana)",
          "The difficulty is 5 higher, as are others' rolls to resist", "Damage is 3D for a dark character",
          "Damage 3D", "A kills with Telekinesis", "A earns 1 DSP (0 → 1)"]),
        ({}, "force-point", {"d": 2, "skill": "First Aid", "intent": "dark", "pick": "willpower-check"},
         ["A pays 4 mana for a Force Point on First Aid: 4 for 2D of skill (16/20 mana)",
          "The skill is rolled as 4D", "A chooses Roll Willpower", "Willpower 4D"]),
        ({"kept": [*KEPT["kept"], {"power": "rage", "dice": 1}]}, "drop", {"power": "rage"}, ["A drops Rage"]),
        ({}, "trance", {"pick": "willpower-check"}, ["A recharges with Emptiness (20/20 mana)"]),
        ({"powers": ["rage"]}, "trance", {"pick": "willpower-check"},
         ["A recharges with Rage (20/20 mana)", "A chooses Roll Willpower", "Willpower 4D"]),
        ({"trance": "emptiness"}, "wake", {}, ["A comes out of Emptiness"]),
        ({}, "set", {"value": 0}, ["A goes from 20 to 0 mana, and is exhausted (0/20 mana)"]),
        ({"spent": "10"}, "set", {"value": 12}, ["A goes from 10 to 12 mana (12/20 mana)"]),
        (TAPPED | {"lsp": 4}, "award", {"dsp": 1, "lsp": 0},
         ["A earns 2 DSP: 1 × 2 for Tap Living Force (0 → 2)",
          "Row 1:2: light uses cost 6 more, dark uses 1 less (Tainted)"]),
        ({"lsp": 99}, "award", {"dsp": 1}, ["A earns 1 DSP (0 → 1)"]),
        ({"dsp": 1, "lsp": 9}, "deduct", {"dsp": 5}, ["A loses 1 DSP (1 → 0)", "No extra cost from DSP yet (Light)"]),
        ({}, "award", {"dsp": 1},
         ["A earns 1 DSP (0 → 1)",
          "A falls to the dark side at 1:0; maximum mana 20 → 25, base 20 + 25% (25/25 mana)"]),
        (TAPPED | {"dsp": 1}, "fall", {},
         ["A falls to the dark side at 1:0, which ends Tap Living Force (25/25 mana)"]),
        (DARK, "return", {}, ["A returns to the light; maximum mana 25 → 20, base (20/20 mana)"]),
        ({}, "tap", {}, ["Willpower 4D against 16", "A fails to raise Tap Living Force"]),
        ({"willpower": ""}, "willpower", {"forced": True},
         ["The DM allows it (no Willpower dice code on the sheet)", "With no Willpower to roll, the DM rules for A"]),
        ({}, "willpower", {}, ["Willpower 4D"]), ({}, "willpower", {"difficulty": 9}, ["Willpower 4D against 9"]),
        (TAPPED | KEPT, "unconscious", {},
         ["A is unconscious, which ends Tap Living Force, Telekinesis; maximum mana 25 → 20, base (20/20 mana)"]),
        ({}, "padawan", {},
         ["Knowledge 3D", "A has trained a first Padawan, gaining 3 ÷ 2 = 1; base mana 20 → 21 (21/21 mana)"]),
        ({"character_points": 12}, "upgrade", {},
         ["A pays 10 Character Points (12 → 2); base mana 20 → 21 (21/21 mana)"]),
        ({"character_points": 10}, "upgrade", {},
         ["A pays 10 Character Points (10 → 0); base mana 20 → 21 (21/21 mana)"]),
        ({"mana": 0}, "initial-roll", {}, ["Willpower 4D", "A rolls initial mana; base mana 0 → 4 (4/4 mana)"]),
    ],
)  # fmt: skip
def test_the_log(keys, do, params, lines):
    play = alone(**keys).do("A", do, **params)
    told = [line for line, event in zip(play.lines, play.events, strict=True) if not (event.roll or event.verdict)]
    assert told[1:] == lines
    assert play.totals == [4] * sum(line.startswith("Willpower 4D") and do != "initial-roll" for line in lines)


def test_changes_are_logged_as_numbers():
    play = alone(lsp=5)
    assert play.do("A", "use", d=4).changes + play.do("A", "deduct", lsp=2).changes == [
        ("A", "mana", -8, 12),
        ("A", "lsp", -2, 3),
    ]
    assert play.do("A", "padawan").changes + play.do("", "rounds").changes == [
        ("A", "base-mana", 1, 21),
        ("A", "mana", 2, 15),
    ]
    assert play.lines[-1] == "A: Mana 13/21 → 15/21"
    with pytest.raises(Illegal, match="nobody has Rage"):
        play.do("", "rounds", with_="rage")


@pytest.mark.parametrize(
    ("keys", "params", "code", "difficulty", "notes"),
    [
        ({"skills": {"telekinesis": "3D+2"}}, {"force-point": True}, "6D+4", None, 0),
        ({}, {"d": 1, "difficulty": 3, "lower": 1}, "1D", 1, 0), ({}, {"d": 1, "intent": "dark"}, "1D", None, 1),
        (DARK, {"d": 1, "power": "healing", "difficulty": 9}, "1D", 14, 1),
    ],
)  # fmt: skip
def test_a_quote(mana, keys, params, code, difficulty, notes):
    quote = quote_power(mana.rules, sheet(**keys), {"power": "telekinesis", **params})
    assert (str(quote.code), quote.difficulty, len(quote.notes), quote.barred) == (code, difficulty, notes, "")


@pytest.mark.parametrize(
    ("before", "after", "text"),
    [
        ({}, {"rank": "master", "dsp": 1, "skills": {"rage": "2D"}}, "Rank Knight → Master; DSP 0 → 1; Rage none → 2D"),
        ({"willpower": "4D"} | KEPT, {"willpower": "", "padawan": True},
         "Willpower 4D → none; Telekinesis drops; first Padawan trained"),
        ({"exhausted": True}, {"trance": "rage"}, "No longer exhausted; in Rage"),
        (TAPPED, {}, "Mana 25/25 → 20/20; Tap Living Force ends"),
        (DRAINED, DRAINED | {"drained": 1}, "Mana stays at 0/20: exhausted for 1 more tick"),
        ({"spent": "3/4"}, {"spent": "1/2"}, "Mana stays at 19/20: no whole point yet"),
        (DRAINED | KEPT, DRAINED | KEPT | {"drained": 0}, "Mana stays at 0/20: no whole point yet"),
        (KEPT | {"spent": "3/4"}, KEPT | {"spent": "1/2"}, "Mana stays at 19/20: upkeep and recharge nearly even out"),
        (KEPT, KEPT, "Mana stays at 20/20: recharge covers the upkeep"),
        ({"spent": "1"}, {"spent": "1"}, "Mana stays at 19/20: the next tick draws nearer"),
    ],
)  # fmt: skip
def test_a_change_in_words(mana, before, after, text):
    assert changes.time_summary(mana.rules, sheet(**before), sheet(**after)) == text


@pytest.mark.parametrize(
    ("keys", "in_rounds", "text"),
    [
        (KEPT, True, "Mana 20/20 → 16/20 (10% a tick, less 4 upkeep a tick)"),
        (DRAINED, True, "(5% a tick after 2 empty ticks)"),
        ({"spent": "20", "trance": "emptiness"}, False, "Mana 0/20 → 10/20 (25% a round)"),
    ],
)  # fmt: skip
def test_the_clock_gives_its_terms(mana, keys, in_rounds, text):
    assert mana.pass_time(sheet(**keys), 60, 72, in_rounds=in_rounds).text.endswith(text)


def test_a_change_is_taken_back_around_later_ones(mana):
    before, after = sheet(**KEPT), sheet(dsp=2, spent="4", rank="master")
    now = sheet(dsp=1, lsp=3, spent="10", rank="master", kept=[{"power": "rage", "dice": 1}])
    back = mana.sheet(mana.take_back(raw(now), raw(before), raw(after)))
    assert (back.rank, back.dsp, back.lsp, back.spent) == ("knight", 0, 3, "6")
    assert [kept.power for kept in back.kept] == ["rage", "telekinesis"]
    with pytest.raises(MovedOn):
        mana.take_back(raw(sheet(rank="student")), raw(before), raw(after))


@pytest.mark.parametrize(
    ("keys", "badges", "standing", "filters", "advice"),
    [
        ({"lsp": 50}, [], "Light", (), "No extra cost from DSP yet. 2 more DSP reach 1:25."),
        ({"dsp": 2, "lsp": 7}, [], "Light", (),
         "Row 1:5: light uses cost 3 more. 1 more DSP reaches 2:5. 4 more LSP leave 1:5."),
        (TAPPED | {"dsp": 5, "lsp": 10}, ["Tainted!", "Tap Living Force"], "Tainted", ("tainted",),
         "Row 1:2: light uses cost 6 more, dark uses 1 less. 1 more DSP reaches 3:5. 1 more LSP leaves 1:2. Each "
         "DSP earned now counts as 2."),
        ({"dsp": 1, "lsp": 1}, ["About to fall!"], "About to fall", ("tainted",),
         "Row 1:1: the fall. 1 more LSP leaves 1:1."),
        (DARK | KEPT | DRAINED | {"trance": "rage"}, ["Dark side", "Exhausted!", "Rage", "Telekinesis 4D"], "Fallen",
         ("fallen",), "Dark characters pay nothing extra for DSP."),
    ],
)  # fmt: skip
def test_where_a_character_stands(mana, keys, badges, standing, filters, advice):
    fact = mana.roster_facts(sheet(**keys))["standing"]
    assert (alone(**keys).badges("A")[: len(badges)], fact.text, fact.filters) == (badges, standing, filters)
    assert titled(mana.sheet_sections(sheet(**keys)))["Dark Side ratio"].text == advice


def test_how_far_along_a_row(mana):
    progress = [ratio.outlook(mana.rules, sheet(dsp=dsp, lsp=100)).progress for dsp in (0, 1, 22, 200)]
    assert progress == pytest.approx([0, 0.25, 0.2, 0.5])


def test_the_printed_sheet(mana):
    def overview(**keys):
        facts = dict(titled(mana.sheet_sections(sheet(**keys)))["Mana"].facts)
        return [facts.get(key) for key in ("Rank", "Maximum", "Recharge", "Difficulties")]

    assert overview() == ["Knight", "Base 20", "Regains 2 (10%) a round, or in 10 minutes at ease", None]
    assert overview(**DARK, trance="rage") == ["Knight", "Base 20 + 25% (dark)", "Regains 6.25 (25%) a round", "+5"]
    assert overview(**DRAINED)[2] == "No recharge for 2 more ticks"
    assert rows(titled(mana.sheet_sections(sheet()))["Mana costs"])["Upkeep"] == tuple("12345678")
    assert alone(**KEPT).card("A").badges[0].text == "kept up for 4 mana a tick"


@pytest.mark.parametrize(
    ("keys", "warnings"),
    [
        (TAPPED | {"trance": "rage"}, []), ({"trance": "healing"}, ["Healing is not a trance"]),
        ({"tap": "x"}, ["Unknown tap 'x'"]), (DARK | TAPPED, ["Tap Living Force does nothing for a dark character"]),
        ({"dsp": 2, "lsp": 1}, ["Still light at 2 DSP to 1 LSP: the next DSP brings the fall"]),
    ],
)  # fmt: skip
def test_warnings(mana, keys, warnings):
    assert mana.sheet_warnings(sheet(**keys)) == warnings


def test_the_reference_fields_and_guide(mana):
    pages = titled(mana.reference())
    assert [rows(pages["The Dark Side ratio"])[row] for row in ("1:25", "1:2", "1:1")] == [
        ("1 more", "", ""), ("6 more", "1 less", "Tainted"), ("", "", "Fallen"),
    ]  # fmt: skip
    assert [rows(pages["Base mana"])[rank] for rank in ("Student", "Master")] == [
        ("base ÷ 1", "16", "no"),
        ("base ÷ 5", "11", "yes"),
    ]
    assert [rows(pages["Powers"])[power][0] for power in ("Telekinesis", "Rage†")] == ["as used", "dark"]
    assert "each tick" in rows(pages["Spending mana"])["Keep it up"][0]
    fields = form(mana.sheet_fields())
    assert [fields[key] for key in ("dsp", "padawan", "exhausted", "drained")] == [
        (0, 0, 99_999),
        False,
        False,
        (0, 0, 100),
    ]
    assert sum(field.kept_by_play for field in mana.sheet_fields()) == 7
    assert [(total.awarded, total.exact) for total in mana.running_totals()][-3:] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    guide = mana.guide()
    assert [(step.count, step.least, step.can_limit) for step in guide.steps(sheet(mana=0))] == [
        (2, 1, False),
        (0, 1, True),
        (5, 0, True),
    ]
    assert [guide.flags_for_others(sheet(**keys)) for keys in ({}, DARK)] == [{}, {"dark": "has fallen"}]
    assert [starter.keys["powers"][0] for starter in guide.starters(sheet())] == [
        "lightsaber-combat",
        "healing",
        "sense-force",
    ]


def test_who_resists_and_with_what():
    play = Play("anaxes", A={"ledger": KNIGHT | DARK}, B={}, C={"ledger": KNIGHT | {"willpower": "2D+1"}})
    assert play.do("A", "mana-use", d=1, pick="resist").rolls == ["A power: d6", "B resist: 3d6, +5"]
    assert play.do("A", "mana-use", d=1, pick="resist C").rolls[1] == "C resist: 2d6, +6"
    assert play.do("C", "mana-use", d=1, resist="4D").rolls[1] == "A resist: 4d6"
    assert (play.do("C", "mana-use", d=1, pick="hold").changes, play.picks("resist")) == ([], {})
    assert play.events[-1].text == "C chooses Hold back"
