import pytest

from engine.core.errors import Invalid
from exchange.scenario import run_text
from exchange.toml_files import read_toml

FIGHT = 'system = "casual"\n[[fighter]]\nname = "Aria"\nhp = {}\n[[fighter]]\nname = "Bren"\n'
REFUSED = {
    "dotted key": ("a" + ".a" * 20_000 + " = 1", "nested too deeply"),
    "quoted key": ("a" + ' . "a.#"' * 20_000 + " = 1", "nested too deeply"),
    "heading": ("[a" + ".'a'" * 20_000 + "]", "nested too deeply"),
    "key after a string": ('b = """ "\\""" """\n' + "a" + ".a" * 20_000 + " = 1", "nested too deeply"),
    "lists": ("a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
    "fewer lists": ("a = " + "[" * 60 + "]" * 60, "nested too deeply"),
    "tables": ("a = " + "{a = " * 5000 + "1" + "}" * 5000, "nested too deeply"),
    "many keys": ("".join(f"k{number}{'.a' * 40} = 1\n" for number in range(6000)), "parts in all"),
    "thousands of digits": (FIGHT.format("9" * 5000), "`hp` is too large"),
    "thirty digits": (FIGHT.format("-" + "9" * 30), "`hp` is too large"),
    "hexadecimal": (FIGHT.format("0x" + "f" * 5000), "`hp` is too large"),
    "in a list": (FIGHT.format(f"[1, {'9' * 5000}]"), "a number is too large"),
    "open string": ('a = "' + '\\"' * 50_000, "not valid TOML"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_scenario_past_a_limit_is_refused_with_the_cause(case):
    text, cause = REFUSED[case]
    with pytest.raises(Invalid, match=cause):
        run_text(text)


def test_dots_and_digits_in_texts_and_comments_are_no_keys_or_numbers():
    prose = "Wait. " * 100 + "9" * 5000
    text = f"# {prose}\na = \"{prose}\"\nb = '''it's\n{prose}'''\nc.d = [{'1.5, ' * 100}]"
    assert read_toml(text) == {"a": prose, "b": f"it's\n{prose}", "c": {"d": [1.5] * 100}}
