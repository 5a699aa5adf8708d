import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.systems.intensity.tags import Numbers, find_tags, tag_numbers
from engine.core.errors import Invalid
from exchange.chat.dice import YOU, read_chat
from exchange.chat.lines import LONGEST_PASTE, chat_lines

INPUTS = Path(__file__).parents[1] / "inputs"
SAMPLES, MORE = (
    [json.loads(line) for line in (INPUTS / name).read_text(encoding="utf-8").splitlines()]
    for name in ("chat-lines.jsonl", "more-chat-lines.jsonl")
)
LOGS = [
    "00|2026-03-14T21:07:33.0000000+01:00|104A||{}|0123456789abcdef",
    "Random [2026-03-14 21:07:33+01:00] : {}",
    "[2026-03-14 21:07:33 ST] {}",
    "3/14 21:07:33.412  {}",
    "3/14/2026 21:07:33.4120-4  {}",
    "[21:07:33] {}",
]


def find_rolls(text):
    return read_chat(text).rolls


def found(text):
    return [(roll.who, roll.sides, list(roll.dice)) for roll in find_rolls(text)]


def meant(*samples):
    return [(each["who"], each["sides"], each["dice"]) for each in samples if each["dice"]]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample["text"][:50])
def test_each_sample_line_with_and_without_markdown(sample):
    assert found(sample["text"]) == meant(sample)
    assert found(sample["text"].replace("*", "").replace("~", "").replace("`", "")) == meant(sample)


@given(st.permutations(SAMPLES), st.sampled_from(["\n", "\r\n", " \n\n", "\nMaren Tollwick: Ready?\n"]))
def test_a_block_gives_its_lines_dice_in_order(samples, between):
    assert found(between.join(sample["text"] for sample in samples)) == meant(*samples)


@pytest.mark.parametrize(
    ("stamp", "clock"),
    [
        ("[21:07]", "21:07"),
        ("[9:07 p.m.] ", "21:07"),
        ("[12:07 a.m.]", "00:07"),
        ("21:07 ", "21:07"),
        ("09:07:33 PM ", "21:07:33"),
        ("[9:07:33 AM] ", "09:07:33"),
    ],
)
def test_timestamps_change_nothing_but_the_stamp(stamp, clock):
    for sample in (each for each in SAMPLES if not each["text"].startswith("[21")):
        assert found(stamp + sample["text"]) == meant(sample)
        assert all(roll.stamp == clock for roll in find_rolls(stamp + sample["text"]))


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("[1]<Maren T.> Random! (1-20) 14", [("Maren T.", 20, [14])]),
        ("[CWLS1]<M. TollwickZalera> Random! (1-8) 8", [("M. Tollwick", 8, [8])]),
        ("Random! Maren T.Balmung rolls an 8 (out of 20).", [("Maren T.", 20, [8])]),
        ("Random! Y'shtola McRhul rolls a 8 (out of 20).", [("Y'shtola McRhul", 20, [8])]),
        ("(\ue090Osric Vantel\ue05dMateus) Random! (1-20) \ue03e14", [("Osric Vantel", 20, [14])]),
        ("(★Osric Vantel) Random! 0", [("Osric Vantel", None, [0])]),
        ("Du hast mit dem 20-seitigen Würfel eine 13 gewürfelt!", [(None, 20, [13])]),
        ("Lancer d’un dé 20\u00a0! Vous obtenez un 6\u202f!", [(None, 20, [6])]),
        ("[Random]: Kel'dor Vash rolls (1-20): 20", [("Kel'dor Vash", 20, [20])]),
        ("Brännwyn-ArgentDawn rolls 3 (1-6)", [("Brännwyn-ArgentDawn", 6, [3])]),
        ("Sgt. Rook Hale rolls 19 (1-20)", [("Sgt. Rook Hale", 20, [19])]),
        ("@Veshka 🎲\nResult: 1d20 (14) + 1d4 (3)\nTotal: 17", [("Veshka", 20, [14]), ("Veshka", 4, [3])]),
        ("🎲 Vesh Request: 2d20 k1 + 1d4 Roll: [18, 5] [5] + [2] = 20", [("Vesh", 20, [18, 5]), ("Vesh", 4, [2])]),
        ("[9:07 PM] APP Dice Maiden: 🎲 Veshka Request: d20 Roll: [14] = 14", [("Veshka", 20, [14])]),
        ("Rolled 1d20 : 14, total 14", [(None, 20, [14])]),
    ],
)
def test_further_forms(text, rolls):
    assert found(text) == rolls


