"""`make release`, in a small repository of its own whose origin is a local folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, require

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the Makefile is for POSIX")
TOOLS = Path(sys.executable).parent
SOURCE = 'OTHER = "1.2.3"\n__version__ = "{}"\n'


def git(*words, cwd="."):
    return subprocess.check_output(["git", *words], cwd=cwd, text=True).strip()


def release(*settings, checks="true"):
    """`true` stands in for the installer, and `checks` for the inner make that runs the checks."""
    command = ["make", "release", "UV=true", f'BIN="{TOOLS}"', f"MAKE={checks}", *settings]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.fixture
def origin(tmp_path, monkeypatch):
    require("git", "make", TOOLS / "bump-my-version")
    for name in [name for name in os.environ if name.startswith(("GIT_", "MAKE", "PART"))]:
        monkeypatch.delenv(name)
    (tmp_path / "config").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    origin, clone = tmp_path / "origin.git", tmp_path / "clone"
    (clone / "lifegame").mkdir(parents=True)
    (clone / "lifegame" / "__init__.py").write_text(SOURCE.format("1.2.3"))
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, clone)
    monkeypatch.chdir(clone)
    git("init", "--bare", origin)
    git("init", "--initial-branch=main")
    git("add", ".")
    git("commit", "--message=Begin")
    git("remote", "add", "origin", origin)
    git("push", "origin", "main")
    return origin


def test_each_release_is_bumped_tagged_and_pushed(origin):
    for settings, version in (([], "1.2.4"), (["PART=minor"], "1.3.0")):
        done = release(*settings)
        assert done.returncode == 0, done.stderr
        assert git("describe", "main", cwd=origin) == f"v{version}"
        assert git("show", "main:lifegame/__init__.py", cwd=origin) + "\n" == SOURCE.format(version)
        assert git("diff", "--name-only", "HEAD^") == "lifegame/__init__.py"


@pytest.mark.parametrize(
    ("trouble", "checks", "said"),
    [
        (lambda: None, "false", "false check"),
        (lambda: Path("forgotten.py").touch(), "true", "Commit or stash"),
        (lambda: git("switch", "--create", "other"), "true", "Release from main"),
        (lambda: git("commit", "--amend", "--message=Diverge"), "true", "Pull from origin"),
    ],
)
def test_a_refused_release_changes_nothing(origin, trouble, checks, said):
    trouble()
    before = git("show-ref"), git("show-ref", cwd=origin), git("status", "--porcelain")
    done = release(checks=checks)
    assert done.returncode != 0
    assert said in done.stdout
    assert before == (git("show-ref"), git("show-ref", cwd=origin), git("status", "--porcelain"))
