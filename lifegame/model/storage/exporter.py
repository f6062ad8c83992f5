"""Files for other people: pictures, animations and the population's history."""

from itertools import pairwise

from lifegame.analysis.history import SAMPLES, History, check_history_path, save_history
from lifegame.analysis.sharing import sharing
from lifegame.engine.stepping import Runner
from lifegame.events.chronicle import Chronicle
from lifegame.events.files import ExportHistoryRequest, ShareRequest
from lifegame.events.manager import EventManager
from lifegame.events.status import Message
from lifegame.jobs import Job, Progress, reporting
from lifegame.model.editing.selection import Selection
from lifegame.model.job_runner import JobRunner
from lifegame.model.preferences import Preferences
from lifegame.model.storage.documents import document_of
from lifegame.model.storage.overwriting import may_write
from lifegame.model.time.timeline import Timeline


class Exporter:
    def __init__(
        self,
        events: EventManager,
        timeline: Timeline,
        selection: Selection,
        preferences: Preferences,
        jobs: JobRunner,
    ) -> None:
        self._events = events
        self._timeline = timeline
        self._selection = selection
        self._preferences = preferences
        self._jobs = jobs
        events.subscribe(ShareRequest, self._share)
        events.subscribe(ExportHistoryRequest, self._export_history)

    def _share(self, request: ShareRequest) -> None:
        if not may_write(self._events, request):
            return
        path, look = request.path, self._preferences.look
        if request.theme is not None:
            look = self._preferences.settings.look(self._preferences.themes.named(request.theme))
        document = document_of(self._selection.subject, self._timeline.now.provenance)

        def shared(notices: list[str]) -> None:
            self._events.post(Message.noting(f"Saved {path.name}.", notices))

        job = sharing(document, path, look, request.frames, request.scale)
        self._jobs.start(path, job, shared, f"Making {path.name}")

    def _export_history(self, request: ExportHistoryRequest) -> None:
        check_history_path(request.path)
        if not may_write(self._events, request):
            return
        path, title = request.path, self._timeline.now.provenance.name

        def save(history: History) -> None:
            save_history(history, path, title, request.logarithmic)
            self._events.post(Message(f"Saved {path.name}."))

        self._jobs.start(path, _sampling(self._timeline.chronicle), save, f"Making {path.name}")


def _sampling(chronicle: Chronicle) -> Job[History]:
    """Evenly spread populations, computed again so that jumps leave no gaps. Edits count."""
    span = chronicle.end - chronicle.start
    gaps = min(SAMPLES - 1, span)
    generations = [chronicle.start + span * gap // max(gaps, 1) for gap in range(gaps + 1)]
    pattern = chronicle.keyframes[0]
    runner, populations = Runner(pattern), [pattern.population]
    for last, generation in pairwise(generations):
        keyframe, progress = chronicle.keyframe_for(generation), Progress(len(populations), gaps)
        if keyframe.generation > last:
            runner, pattern = Runner(keyframe), keyframe
        pattern = yield from reporting(runner.advance(generation - pattern.generation), progress)
        populations.append(pattern.population)
        yield progress
    return History(generations, populations)
