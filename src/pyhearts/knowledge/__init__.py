"""What one seat has seen and can work out. Import the public names from `pyhearts` itself."""
