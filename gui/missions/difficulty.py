"""Encounters' difficulty: worked out in another process, and put into words."""

from PySide6.QtCore import QObject, QTimer, Signal

from app.jobs import Job
from app.missions.difficulty import CHUNKS, Gauntlet, Hardness, Outcomes, combined
from engine.core.errors import DuelbookError
from gui.odds.words import percent

_PAUSE_MS, _POLL_MS = 400, 250
_GRADES = ((0.95, "Easy", "good"), (0.75, "Fair", "accent"), (0.4, "Hard", "warn"), (0, "Deadly", "bad"))
_LIKELY = 0.2
_NEARLY_NEVER = 0.001
_MOST_NAMED = 3
_FEWEST_FIGHTS, _ENOUGH_FIGHTS = 10, 100


class DifficultyWatch(QObject):
    advanced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.found: dict[str, Hardness] = {}
        self.failure = ""
        self.gauntlet: Gauntlet | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)
        # The worker must not outlive the screen, and a slot of this object would no longer be called by then.
        self._jobs = jobs = list[Job[dict[str, Hardness]]]()
        self.destroyed.connect(lambda: _cancel(jobs))

    def ask(self, gauntlet: Gauntlet | None) -> None:
        """A run of quick changes starts only one job."""
        if gauntlet and gauntlet == self.gauntlet:
            return
        self.gauntlet, self.found, self.failure = gauntlet, {}, ""
        self._timer.stop()
        _cancel(self._jobs)
        if gauntlet:
            self._timer.start(_PAUSE_MS)

    def _go_on(self) -> None:
        assert self.gauntlet
        try:
            if not self._jobs:
                self._jobs.append(Job(self.gauntlet.work, CHUNKS, workers=1))
            job = self._jobs[0]
            known = len(job.results)
            job.collect()
        except DuelbookError as error:
            self.failure = str(error)
        else:
            if job.running:
                self._timer.start(_POLL_MS)
            if len(job.results) == known:
                return
            self.found = combined(job.results.values())
        self.advanced.emit()


def _cancel(jobs: list[Job[dict[str, Hardness]]]) -> None:
    while jobs:
        jobs.pop().cancel()


def grade(outcomes: Outcomes) -> tuple[str, str]:
    """A word and its tone. A sure win is not easy if someone is likely to fall."""
    grades = _GRADES[1:] if _likely_to_fall(outcomes) else _GRADES
    return next((word, tone) for least, word, tone in grades if outcomes.wins >= least * outcomes.fights)


def _likely_to_fall(outcomes: Outcomes) -> list[tuple[str, int]]:
    return [(name, falls) for name, falls in outcomes.falls.most_common() if falls >= _LIKELY * outcomes.fights]


def is_telling(outcomes: Outcomes) -> bool:
    return outcomes.fights >= _FEWEST_FIGHTS


def outcomes_text(outcomes: Outcomes) -> str:
    """`82% to win. Likely to fall: Bren 45%, Aria 30%`"""
    likely = _likely_to_fall(outcomes)
    named = ", ".join(f"{name} {falls / outcomes.fights:.0%}" for name, falls in likely[:_MOST_NAMED])
    if len(likely) > _MOST_NAMED:
        named += f" and {len(likely) - _MOST_NAMED} more"
    falling = f"Likely to fall: {named}" if likely else "Nobody is likely to fall"
    rough = "Roughly " if outcomes.fights < _ENOUGH_FIGHTS else ""
    # No number of simulated fights shows that a result is certain.
    chance = percent(min(max(outcomes.wins / outcomes.fights, _NEARLY_NEVER), 1 - _NEARLY_NEVER))
    return f"{rough}{chance} to win. {falling}."
