import json
import tomllib
from pathlib import Path

import pytest

from cli.main import main
from exchange.chat.messages import CHATS

SCENARIOS = sorted((Path(__file__).parents[1] / "scenarios").rglob("*.toml"))
PLAYABLE = [path for path in SCENARIOS if "refused" not in tomllib.loads(path.read_text(encoding="utf-8"))]


def steps_of(capsys, path, *flags):
    assert main(["run", str(path), "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)["steps"]


def test_nineteen_steps_in_twenty_are_one_swtor_message(capsys):
    posts = [step["post"] for path in PLAYABLE for step in steps_of(capsys, path, "--post", "swtor")]
    assert all(post and all(0 < len(message) <= 255 for message in post) for post in posts)
    assert sum(len(post) == 1 for post in posts) >= 0.95 * len(posts) > 100


@pytest.mark.parametrize("chat", CHATS)
def test_a_post_is_only_added_and_names_stay_inert(tmp_path, capsys, chat):
    name = "/me [b]<t>@all|%t"
    (path := tmp_path / "duel.toml").write_text(
        f"""system = "ultimate"
        order = ["{name}", "Bren"]
        fighter = [{{name = "{name}"}}, {{name = "Bren"}}]
        step = [{{do = "attack", actor = "{name}", dice = {{"{name}" = [12], Bren = [3]}}}}]"""
    )
    (step,) = steps_of(capsys, path, "--post", chat)
    (message,) = step.pop("post")
    assert [step] == steps_of(capsys, path)
    assert message.startswith("/") == (chat == "bbcode")
    assert message.lstrip("'") == f"{CHATS[chat].escape(name)} hits Bren (12 v 3) for 1: 4 HP left. Next: Bren."
