import re

import pytest

from app.systems.custom.library import import_system, templates
from engine.core.errors import Invalid
from engine.custom.gaps import gaps, table_gaps
from engine.custom.reading import definition_of
from exchange.system_files import read_system, write_system
from support.own_systems import FILES, own_system, system_from

HEAD = 'duelbook-system = 1\nname = "Own"\nhealth.most = 5\n'


def attack(outcomes, rolls='roll = "d20"\nagainst = "d20"'):
    return f'[actions.hit]\nlabel = "Strike"\n{rolls}\noutcomes = [{outcomes}]\n'


def derived(**formulas):
    return "".join(f'[sheet.{k}]\nlabel = "{k}"\nkind = "derived"\nformula = "{v}"\n' for k, v in formulas.items())


@pytest.mark.parametrize("name", FILES)
def test_a_system_is_the_same_after_being_written_and_has_a_rulebook_and_a_sheet(name):
    tables = read_system(FILES[name].read_text(encoding="utf-8"))
    assert definition_of(read_system(write_system(tables))) == definition_of(tables)
    system = own_system(name)
    titles = [section.title for section in system.reference()]
    assert all(action.label in titles for action in system.rules.actions.values())
    assert system.sheet_warnings(system.sheet({})) == []
    assert system.sheet_sections(system.sheet({})) and system.guide().steps(system.sheet({})) is not None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (attack('{ when = "margn > 0" }'), "Action “Strike”, outcome 1, condition: unknown name 'margn'; did you mean"),
        (attack('{ do = [{ kind = "hurt" }] }'), "outcome 1, effect 1, kind: “hurt” is not one of: act-again"),
        (attack('{ do = [{ kind = "add-status", what = "stun" }] }'), "“stun” is not a status"),
        (attack('{ when = "d6 > 3" }'), "no dice can be rolled here"),
        (attack('{ when = "roll > 3" }', ""), "nothing has been rolled"),
        (attack("", 'rol = "d20"'), "Action “Strike”: unknown key 'rol'; did you mean 'roll'?"),
        (attack("", 'roll = "500d6"'), "1 to 100 dice"),
        (attack("", "roll = 1.5"), "must be a whole number, or a formula in quotes"),
        (attack("", "roll = \"__import__('os').system('x')\""), "Action “Strike”, roll:"),
        (attack("{}," * 201), "at most 200"),
        (derived(Wits="Luck + 1", Luck="Wits"), "Wits needs Luck needs Wits, which goes in a circle"),
        (derived(v0="1", **{f"v{n}": f"v{n - 1} + v{n - 1}" for n in range(1, 60)}), "depends on too much"),
    ],
)
def test_a_bad_file_gets_its_place_and_cause(text, message):
    with pytest.raises(Invalid, match=re.escape(message)):
        read_system(HEAD + text)


@pytest.mark.parametrize(
    ("text", "message"), [('name = "x"', "not a Duelbook system"), ("duelbook-system = 2", "needs a newer Duelbook")]
)
def test_another_format_is_named(text, message):
    with pytest.raises(Invalid, match=message):
        read_system(text)


def doubts(book):
    return [flaw.cause for flaw in [*gaps(book), *(flaw for key in book.actions for flaw in table_gaps(book, key))]]


HURTS = 'do = [{ kind = "damage", amount = 1 }]'


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (attack(f'{{ when = "margin > 0", {HURTS} }}, {{ when = "margin < 0" }}'), "no row covers a tie"),
        (attack(f'{{ when = "roll >= 10", {HURTS} }}, {{ when = "roll < 7" }}', 'roll = "2d6"'), "a total of 7 to 9"),
        (attack(f'{{ when = "natural = 21" }}, {{ {HURTS} }}'), "it can never apply"),
        (attack(f'{{ {HURTS} }}, {{ when = "natural = 20" }}'), "a row above it takes everything"),
        (attack("{}"), "a fight cannot end"),
    ],
)
def test_gaps_are_pointed_out(text, doubt):
    (found,) = doubts(system_from(HEAD + text).book)
    assert doubt in found


@pytest.mark.parametrize("name", [name for name in FILES if name.startswith("template-")])
def test_no_template_has_a_gap(name):
    assert doubts(own_system(name).book) == []


def test_importing_makes_a_campaign_if_need_be_and_adds_a_system_once(book):
    campaign, message = import_system(book, "", templates()[0])
    assert (message, book.catalogue(campaign)["own-first-to-three"].own) == ("Added the system First to three.", True)
    assert "unchanged" in import_system(book, campaign, templates()[0])[1]
