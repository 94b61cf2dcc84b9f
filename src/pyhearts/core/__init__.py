"""The rules of Hearts. Import the public names from `pyhearts` itself."""
