import io

from lifegame.cli import main
from tests.formats.support import CASES, load


def test_a_file_is_converted_without_a_word(tmp_path, capsys):
    assert main(["convert", str(CASES / "two-state.mc"), str(tmp_path / "a.rle.gz")]) == 0
    assert load(tmp_path / "a.rle.gz") == load(CASES / "two-state.mc")
    assert capsys.readouterr() == ("", "")


def test_standard_input_goes_to_standard_output(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"0 1 0\n0 0 1\n1 1 1\n")))
    assert main(["convert", "-", "-"]) == 0
    assert capsys.readouterr().out == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def test_what_is_lost_is_a_warning(tmp_path, capsys):
    assert main(["convert", str(CASES / "cxrle-pos-gen.rle"), str(tmp_path / "a.csv")]) == 0
    assert "does not keep the position or generation" in capsys.readouterr().err


def test_bad_input_exits_2_and_changes_nothing(tmp_path, capsys):
    (tmp_path / "a.rle").write_text("old")
    assert main(["convert", str(CASES / "refuse-b9.rle"), str(tmp_path / "a.rle")]) == 2
    assert "refuse-b9.rle, line 1" in capsys.readouterr().err
    assert (tmp_path / "a.rle").read_text() == "old"
