import pygame
import pytest

from life import Board, Cell
from lifegame.errors import InputError
from visual_life import VisualBoard, VisualCell

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def black_pixels(surface):
    width, height = surface.get_size()
    pixels = ((x, y) for x in range(width) for y in range(height))
    return {pixel for pixel in pixels if surface.get_at(pixel)[:3] == BLACK}


def white_surface(*size):
    surface = pygame.Surface(size)
    surface.fill(WHITE)
    return surface


def test_they_extend_the_plain_classes():
    board = VisualBoard(pygame.Surface((40, 20)), 2, 4)
    assert isinstance(board, Board)
    assert isinstance(board[0, 0], VisualCell)
    assert issubclass(VisualCell, Cell)


@pytest.mark.parametrize("size", [(40, 30), (23, 17)])
def test_get_cell_gives_the_cell_that_is_drawn_at_each_pixel(size):
    board = VisualBoard(pygame.Surface(size), 3, 4)
    board.generate([[1, 0, 1, 0], [0, 1, 0, 1], [1, 1, 0, 0]])
    board.render()
    live = {(x, y) for x in range(size[0]) for y in range(size[1]) if board.get_cell(x, y).alive}
    assert black_pixels(board.surface) == live
    assert board.get_cell(size[0] - 1, 0) is board[0, 3]


@pytest.mark.parametrize("pixel", [(40, 0), (0, 20), (-1, 0)])
def test_a_pixel_off_the_board_is_an_index_error(pixel):
    with pytest.raises(IndexError, match="off the board"):
        VisualBoard(pygame.Surface((40, 20)), 2, 4).get_cell(*pixel)


def test_a_cell_draws_itself_in_the_colour_that_follows_toggle():
    board = VisualBoard(white_surface(4, 2), 1, 2)
    cell = board[0, 1]
    assert cell.colour == WHITE
    cell.toggle()
    cell.draw()
    assert cell.colour == cell.color == BLACK
    assert black_pixels(board.surface) == {(2, 0), (3, 0), (2, 1), (3, 1)}


def test_a_cell_on_no_board_is_ten_pixels_square():
    surface = white_surface(30, 30)
    VisualCell(2, 1, alive=True).draw(surface)
    assert black_pixels(surface) == {(x, y) for x in range(20, 30) for y in range(10, 20)}


def test_update_waits_and_advances_once(mocker):
    clock = mocker.patch("lifegame.classic.visual.time")
    board = VisualBoard(pygame.Surface((30, 30)), 3, 3)
    board[1] = [1, 1, 1]
    board.update(0.25)
    clock.sleep.assert_called_once_with(0.25)
    assert board == [[0, 1, 0]] * 3
    with pytest.raises(InputError, match="0 or more"):
        board.update(-1)
