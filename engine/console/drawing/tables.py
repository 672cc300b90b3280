"""The old name of rich_board."""

from engine.console.drawing.rich_board import cell_style

__all__ = ["cell_style"]
