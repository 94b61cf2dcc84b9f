"""Where PyInstaller finds our hook, by the `pyinstaller40` entry point."""


def hook_folders() -> list[str]:
    return list(__path__)
