"""What keeps a definition from being played, and what it has probably overlooked."""

import pytest

from engine.core.errors import Invalid
from engine.custom.chances import facing, table_chances
from engine.custom.gaps import gaps, table_gaps
from engine.custom.reading import for_file, from_file, key_for
from engine.custom.state import OwnSheet
from support.guilds import HURT, STRIKE, derived, does, effect, gives, guild, pool, row, tables


def act(*effects, **keys):
    return {"actions": {"act": does(*effects, **keys)}}


def chain(length):
    return {"sheet": {"v0": derived(1), **{f"v{n}": derived(f"v{n - 1}") for n in range(1, length)}}}


def named(label, **others):
    return {"sheet": {"it": {"label": label}, **others}}


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"name": " "}, "Name: the system needs a name"), ({"name": "x" * 121}, "at most 120 characters"),
        ({"health": {"label": " "}}, "Health, name: it needs a name"),
        (named(""), "The sheet’s “it”, name: it needs a name"), (named("x" * 121), "it needs a name"),
        (named("a[b"), "square brackets"), (named("a]b"), "square brackets"), (named("hp"), "already called “hp”"),
        (named("Bulk", bulk={}), "already called"), (named("Stake") | {"settings": {"stake": {}}}, "already called"),
        ({"actions": {"a": {}, "b": {"label": "A"}}}, "already called"),
        (named("Margin"), "formulas use the word “margin”"), (named("Amount"), "formulas use the word"),
        ({"actions": {"pass": {}}}, "keeps the key 'pass'"), ({"actions": {"dm-x": {}}}, "keeps the key"),
        ({"sheet": {"max-hp": {}}}, "already means health"),
        ({"statuses": {"hex": {"gives": {"x": 1}}}}, "Status “Hex”, what it gives: “x” is not a number or pool"),
        (act(cost={"x": 1}), "cost: “x” is not a pool"), (act(roll="d6", defences=["act"]), "“act” is not a defence"),
        (act(cost={"hp": 1}) | {"health": {"most": ""}}, "is not a pool"), (act(against=4), "nothing to roll"),
        (act(defences=["act"]), "nothing to roll"),
        ({"sheet": {"mana": pool(1), "b": {"kind": "budget", "among": ["mana"]}}}, "“mana” is not a number"),
        ({"settings": {"stake": {"least": 1}}}, "Setting “Stake”, default: it must be from 1 to 1000"),
        ({"settings": {"stake": {"default": 1001}}}, "from 0 to 1000"),
        ({"sheet": {"bulk": {"least": 5, "most": 4}}}, "maximum: it is below the minimum"),
        ({"sheet": {"bulk": {"default": "d6"}}}, "must be a whole number"),
        ({"sheet": {"rank": {"kind": "list", "default": "x"}}}, "not one of its entries"),
        ({"sheet": {"blade": {"kind": "dice", "default": "x"}}}, "is not dice"),
        (act(effect("damage")), "Action “Act”, outcome 1, effect 1, amount: say how much"),
        (act(HURT) | {"health": {"most": ""}}, "no health"),
        (act(effect("lose", 1)) | {"health": {"most": ""}}, "no health"),
        (act(effect("lose", 1, what="x")), "“x” is not a pool, a tally or a setting"),
        (act(effect("lose", 1, what="bulk")) | {"sheet": {"bulk": {}}}, "not a pool, a tally"),
        (act(gives("")), "pick a status"), (act(effect("clear-status", what="x")), "“x” is not a status"),
        (act(effect("use")), "pick an action"), (act(effect("use", what="x")), "“x” is not an action"),
        (act(effect("choose")), "pick some actions"),
        (act(effect("offer", among=["act", "x"])), "“x” is not an action"), (act(effect("roll-again")), "no roll here"),
        ({"triggers": {"t": {"do": [effect("roll-again")]}}}, "no roll here"),
        ({"turns": {"initiative": "d6 + d8"}}, "one kind of dice"), ({"turns": {"initiative": "2 * d6"}}, "one kind"),
        ({"turns": {"initiative": "10 - d6"}}, "one kind"),
        ({"turns": {"initiative": "d6r1"}}, "one kind"), (chain(11), "V10 depends on too much"),
        ({"sheet": {"mana": pool("d6")}}, "the maximum of Mana cannot be rolled"),
        ({"health": {"most": "d6"}}, "of HP cannot"),
        (act(has="Swing") | {"sheet": {"blade": {"kind": "dice"}, "swing": derived("Blade")}},
         "here, and Swing has some"),
        (act(has="d6"), "who has it: no dice can be rolled here"), (act(requires="d6"), "no dice"),
        (act(cost={"mana": "d6"}) | {"sheet": {"mana": pool(1)}}, "cost (Mana): no dice"),
        ({"checks": {"passes": "d6"}}, "no dice"), ({"sheet": {"b": {"kind": "budget", "price": "d6"}}}, "no dice"),
        (act(has="amount"), "“amount” has no value here"), (act(roll="wizard's HP"), "“wizard” is nobody"),
        ({"sheet": {"rank": {"kind": "list", "entries": {"lord": {"gives": {"hp": "amount"}}}}}},
         "The sheet’s “Rank”, entry “Lord”, what it gives (hp): “amount” has no value"),
        (act(has="Big") | {"sheet": {key: {"kind": "list", "entries": {"big": {}}} for key in "ab"}}, "write A is Big"),
        ({"about": "x" * 5001}, "About: a text has at most 5000"),
        ({"health": {"most": -1000001}}, "at most 1,000,000"),
        ({"actions": {"act": {"outcomes": 1}}}, "must be a list"), ({"turns": 3}, "Turns: this must be a table"),
        ({"actions": {"a b": {}}}, "only letters, digits and hyphens"), (act(learned=1), "must be true or false"),
        ({"actions": {"act": {"outcomes": [row("", {})]}}}, "the key 'kind' is needed"),
        ({"about": 3}, "text in quotes"),
    ],
)  # fmt: skip
def test_a_flaw_is_named_with_its_place(parts, message):
    with pytest.raises(Invalid) as refusal:
        guild(**parts)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "parts",
    [
        {"name": "x"}, {"name": "x" * 120}, named("x"), named("x" * 120), {"about": "x" * 5000}, chain(10),
        {"health": {"most": 10**6}}, {"health": {"most": "", "label": ""}}, named("HP") | {"health": {"most": ""}},
        {"actions": {"margin": {}, "hp": {}}, "statuses": {"margin": {}}},
        {"actions": {"act": {"outcomes": [{}] * 200}}},
        {"settings": {"stake": {"least": 2, "default": 2, "most": 2}, "grim": {"kind": "flag", "least": 5}}},
        {"sheet": {"bulk": {"least": 4, "most": 4}, "blade": {"kind": "dice", "default": "3"}}},
        {"sheet": {"rank": {"kind": "list", "default": "lord", "entries": {"lord": {}}}}},
        {"sheet": {"mana": pool(5, regain="d4")}, "checks": {"roll": "2d6 + stat - difficulty"}},
        act(effect("clear-status")), act(effect("choose", among=["act"])),
        act(gives("hex", turns="d4", when="d2 = 1")) | {"statuses": {"hex": {"gives": {"hp": "amount"}}}},
    ],
)  # fmt: skip
def test_what_is_just_within_the_rules(parts):
    assert guild(**parts).reference()


