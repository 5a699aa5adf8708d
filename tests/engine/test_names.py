import pytest

from engine.core.names import found, in_chat, in_order, leading, meant, name_key, without_world
from engine.core.setup import numbered_names

ROSTER = ["Zara", "Élodie Marsh", "Elias", "K’vhen Tia", "Guard 10", "Guard 2", "Céline D'Arro", "Sgt. Rook Hale"]


def test_identity_ignores_case_and_spacing_but_not_accents():
    assert name_key(" aria  VENN ") == name_key("Aria Venn")
    assert name_key("Rene") != name_key("René")


def test_the_order_ignores_accents_and_counts_numbers():
    assert in_order(ROSTER[:6]) == ["Elias", "Élodie Marsh", "Guard 2", "Guard 10", "K’vhen Tia", "Zara"]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("elodie", ["Élodie Marsh"]),
        ("K'vhen", ["K’vhen Tia"]),
        ("kvhen", ["K’vhen Tia"]),
        ("Celine", ["Céline D'Arro"]),
        ("d’arro", ["Céline D'Arro"]),
        ("Rook", ["Sgt. Rook Hale"]),
        ("sgt rook", ["Sgt. Rook Hale"]),
        ("el", ["Élodie Marsh", "Elias"]),
        ("guard 1", []),
        ("guard2", ["Guard 2"]),
        ("g2", []),
        (" ", []),
    ],
)
def test_what_typed_letters_mean(typed, names):
    assert meant(typed, ROSTER) == names


def test_an_exact_match_comes_first():
    names = ["Renee", "René", "Rene"]
    assert (meant("rene", names), meant("RENÉ", names)) == (["Rene"], ["René"])
    assert found("rene", names) == ["Rene", "René", "Renee"]


def test_loose_and_strict_matching():
    assert meant("g1", ["Guard 10", "Guard 1"], loosely=True) == ["Guard 1"]
    assert meant("Eli", ROSTER, whole_words=True) == []
    assert meant("marsh", ROSTER, whole_words=True) == ["Élodie Marsh"]


def test_copies_go_on_from_those_of_the_same_name_in_any_case():
    assert numbered_names("guard", 2, ["Guard 1", "Guardian 7"]) == ["Guard 2", "Guard 3"]
    assert numbered_names("guard", 1, ["Guard"]) == ["Guard 2"]
    assert numbered_names("Guard", 1, ["Aria"]) == ["Guard"]


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("Maren T.", ["Maren Tollwick", "Maren Thorne"]),
        ("M. Thorne", ["Maren Thorne"]),
        ("Maren ThorneMateus", ["Maren Thorne"]),
        ("elodie-ArgentDawn", ["Élodie"]),
        ("Mar", []),
    ],
)
def test_names_as_a_games_chat_writes_them(said, names):
    assert in_chat(said, ["Maren Tollwick", "Maren Thorne", "Élodie"]) == names


@pytest.mark.parametrize(
    ("typed", "words", "names"),
    [("guard 2 17", 2, ["Guard 2"]), ("guard =2", 1, ["Guard 2", "Guard 20"]), ("elo 2", 1, ["Élodie"]), ("2", 0, [])],
)
def test_the_name_that_typed_words_begin_with(typed, words, names):
    fit, fitting = leading(typed.split(), {name: [name] for name in ("Guard 2", "Guard 20", "Élodie")})
    assert (fit.words, fitting) == (words, names)


def test_a_search_needs_every_word():
    assert (found("marsh elo", ROSTER), found("marsh zara", ROSTER)) == (["Élodie Marsh"], [])


def test_chat_prefers_the_very_name_and_takes_no_stranger_for_a_namesake():
    assert in_chat("René", ["Rene", "René"]) == in_chat("Rene", ["René"]) == ["René"]
    assert in_chat("Maren Thorne Junior", ["Maren Tollwick"]) == []


@pytest.mark.parametrize(
    ("said", "name"),
    [("Maren VanDyke", "Maren VanDyke"), ("Maren VanBalmung", "Maren Van"), ("Maren ThorneNewworld", "Maren Thorne")],
)
def test_a_world_is_told_from_the_rest_of_a_surname(said, name):
    assert without_world(said) == name


def test_loose_letters_must_all_be_in_the_name():
    assert meant("gz", ["Guard"], loosely=True) == []
