"""Builds the whole model. It needs no window, and no kernel until it is started."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from lifegame.engine.pattern import Pattern
from lifegame.engine.rule import LIFE
from lifegame.events.manager import EventManager
from lifegame.events.status import Level, Message
from lifegame.model.camera import Camera
from lifegame.model.director import Director
from lifegame.model.editing.chooser import Chooser
from lifegame.model.editing.clipboard import Clipboard
from lifegame.model.editing.creator import Creator
from lifegame.model.editing.editor import Editor
from lifegame.model.editing.hand import Hand
from lifegame.model.editing.selection import Selection
from lifegame.model.editing.selection_editor import SelectionEditor
from lifegame.model.editing.toolbox import Toolbox
from lifegame.model.escape import Escape
from lifegame.model.game import Game
from lifegame.model.insight.herald import Herald
from lifegame.model.insight.highlighter import Highlighter
from lifegame.model.insight.identifier import Identifier
from lifegame.model.insight.lens import Lens
from lifegame.model.insight.namer import Namer
from lifegame.model.insight.previewer import Previewer
from lifegame.model.job_runner import JobRunner
from lifegame.model.launch import Launch
from lifegame.model.memory_cap import MemoryCap
from lifegame.model.preferences import Preferences
from lifegame.model.startup import Startup
from lifegame.model.storage.autosaver import Autosaver
from lifegame.model.storage.crash import CrashReporter
from lifegame.model.storage.exporter import Exporter
from lifegame.model.storage.opener import Opener
from lifegame.model.storage.recent import RecentFiles
from lifegame.model.storage.resumer import Resumer
from lifegame.model.storage.saver import Saver
from lifegame.model.storage.settings_saver import SettingsSaver
from lifegame.model.time.player import Player
from lifegame.model.time.timeline import Timeline
from lifegame.model.time.traveller import Traveller
from lifegame.model.time.undo import UndoStack
from lifegame.model.universe import Universe


@dataclass(frozen=True, slots=True)
class Model:
    """The parts that others may read. To change anything, post a request.

    The other parts are kept alive by their subscriptions.
    """

    preferences: Preferences
    universe: Universe
    game: Game
    timeline: Timeline
    camera: Camera
    selection: Selection
    jobs: JobRunner
    _first_steps: list[Callable[[], None]]

    def start(self) -> None:
        """Once the view and the controllers listen: announce the state, and load the engine."""
        for step in self._first_steps:
            step()


def build_model(events: EventManager, launch: Launch) -> Model:
    """Make the parts and connect them. From now on, a refused request becomes a message."""
    events.report_errors_to(lambda error: events.post(Message(str(error), Level.ERROR)))
    preferences = Preferences(events, launch)
    universe = Universe(events, Pattern((), launch.rule_over(LIFE)))
    game = Game(events, preferences)
    jobs = JobRunner(events)
    timeline = Timeline(events, universe)
    camera = Camera(events, universe)
    selection = Selection(events, universe)
    opener = Opener(events, universe, jobs)
    startup = Startup(events, launch, universe, opener, jobs)

    Player(events, game, Traveller(events, universe, timeline, jobs), jobs)
    Editor(events, universe, camera, toggles=not launch.classic)
    Creator(events, universe)
    Escape(events, jobs)

    first_steps = [preferences.announce, game.announce, camera.announce, Toolbox(events).announce]
    model = Model(preferences, universe, game, timeline, camera, selection, jobs, first_steps)
    if not launch.classic:
        Director(events, camera)
        MemoryCap(events, preferences)
        _add_insight(events, model)
        first_steps += _add_editing(events, model) + _add_storage(events, model)
    elif board := universe.pattern.rule.grid.box:
        camera.frame(board, fill=Fraction(1))
    first_steps.append(startup.begin)
    return model


def _add_editing(events: EventManager, model: Model) -> list[Callable[[], None]]:
    Chooser(events, Hand(events, model.universe, model.jobs), model.jobs)
    SelectionEditor(events, model.universe, model.selection, model.jobs)
    Clipboard(events, model.universe, model.selection, model.jobs)
    return [UndoStack(events, model.timeline).announce]


def _add_insight(events: EventManager, model: Model) -> None:
    Identifier(events, model.selection, model.jobs)
    Highlighter(events, model.game, model.selection, model.jobs)
    Namer(events, model.universe, model.game, model.camera, model.jobs)
    Herald(events, model.game, model.timeline)
    Lens(events, model.universe, model.camera)
    Previewer(events, model.universe, model.game, model.jobs)


def _add_storage(events: EventManager, model: Model) -> list[Callable[[], None]]:
    Saver(events, model.universe, model.jobs)
    Exporter(events, model.timeline, model.selection, model.preferences, model.jobs)
    SettingsSaver(events, model.preferences)
    CrashReporter(events, Autosaver(events, model.universe, model.jobs))
    return [RecentFiles(events).announce, Resumer(events, model.universe, model.jobs).announce]