def test_ids_and_the_order_of_a_file():
    assert [key_for(label, {"hit", "hit-2"}) for label in ("Off-hand, Élan!", "Hit", "?", "x" * 70)] == [
        "off-hand-elan", "hit-3", "part", "x" * 60,
    ]  # fmt: skip
    assert key_for("Hit", {"hit"}) == "hit-2"
    kept = tables(actions={"zap": {}, "act": {}})
    assert [part["order"] for part in kept["actions"].values()] == [1, 2]
    kept["actions"]["zap"]["order"] = 3
    assert list(for_file(kept)["actions"].items()) == [("act", {"label": "Act"}), ("zap", {"label": "Zap"})]


def table(*conditions, roll="d20", **keys):
    return {"actions": {"act": {"roll": roll, "outcomes": [row(when, HURT) for when in conditions], **keys}}}


SIZES = {"tiny": {"gives": {"bulk": -9}}, "fair": {}, "huge": {"gives": {"bulk": 9}}}
SIZED = {"sheet": {"bulk": {}, "size": {"kind": "list", "entries": SIZES}}}


def beside(**others):
    return {"actions": {"act": STRIKE, **others}}


@pytest.mark.parametrize(
    ("parts", "doubts"),
    [
        ({}, ["nobody has anything to do"]), (act(effect("lose", 1)), []), (act(effect("defeat")), []),
        (act(effect("lose", 1, what="mana")) | {"sheet": {"mana": pool(1)}}, ["a fight cannot end"]),
        (act(effect("heal", 1)), ["cannot end"]), (act() | {"turns": {"wins-when": "round > 3"}}, []),
        (beside(jab=does(timing="follow-up")), ["never used"]), (beside(jab=does(timing="free")), ["endlessly"]),
        (beside(jab=does(timing="free", charges=1), cry={"timing": "free"}, yell=does(timing="free", cost={"hp": 1})),
         []),
        (table("roll < 3", "roll between 5 and 19"), ["a total of 3 to 4 or 20,"]),
        (table("roll mod 2", roll="d6"), ["a total of 2, 4 or 6,"]),
        (table("roll mod 2", roll="d8"), ["2, 4, 6 or others,"]),
        (table("margin > 0", roll="d4", against="d4"), ["a margin of −3 to 0 (0 is a tie),"]),
        (table("margin >= 0", roll="d4", against=2), ["a margin of −1,"]),
        (table("", "roll > 1", "roll > 2"), ["takes everything"] * 2), (table("roll > 0", ""), ["take all its rolls"]),
        (table("roll > 20", "", roll="d20 + Bulk") | {"sheet": {"bulk": {"most": 1}}}, []),
        (table("roll > 40", "", roll="d20 + Bulk") | {"sheet": {"bulk": {}}}, ["can never apply"]),
        (table("roll > 20", "roll < 1", "", roll="d20 + Bulk") | SIZED,
         []),
        (table("roll > 48", "", roll="d20 + Bulk") | SIZED, []),
        (table("HP > 99", ""), []), (table("roll > 999", "", roll="100d1000kh3"), []),
    ],
)  # fmt: skip
def test_gaps(parts, doubts):
    book = guild(**parts).book
    found = [*gaps(book), *(flaw for key in book.actions for flaw in table_gaps(book, key))]
    assert len(found) == len(doubts)
    assert all(doubt in flaw.cause for doubt, flaw in zip(doubts, found, strict=True))


