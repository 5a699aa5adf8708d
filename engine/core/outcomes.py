"""Log lines with their outcome, for rules that keep a number or a condition outside the pools and effects."""

from engine.core.events import EffectChange, Event, GaugeChange, VerdictRecord
from engine.core.scene import AnyScene


def log_change(scene: AnyScene, who: str, text: str, change: GaugeChange, detail: str = "") -> None:
    scene.events.append(Event("pool", text, who, detail, change=change))


def log_effect(scene: AnyScene, who: str, text: str, effect: EffectChange, detail: str = "") -> None:
    scene.events.append(Event("effect", text, who, detail, effect=effect))


def log_verdict(scene: AnyScene, who: str, text: str, verdict: VerdictRecord) -> None:
    scene.events.append(Event("verdict", text, who, verdict=verdict))
