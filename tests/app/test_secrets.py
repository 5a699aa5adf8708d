"""Whatever is played, nothing meant for the players holds a private note or a villain's numbers."""

import random
import re

import pytest

from app import bestiary
from app.bestiary import Npc
from app.chat.outbox import Outbox
from app.chat.style import SCOPES, Style
from app.fights.feed import Feed
from app.fights.seats import Seat
from app.fights.session import Session
from app.missions.ending import attendance_of
from app.missions.plan import change_plan
from app.missions.report import report_of
from app.missions.running import start_encounter
from app.players_board import board_of
from app.sheets import fight_log
from engine.core.entrants import Entrant
from engine.core.errors import DuelbookError
from engine.core.options import Action
from support.missions import FIGHTING, in_force, new_mission, plan
from support.random_play import random_action, random_answerer

HP, POOL = 7999, 6999
# The villain's HP and pools stay in the thousands, and nothing else in these fights gets there.
SECRET = re.compile(r"\b[5-7]\d\d\d\b|xyzzy|Never reached")


def for_players(mission, fight):
    mission.refresh()
    yield repr(report_of(mission, attendance_of(mission)))
    for session in (mission, fight):
        yield repr(board_of(session))
        yield repr(fight_log(session))
        for scope in SCOPES:
            for itemised in (False, True):
                yield " ".join(Outbox(session, Style(chat="bbcode", scope=scope, itemised=itemised)).posts())


@pytest.mark.parametrize("system", FIGHTING)
def test_secrets_stay_with_the_dm(book, campaign, system):
    rng, system_id = random.Random(system), in_force(book, campaign, system)
    mission = new_mission(book, campaign, system_id, ["Aria"], dice="app")
    powers = ({"name": "Doom"},) if mission.system.power_params() else ()
    hp = HP if mission.system.health else None
    bestiary.save_npc(book, campaign, Npc(system_id, Entrant("Ire", hp=hp, powers=powers), True, "xyzzy"))
    change_plan(book, mission.fight, "Notes", notes="xyzzy")
    key = plan(mission, "Throne", "Ire", notes="xyzzy", enemy_seat=Seat())
    plan(mission, "Never reached", "Guard", notes="xyzzy")
    fight = Session(book, start_encounter(mission, key).id, lambda sides: rng.randint(1, sides))
    for pool in fight.state["Ire"].pools:
        fight.act(Action("dm-set", targets=("Ire",), params={"pool": pool.id, "value": POOL}))
    fight.act(Action("dm-set", targets=("Aria",), params={"value": 400}))
    answer = random_answerer(rng)
    for turn in range(24):
        try:
            if fight.waiting:
                fight.answer(Feed(answers={fight.waiting[0].key: answer(fight.waiting[0])}))
            elif action := random_action(rng, fight.system, fight.state):
                fight.act(action)
        except DuelbookError:
            continue
        if turn % 6 == 0:
            assert SECRET.findall(" ".join(for_players(mission, fight))) == []
    fight.act(Action("dm-end"))
    assert SECRET.findall(" ".join(for_players(mission, fight))) == []
    assert not hp or SECRET.search(repr(fight_log(fight, for_players=False)))


def test_the_board_has_the_partys_hp_and_only_a_word_for_each_enemy(book, campaign):
    mission = new_mission(book, campaign, names=["Aria"], sheet={"rank": "knight"})
    fight = Session(book, start_encounter(mission, plan(mission, "Gate", "3 Guard, Assassin")).id)
    for name, amount in (("Aria", 1), ("Guard 2", 1), ("Guard 3", 3)):
        fight.act(Action("dm-lose", targets=(name,), params={"amount": amount}))
    fight.act(Action("dm-away", targets=("Assassin",)))
    for name, amount in (("Blinded", -2), ("Secret ward", 5)):
        fight.act(Action("dm-effect", targets=("Guard 1",), params={"name": name, "amount": amount}))
    lines = board_of(fight).lines
    assert [(line.name, line.hp and line.hp.value, line.health, line.status) for line in lines] == [
        ("Aria", 4, "hurt", "due"),
        ("Guard 1", None, "unhurt", ""),
        ("Guard 2", None, "hurt", ""),
        ("Guard 3", None, "down", "down"),
    ]
    assert [badge.label for badge in lines[1].badges] == ["Blinded −2"]
