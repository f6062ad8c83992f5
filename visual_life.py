"""The classic small window, and a board and a cell that draw themselves. See docs/classic.md."""

from lifegame.classic.visual import VisualBoard, VisualCell, run

__all__ = ["VisualBoard", "VisualCell", "run"]

if __name__ == "__main__":
    run()
