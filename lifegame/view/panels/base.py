"""A panel that shows part of the scene."""

from typing import ClassVar

from lifegame.events.base import Notice
from lifegame.view.kit.panel import Panel
from lifegame.view.scene import Scene


class ScenePanel(Panel):
    """It is painted again after the notices that it watches."""

    watches: ClassVar[tuple[type[Notice], ...]] = ()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        scene.watch(self.refresh, *self.watches)
