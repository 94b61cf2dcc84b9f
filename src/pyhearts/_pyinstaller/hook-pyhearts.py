# ruff: noqa: N999 (PyInstaller prescribes the name)
"""PyInstaller follows imports alone, and would leave out the translations, weights and styles."""

from PyInstaller.utils.hooks import collect_data_files

datas = collect_data_files("pyhearts", excludes=["**/__pycache__"])
