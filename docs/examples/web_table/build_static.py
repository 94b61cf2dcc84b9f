"""Builds the table as a folder of static files, in which one person plays against bots."""

import argparse
import json
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

from wording import fixed_words

import pyhearts as ph

HERE = Path(__file__).parent
PYODIDE = "pyodide@314.0.8"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
    "package.json",  # It names Pyodide's licence, and where its source is.
)


class NoPyodideError(Exception):
    """npm is not installed, or could not fetch Pyodide."""


def build(folder: Path) -> None:
    fetch_pyodide(folder / "pyodide")
    shutil.copytree(HERE / "page", folder, dirs_exist_ok=True)
    shutil.copy(HERE / "standalone" / "connection.js", folder)
    (folder / "words.json").write_text(json.dumps(fixed_words()), encoding="utf-8")
    pack_python(folder / "table.zip")
    precompile(folder)


def fetch_pyodide(folder: Path) -> None:
    """npm checks the download, and keeps it: only the first build needs the network."""
    if not (npm := shutil.which("npm")):
        raise NoPyodideError("Pyodide comes from npm, which is not installed.")
    command = [npm, "pack", PYODIDE, "--prefer-offline", "--loglevel=error"]
    command += ["--fetch-retries=0", "--fetch-timeout=60000"]  # Offline, give up soon.
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(command, cwd=scratch, capture_output=True, errors="replace")
        if done.returncode:
            raise NoPyodideError(f"npm could not fetch {PYODIDE}:\n{done.stderr}")
        folder.mkdir(parents=True, exist_ok=True)
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            for member in archive:
                name = member.name.removeprefix("package/")
                if name in PYODIDE_FILES and (file := archive.extractfile(member)):
                    (folder / name).write_bytes(file.read())


def pack_python(path: Path) -> None:
    """The example, and the pyhearts and attrs that are installed here. Both are pure Python."""
    package = Path(ph.__file__).parent
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in "table.py", "client.py", "wording.py", "standalone/solo.py":
            archive.write(HERE / name, Path(name).name)
        for source in sorted(package.rglob("*")):
            if source.suffix in (".py", ".mo"):
                archive.write(source, source.relative_to(package.parent))
        for file in metadata.files("attrs") or ():
            if file.suffix == ".py" or file.name == "LICENSE":
                archive.write(str(file.locate()), file)


def precompile(folder: Path) -> None:
    """Puts bytecode in place of the source of those modules that the page imports."""
    with tempfile.TemporaryDirectory() as bytecode:
        script = HERE / "standalone" / "precompile.mjs"
        subprocess.run(["node", script, folder.resolve(), bytecode], check=True)
        for path in folder / "table.zip", folder / "pyodide" / "python_stdlib.zip":
            with zipfile.ZipFile(path) as archive:
                files = {name: archive.read(name) for name in archive.namelist()}
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, data in files.items():
                    if (compiled := Path(bytecode, f"{name}c")).is_file():
                        archive.write(compiled, f"{name}c")
                    else:
                        archive.writestr(name, data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    folder = parser.parse_args().folder
    try:
        if folder.exists() and any(folder.iterdir()) and not (folder / "pyodide").is_dir():
            parser.error(f"{folder} holds other files, which a build could overwrite.")
        build(folder)
    except (NoPyodideError, OSError) as error:
        parser.error(str(error))
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    print(f"Wrote {size / 1e6:.1f} MB to {folder}. Any web server for static files can serve it.")


if __name__ == "__main__":
    main()
