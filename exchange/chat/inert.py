"""Text that a chat or forum shows as it is, instead of obeying it. Each function takes one line."""

import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "→": ">", "“": '"', "”": '"', "’": "'"})
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]|^[#+=-]|&(?=#?\w+;)|:(?=[a-z_]\w*:)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def for_swtor(text: str) -> str:
    """The games' fonts lack some of the signs that the log uses."""
    return text.translate(_PLAIN_SIGNS)


def for_ffxiv(text: str) -> str:
    return re.sub(r"<([^<>]*)>", r"＜\1＞", for_swtor(text)).replace("<", "＜")


def for_wow(text: str) -> str:
    return re.sub(r"%(?=[A-Za-z])", "% ", for_swtor(text).replace("|", "¦"))


def for_markdown(text: str) -> str:
    """A backslash does not stop a mention, but a zero-width space does."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text)).replace("@", "@\u200b")


def for_bbcode(text: str) -> str:
    """Forums share no escape, so brackets become their full-width twins."""
    return text.replace("[", "［").replace("]", "］")
