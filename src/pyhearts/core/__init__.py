"""The rules of Hearts. `pyhearts` publishes the public names."""
