import json

from lifegame.cli import main
from lifegame.library import entries, user_folder


def listed(capsys, *words):
    assert main(["patterns", *words, "--json"]) == 0
    out, err = capsys.readouterr()
    return [
        (row["name"], row["kind"], row["population"]) for row in json.loads(out)["patterns"]
    ], err


def test_it_lists_them_all_one_to_a_line(capsys):
    assert main(["patterns"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(entries())
    assert lines[0].startswith("Random")
    assert any(line.startswith("Glider ") and "Richard Guy, 1970" in line for line in lines)


def test_a_query_needs_no_quotes(capsys):
    assert listed(capsys, "glider", "gun")[0][0] == ("Gosper glider gun", "gun", 36)


def test_no_match_is_no_error(capsys):
    assert listed(capsys, "qqqq")[0] == []
    assert main(["patterns", "qqqq"]) == 0
    assert "No pattern matches 'qqqq'" in capsys.readouterr().err


def test_the_users_files_are_counted_and_a_broken_one_is_reported(capsys):
    user_folder().mkdir(parents=True)
    (user_folder() / "row.rle").write_text("5o!")
    (user_folder() / "diary.txt").write_text("Dear diary")
    rows, warnings = listed(capsys, "--kind", "yours")
    assert rows == [("diary", "yours", None), ("row", "yours", 5)]
    assert "diary.txt" in warnings
