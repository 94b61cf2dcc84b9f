"""Saved games, views and events as JSON, and the record book."""