@pytest.mark.parametrize(
    "text",
    [
        "Osric Vantel: Random! (1-20) 20",
        "Osric Vantel >> Random! (1-20) 20",
        "[FC]<Osric Vantel> Random! Osric Vantel rolls a 20 (out of 20).",
        "(Osric Vantel) Random! (1-20) 21",
        "Random! You roll a 1000.",
        "Brannwyn rolls 4 (5-15)",
        "Brannwyn grins and rolls 20 (1-20)",
        "[Party] [Brannwyn]: Brannwyn rolls 100 (1-100)",
        "[Say] [Veshka]: [Random]: Veshka rolls (1-100): 100",
        "Osric: 🎲 Veshka Request: 1d20 Roll: [20] = 20",
        "Result: 1d20 (20)",
        "Result: 1d20 (21)\nTotal: 21",
        "Brannwyn rolls " + "9" * 5000 + " (1-20)",
    ],
    ids=lambda text: text[:50],
)
def test_what_is_typed_or_impossible_is_no_roll(text):
    assert found(text) == []


def test_rolls_without_a_name_still_tell_who_rolled():
    text = "Random! You roll a 3.\nAvrae\nAPP\n — Today at 9:07 PM\n<@17> :game_die:\nResult: 1d20 (14)\nTotal: 14"
    assert [(roll.roller, roll.stamp) for roll in find_rolls(text)] == [(YOU, ""), ("<@17>", "21:07")]


def test_a_paste_past_the_limit_is_refused():
    with pytest.raises(Invalid, match="limit"):
        find_rolls("x" * (LONGEST_PASTE + 1))


@pytest.mark.parametrize(
    ("text", "speaker", "numbers"),
    [
        ("[21:07](Maren Tollwick) swings wide. [12dmg, 50HP+5]", "Maren Tollwick", (12, 50, 5)),
        ("Osric VantelMateus lunges at the drake [7 dmg, 43 hp]", "Osric Vantel", (7, 43, 0)),
        ("[FC]<Maren T.> Ouch [38HP]", "Maren T.", (None, 38, 0)),
        ("[Party] [Brannwyn]: Again! [0dmg/50HP + 3]", "Brannwyn", (0, 50, 3)),
        ("Veshka — Today at 9:07 PM\nShe ducks. [3dmg, 9HP]", "Veshka", (3, 9, 0)),
    ],
)
def test_tags(text, speaker, numbers):
    (tag,) = find_tags(text)
    assert speaker in tag.speakers
    assert tag_numbers(tag.text) == Numbers(*numbers)


def test_the_dms_own_summary_holds_no_players_tag():
    assert find_tags("Aria [1dmg, 50HP], Bren [2dmg, 50HP]") == []


def faces(text):
    return [(roll.who, roll.sides, face) for roll in find_rolls(text) for face in roll.dice]


@pytest.mark.parametrize("sample", MORE, ids=lambda sample: f"{sample['source']}: {sample['text'][-40:]}")
def test_logs_languages_and_addons(sample):
    expected = [(sample["who"], sample["sides"], face) for face in sample["dice"]]
    assert faces(sample["text"]) == faces(sample["text"].replace("**", "").replace("`", "")) == expected
    assert len(read_chat(sample["text"]).unread) == (0 if expected else 1)


def test_all_the_samples_in_one_block():
    expected = [(each["who"], each["sides"], face) for each in (*MORE, *SAMPLES) for face in each["dice"]]
    assert faces("\n".join(each["text"] for each in (*MORE, *SAMPLES))) == expected


@pytest.mark.parametrize("log", LOGS)
def test_any_logs_prefix_takes_any_wording(log):
    bare = [each for each in (*SAMPLES, *MORE) if "\n" not in each["text"] and not find_stamp(each)]
    for sample in bare:
        assert found(log.format(sample["text"])) == meant(sample)
        assert all(roll.stamp == "21:07:33" for roll in find_rolls(log.format(sample["text"])))


def find_stamp(sample):
    return next(chat_lines(sample["text"])).stamp


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("Brannwyn Hale rolled 2x d6 and got 7.", True),
        ("Brannwyn kastar 12 (1-20)", True),
        ("Result: 1d20 (20)", True),
        ("Random! Maren Tollwick rolls a 0 (out of 20).", True),
        ("[21:07] Veshka rolls on the floor laughing.", False),
        ("Aria rolls her eyes at the approaching Guard 2", False),
        ("!r 1d20+3", False),
        ("(DM) Drake attacks Aria (9). Roll defence (d25): Aria, Guard 2 (d20+1).", False),
    ],
)
def test_a_line_that_looks_like_a_roll_is_reported(text, reported):
    read = read_chat(f"Hello\n{text}")
    assert (read.rolls, [line.number for line in read.unread]) == ([], [2] if reported else [])


@pytest.mark.parametrize(
    ("before", "is_roll"),
    [("[General] ", True), ("[Ops]", True), ("[Emote] ", False), ("[General] [Bren]: ", False), ("[Bren]: ", False)],
)
def test_swtors_roll_is_read_in_any_channel_unless_it_was_typed(before, is_roll):
    assert faces(f"[21:07:01] {before}Aria Venn rolls (1-20): 14") == ([("Aria Venn", 20, 14)] if is_roll else [])
