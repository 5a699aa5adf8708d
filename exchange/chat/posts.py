"""What has happened in a fight, and who is next, in as few messages as will do."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from engine.core.events import HP
from engine.core.modifiers import EDGE_WORDS, bonus_of
from engine.core.requests import DEFEND, Check
from engine.core.runner import Slot
from exchange.chat.audience import Audience, PlayedAction
from exchange.chat.messages import Chat, Said, messages
from exchange.chat.telling import Teller

MOST_TOLD = 30
"""Past this many actions, only their sum is told."""
_MOST_MESSAGES = 2
_MOST_NAMED = 4
_RULING_MARKS = str.maketrans("", "", "†‡")


def post(
    audience: Audience,
    actions: Sequence[PlayedAction],
    chat: Chat,
    waiting: Sequence[Slot] = (),
    opening: str = "",
    restated: Collection[str] = (),
) -> list[str]:
    """The fullest wording that fits one message, or else two. A longer story is told as its net effect.

    The `restated` fighters' state is given whether or not these actions changed it."""
    targets = {name for each in actions if not each.finished for name in each.action.targets}

    def written(sentences: Iterable[str], *, brief: bool) -> list[str]:
        due = next_text(audience, waiting, brief=brief, named=targets)
        told = [opening, *sentences, *standing(audience, restated), due]
        return messages([Said(_sentence(each)) for each in told if each], chat, one_line=True)

    wordings = [
        written(Teller(audience, actions, brief=brief).sentences(), brief=brief)
        for brief in ((False, True) if len(actions) <= MOST_TOLD else ())
    ]
    if len(actions) > 1 and all(len(each) > _MOST_MESSAGES for each in wordings):
        unfinished = Teller(audience, [each for each in actions if not each.finished], brief=True).sentences()
        wordings.append(written([*_net_effect(audience, actions), *unfinished], brief=True))
    return min(wordings, key=len)


def standing(audience: Audience, names: Collection[str]) -> Iterator[str]:
    """How these fighters are now."""
    for name, card in audience.cards.items():
        hidden = audience.hides(name)
        gauges = [
            f"{pool.value}{'' if pool.maximum is None else f'/{pool.maximum}'} {pool.label}"
            for pool in card.gauges
            if (pool.value or pool.maximum) and not hidden
        ]
        badges = [badge.label for badge in card.badges if not hidden or (badge.effect and badge.harmful)]
        parts = [*gauges, *badges, *([card.status] if card.status in ("down", "away") else [])]
        if parts and name in names:
            yield f"{name}: {', '.join(parts)}"


def next_text(audience: Audience, waiting: Sequence[Slot], *, brief: bool = False, named: Collection[str] = ()) -> str:
    """When `brief`, several who have just been `named` as targets are not named again."""
    system, state = audience.system, audience.state
    wanted: dict[str, dict[str, str]] = {}
    for slot in waiting:
        wanted.setdefault(_wanted(slot), {}).setdefault(slot.who, _dice_text(audience, slot, brief))
    if wanted:
        return ". ".join(_request(audience, what, dice, named if brief else ()) for what, dice in wanted.items())
    if not state.started:
        return ""
    if result := system.result(state):
        return "A draw" if result.winner is None else f"Victory for {result.winner}"
    due = system.due(state)
    names = audience.names(due)
    if brief and len(due) > _MOST_NAMED and "," in names:
        return f"{len(due)} still to act"
    return f"Next: {names}" if due else ""


def _wanted(slot: Slot) -> str:
    if isinstance(slot.ask, Check):
        return f"Roll {slot.ask.purpose.replace('-', ' ').removesuffix(' roll')}"
    return "To defend" if slot.ask.purpose == DEFEND else "To decide"


def _dice_text(audience: Audience, slot: Slot, brief: bool) -> str:
    check = slot.ask
    if not isinstance(check, Check) or audience.hides(slot.who):
        return ""
    bonus = 0 if brief else bonus_of(check.modifiers)
    edge = f" {EDGE_WORDS[check.edge]}" if check.edge else ""
    return f" ({check.dice}{f'{bonus:+}' if bonus else ''}{edge})"


def _request(audience: Audience, what: str, dice: Mapping[str, str], named: Collection[str]) -> str:
    """`Roll defence (d20): Aria, Bren`, with other dice beside the names of those who roll them."""
    (usual, count), *_ = Counter(dice.values()).most_common()
    usual = usual if count > 1 or len(dice) == 1 else ""
    if len(dice) > 2 and set(dice) == set(named):
        odd = [f"{name}{own}" for name, own in dice.items() if own != usual]
        return f"{what}{usual}; {', '.join(odd)}" if odd else f"{what}{usual}"
    return f"{what}{usual}: {audience.names([name if own == usual else f'{name}{own}' for name, own in dice.items()])}"


def _net_effect(audience: Audience, actions: Sequence[PlayedAction]) -> Iterator[str]:
    events = [event for each in actions for event in each.events]
    moved: Counter[str] = Counter()
    for event in events:
        if event.change and event.change.gauge == HP:
            moved[event.who] += event.change.amount
    gained = {(event.who, event.effect.id) for event in events if event.effect}
    for name, card in audience.cards.items():
        parts = [f"{moved[name]:+} {audience.gauge_label(name, HP)}"] if moved[name] else []
        if parts and card.status == "down":
            parts.append("down")
        elif parts and not audience.hides(name):
            parts.append(f"now {audience.state[name].hp}")
        shown = (badge for badge in card.badges if badge.harmful or not audience.hides(name))
        parts += [badge.label for badge in shown if (name, badge.effect) in gained]
        if parts:
            yield f"{name}: {', '.join(parts)}"


def _sentence(text: str) -> str:
    text = text.translate(_RULING_MARKS)
    return f"E{text[1:]}" if text.startswith("everyone") else text
