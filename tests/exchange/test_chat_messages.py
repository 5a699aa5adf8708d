import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exchange.chat.messages import CHATS, Said, messages

LIMITS = {
    "ffxiv": lambda text: len(text.encode()) <= 500,
    "swtor": lambda text: len(text) <= 255,
    "wow": lambda text: len(text.encode()) <= 255,
    "discord": lambda text: len(text) <= 2000,
    "bbcode": lambda text: True,
}
LIVE = {
    "ffxiv": r"^/|<\w+>|\n",
    "swtor": r"^/|\n",
    "wow": r"^/|\||%[tfTF]|\n",
    "discord": r"@\w|(?<!\\)[*_`~|<]",
    "bbcode": r"[\[\]]",
}
WORDS = [
    "/dance",
    "<t>",
    "%t",
    "%F",
    "|cff",
    "@everyone",
    "<@1>",
    "**",
    "_",
    "[b]",
    "é",
    "竜",
    "🎲",
    " ",
    "\n",
    "ab",
    ", ",
]
LINES = st.lists(st.tuples(st.lists(st.sampled_from(WORDS), max_size=8), st.integers(1, 200)), max_size=5)


def post(chat, *lines):
    return messages([Said(line) for line in lines], CHATS[chat])


@pytest.mark.parametrize("chat", CHATS)
@given(LINES)
def test_every_message_fits_is_inert_and_loses_no_letter(chat, repeated):
    lines = ["".join(words) * times for words, times in repeated]
    posted = post(chat, *lines)
    assert all(LIMITS[chat](message) and not re.search(LIVE[chat], message) for message in posted)
    assert re.findall(r"[^\W_]", "".join(posted)) == re.findall(r"[^\W_]", "".join(lines))


def test_lines_share_a_message_and_are_not_cut_without_need():
    first, second, third = "a" * 120, "b" * 120, "c " * 20 + "c"
    assert post("swtor", first, second, third) == [f"{first}. {second}.", f"{third}."]


def test_bytes_count_in_wow_and_characters_in_swtor():
    assert [len(post(chat, "é" * 200)) for chat in ("swtor", "wow")] == [1, 2]


def test_markup_is_ours_alone():
    lines = [Said("[b]*Aria*", strong=True), Said("# 3 − 1"), Said("1. one")]
    assert messages(lines, CHATS["discord"]) == ["**\\[b\\]\\*Aria\\***\n\\# 3 − 1\n1\\. one"]
    assert messages(lines, CHATS["bbcode"]) == ["[b]［b］*Aria*[/b]\n# 3 − 1\n1. one"]
    assert messages(lines, CHATS["wow"]) == ["[b]*Aria*. # 3 - 1. 1. one."]