@pytest.mark.parametrize(
    ("when", "keys", "chance"),
    [
        ("margin > 0", {"against": "d20"}, 19 / 40), ("roll > 20", {"roll": "d20 + Bulk"}, 3 / 20),
        ("margin > 0", {"against": "Bulk"}, 19 / 20),
        ("margin > 0", {"against": "Bulk", "rolled-by": "target"}, 17 / 20),
        ("roll > 20", {"roll": "d20 + Bulk", "only": "enemies"}, 1 / 20), ("matches = 2", {"roll": "2d6"}, 1 / 6),
        ("target's matches = 2", {"against": "2d4"}, 1 / 4), ("roll = 3", {"roll": "d4 + d6"}, 2 / 24),
        ("margin > 5", {"roll": "d200 + 5", "against": "d200"}, 199 / 400), ("margin > 0", {"defences": ["ward"]}, 0.5),
        ("roll > against", {"roll": "d200", "against": "d200"}, None), ("roll > 9", {"roll": "d100 * d100"}, None),
    ],
)  # fmt: skip
def test_how_often_a_row_applies(when, keys, chance):
    parts = table(when, "", **keys)
    parts["actions"]["ward"] = {"timing": "defence", "roll": 10}
    book = guild(**parts, sheet={"bulk": {}}).book
    found = table_chances(facing(book, "act", OwnSheet({"bulk": 3}), OwnSheet({"bulk": 1})), "act")
    assert (found and dict(found.rows)) == (chance and pytest.approx({0: chance, 1: 1 - chance}))


def test_a_rows_chance_is_that_of_the_fight_where_the_cost_is_paid_first():
    def lucky(when):
        book = guild(**table(when, "", roll="2d6", cost={"luck": 1}), sheet={"luck": pool(9)}).book
        chance = table_chances(facing(book, "act", OwnSheet(), OwnSheet()), "act").rows[0]
        return round(36 * chance), [flaw.cause for flaw in gaps(book)]

    assert lucky("roll <= Luck") == (26, ["the cost is paid before the roll; for Luck as it was, write Luck + 1"])
    assert lucky("roll <= Luck + 1") == lucky("roll <= max Luck") == (30, [])


def test_a_range_in_a_file_is_pointed_out():
    (doubt,) = gaps(guild(**act(effect("damage", "2-4"))).book)
    assert doubt.cause == "“2-4” is read as a subtraction; for a range, write d(2 to 4)"


@pytest.mark.parametrize(
    ("parts", "start"),
    [
        ({"sheet": {"luck": pool("d6")}}, "The sheet’s “Luck”, formula: the maximum"),
        ({"health": {"most": "d6"}}, "Health, maximum: the maximum"),
        ({"sheet": {"luck": derived("Luck")}}, "The sheet’s “Luck”, formula: Luck needs Luck"),
        ({"sheet": {"luck": {"rolled": "lots"}}}, "The sheet’s “Luck”, rolled: 'lots' is not dice"),
    ],
)
def test_a_bad_value_is_flagged_where_it_is_written(parts, start):
    with pytest.raises(Invalid) as refusal:
        guild(**parts)
    assert str(refusal.value).startswith(start)


