from PIL import Image

import lifegame
from lifegame.cli import main


def test_the_table_is_printed_or_saved(tmp_path, capsys):
    command = ["history", "glider-gun", "-g", "3e9", "--samples", "3"]
    table = "generation,population\n0,36\n1500000000,250000036\n3000000000,500000036\n"
    assert main(command) == 0
    assert main([*command, "-o", str(tmp_path / "a.csv")]) == 0
    assert capsys.readouterr().out == (tmp_path / "a.csv").read_text() == table


def test_the_plot_is_titled_with_the_patterns_name(tmp_path):
    assert main(["history", "acorn", "-g", "50", "--log", "-o", str(tmp_path / "a.png")]) == 0
    expected = lifegame.history(lifegame.load("acorn"), 50).plot("Acorn", logarithmic=True)
    with Image.open(tmp_path / "a.png") as image:
        assert image.tobytes() == expected.tobytes()


def test_an_unknown_ending_is_refused_before_the_run(capsys):
    assert main(["history", "acorn", "-g", "1e99", "-o", "a.xlsx"]) == 2
    assert ".csv" in capsys.readouterr().err


def test_a_missing_folder_is_refused_before_the_source_is_read(tmp_path, capsys):
    assert main(["history", "no such thing", "-g", "1", "-o", str(tmp_path / "no/a.csv")]) == 2
    assert "folder does not exist" in capsys.readouterr().err
