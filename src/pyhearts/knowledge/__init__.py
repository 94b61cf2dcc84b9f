"""What one seat has seen and can work out. `pyhearts` publishes the public names."""