def refusal_of(**parts):
    with pytest.raises(Invalid) as refusal:
        guild(**parts)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (act(roll="101d6"), "Action “Act”, roll: '101d6' is out of range"),
        (table("roll > d6"), "Action “Act”, outcome 1, condition: no dice can be rolled here"),
        (act(roll="d1001"), "Action “Act”, roll: 'd1001' is out of range"),
        ({"sheet": {"entries": {"label": "Gates", "least": 5, "most": 4}}}, "The sheet’s “Gates”, maximum: "),
        ({"turns": {"order": "x" * 99}}, f"Turns, order: “{'x' * 40}” is not one of"),
        ({"turns": {"x" * 99: 1}}, f"Turns: unknown key '{'x' * 40}'"),
    ],
)
def test_a_refusal_quotes_what_is_wrong_but_not_at_length(parts, message):
    assert refusal_of(**parts).startswith(message)


@pytest.mark.parametrize("actions", [3, {"act": 3}, {"act": {"label": "Act"}, "jab": 3}])
def test_a_file_whose_parts_are_not_tables_is_refused_as_it_is_read(actions):
    with pytest.raises(Invalid, match="this must be a table"):
        from_file({"duelbook-system": 1, "name": "Own", "actions": actions})


def test_a_circle_is_flagged_at_the_value_that_it_is_told_from():
    assert refusal_of(sheet={"yin": derived("Yang"), "yang": derived("Yin")}) in (
        "The sheet’s “Yin”, formula: Yin needs Yang needs Yin, which goes in a circle",
        "The sheet’s “Yang”, formula: Yang needs Yin needs Yang, which goes in a circle",
    )


def test_what_a_status_gives_may_close_a_circle():
    message = refusal_of(sheet={"bulk": {}}, statuses={"might": {"gives": {"bulk": "Bulk"}}})
    assert message == "The sheet’s “Bulk”: Bulk needs Bulk, which goes in a circle"


def test_a_values_depth_is_that_of_the_deepest_that_it_reads():
    assert "Top depends on too much" in refusal_of(sheet={**chain(10)["sheet"], "top": derived("V0 + V9")})


def test_a_value_may_unfold_to_two_thousand_terms():
    def unfolding(extra):
        """Base is 98 terms and its empty start. Top has 19 of those, a term for each name, `max`, and its own start."""
        base, top = ",".join(["1"] * 97), ",".join(["Base"] * 19 + ["1"] * extra)
        return {"base": derived(f"max({base})"), "top": derived(f"max({top})")}

    assert guild(sheet=unfolding(2000 - 19 * 100 - 2)).reference()
    assert "Top depends on too much" in refusal_of(sheet=unfolding(2001 - 19 * 100 - 2))


def test_a_defence_is_called_for_by_the_attack_that_lists_it():
    defences = {key: {"timing": "defence", "roll": "d6"} for key in ("parry", "dodge")}
    book = guild(actions={"act": {**STRIKE, "defences": ["parry"]}, **defences}).book
    assert [flaw.place for flaw in gaps(book)] == [("actions", "dodge")]


def test_a_pool_compared_with_no_roll_is_not_pointed_out():
    assert gaps(guild(**table("Luck > 3", "", cost={"luck": 1}), sheet={"luck": pool(9)}).book) == []


def chance_of(when, parts=None, **keys):
    book = guild(**table(when, "", **keys), **(parts or {})).book
    found = table_chances(facing(book, "act", OwnSheet(), OwnSheet()), "act")
    return found and found.rows.get(0, 0)


@pytest.mark.parametrize(
    ("cost", "luck", "hp"),
    [({}, 9, 10), ({"luck": 0, "hp": -2}, 9, 10), ({"hp": 3}, 9, 7), ({"luck": 12, "hp": 12}, 0, 0)],
)
def test_a_rows_chance_reads_what_its_cost_leaves(cost, luck, hp):
    chances = [chance_of(f"roll <= {name}", {"sheet": {"luck": pool(9)}}, cost=cost) for name in ("Luck", "HP")]
    assert chances == pytest.approx([luck / 20, hp / 20])


@pytest.mark.parametrize(
    ("party", "only", "hp"), [(True, "everyone", 4), (True, "enemies", 10), (False, "everyone", 10)]
)
def test_in_a_party_game_a_rows_chance_is_between_a_player_and_an_enemy(party, only, hp):
    parts = {"turns": {"party": party}, "health": {"enemies": 4}}
    assert chance_of("roll <= target's HP", parts, only=only) == pytest.approx(hp / 20)


def test_high_totals_are_counted_unless_they_lie_far_apart():
    assert chance_of("roll > 50002", roll="d6 + 50000") == pytest.approx(4 / 6)
    assert chance_of("roll > 50002", roll="d6 * 50000") is None
