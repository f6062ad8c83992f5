import copy
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from life import Board, Cell
from lifegame.errors import InputError, TooLargeError
from tests.support import ROOT, naive_advance


def board_of(rows):
    board = Board(0, 0)
    board.generate(rows)
    return board


def test_a_new_board_is_dead_and_prints_with_no_blank_line(capsys):
    print(Board(2, 3))
    assert capsys.readouterr().out == "0 0 0\n0 0 0\n"


@pytest.mark.parametrize(("rows", "columns"), [(0, 0), (0, 3), (3, 0)])
def test_a_board_may_have_no_cells(rows, columns):
    board = Board(rows, columns)
    board.update()
    assert [list(row) for row in board] == [[]] * rows


def test_generate_replaces_resizes_and_copies():
    board, rows = Board(5, 5), [[0, 1, 0], [1, 1, 0]]
    stale = board[4, 4]
    board.generate(rows)
    rows[0][0] = 1
    stale.toggle()
    assert (len(board), len(board[0]), str(board)) == (2, 3, "0 1 0\n1 1 0")
    assert stale.neighbours == []


@given(arrays(bool, st.tuples(st.integers(1, 9), st.integers(1, 9)), fill=st.nothing()))
def test_update_agrees_with_the_oracle_within_dead_edges(rows):
    def place(x, y):
        return (x, y) if 0 <= y < rows.shape[0] and 0 <= x < rows.shape[1] else None

    board = board_of(rows)
    cells = [cell for row in board for cell in row]
    board.update()
    board.update()
    expected = naive_advance([(x, y) for y, x in np.argwhere(rows)], 2, place=place)
    assert {(cell.x, cell.y) for cell in cells if cell.alive} == expected


@pytest.mark.parametrize("alive", [1, True, np.True_, Cell(9, 9, alive=True)])
def test_a_cell_is_set_from_a_cell_a_bool_or_a_number(alive):
    board = Board(2, 3)
    board[0, 2] = alive
    board[1][0] = alive
    assert board == [[0, 0, 1], [1, 0, 0]]
    assert board[0, 2] == Cell(2, 0, alive=True)


def test_toggling_a_cell_changes_its_board_alone():
    board = Board(1, 2)
    board[0, 1].toggle()
    twin = copy.deepcopy(board)
    twin[0][1].toggle()
    twin[0, 0].alive = True
    assert (str(board), str(twin)) == ("0 1", "1 0")


def test_it_works_as_a_list_of_lists():
    board = board_of([[1, 0, 0], [0, 1, 1]])
    assert board[-1][-1] is board[1, 2]
    assert board[1:] == [[0, 1, 1]]
    assert board[0][:2] == [1, 0]
    assert [sum(row) for row in board] == [1, 2]
    assert [int(cell) for cell in reversed(board[0])] == [0, 0, 1]
    board[0, 0], board[0, 1] = board[0, 1], board[0, 0]
    board[1] = [1, 0, 0]
    assert board == board_of([[0, 1, 0], [1, 0, 0]])
    assert board != Board(2, 3)


def test_neighbours_are_x_y_pairs_on_the_board():
    board = Board(3, 4)
    assert board[0, 3].neighbours == [(2, 0), (2, 1), (3, 1)]
    assert [len(cell.neighbours) for cell in board[1]] == [5, 8, 8, 5]


def test_a_cell_on_its_own():
    cell = Cell(3, 4)
    assert (cell.x, cell.y, cell.alive, cell.neighbours) == (3, 4, False, [])
    cell.toggle()
    assert cell.alive is True


@pytest.mark.parametrize("place", [(2, 0), (0, 3), (-1, 0), (0, -1), (0, 0, 0), 2, -3])
def test_a_place_off_the_board_is_an_index_error(place):
    board = Board(2, 3)
    with pytest.raises(IndexError, match="board"):
        board[place]
    with pytest.raises(IndexError, match="board"):
        board[place] = 1


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[0, 1], [1]], "row 1 has 1 cells, but row 0 has 2"),
        ([[0, 2]], "not 2"),
        (["01"], "not '0'"),
        ([[None]], "not None"),
        ([0, 1], "list of rows"),
    ],
)
def test_bad_rows_are_refused_and_change_nothing(rows, cause):
    board = board_of([[1]])
    with pytest.raises(InputError, match=cause):
        board.generate(rows)
    assert board == [[1]]


def test_a_row_of_another_length_is_refused():
    with pytest.raises(InputError, match="2 cells cannot take the place of 3"):
        Board(1, 3)[0] = [1, 1]


@pytest.mark.parametrize("size", [(-1, 2), (2, -1), (2.5, 2), ("2", 2)])
def test_a_bad_size_is_a_value_error(size):
    with pytest.raises(ValueError, match=r"number of (rows|columns) must be"):
        Board(*size)


def test_a_huge_board_is_refused():
    with pytest.raises(TooLargeError, match="Pattern"):
        Board(10**6, 10**6)


def test_importing_it_loads_neither_pygame_nor_numba():
    code = "import sys; from life import Board, Cell; print({'pygame', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


def test_rows_swap_and_outlive_their_board_as_in_a_list_of_lists():
    board = Board(0, 0)
    board.generate([[1, 1], [0, 1], [0, 0]])
    board[0], board[-1] = board[-1], board[0]
    assert board == [[0, 0], [0, 1], [1, 1]]
    last = board[2]
    board.generate([[0]])
    assert last == [1, 1]
