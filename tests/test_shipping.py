"""The wheel, the sdist and a frozen app each hold the files that are not Python."""

import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = ROOT / "src"
FILES = {
    path.relative_to(SOURCE).as_posix()
    for path in (SOURCE / "pyhearts").rglob("*")
    if path.is_file() and "__pycache__" not in path.parts
}
APP = """
import pyhearts as ph
from pyhearts import bots, records, render

records.save(bots.play_game([bots.HeuristicBot()] * 4, seed=1), "game.json")
game = records.load("game.json")
print(game.phase, ascii(render.seat_names(game.rules, language="ja")[0]))
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_and_the_sdist_hold_every_file_of_the_package(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--directory", tmp_path, cwd=ROOT)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if name.startswith("pyhearts/")} == FILES
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        assert {name.partition("/src/")[2] for name in sdist.getnames()} - {""} == FILES
    assert {"pyhearts/network/weights.npz", "pyhearts/records/messages.d.ts"} < FILES


def test_a_frozen_app_saves_a_game_and_speaks_japanese(tmp_path):
    (tmp_path / "app.py").write_text(APP, encoding="utf-8")
    # Collecting these would take minutes. That NeuralBot's weights are there is checked below.
    left_out = [f"--exclude-module={name}" for name in ("llvmlite", "numba", "numpy", "rich")]
    run(sys.executable, "-m", "PyInstaller", *left_out, "app.py", cwd=tmp_path)
    app = tmp_path / "dist" / "app"
    assert run(app / "app", cwd=tmp_path).split() == ["game_over", ascii("南")]
    bundled = (path for path in (app / "_internal" / "pyhearts").rglob("*") if path.is_file())
    names = {path.relative_to(app / "_internal").as_posix() for path in bundled}
    assert names == {name for name in FILES if not name.endswith(".py")}
