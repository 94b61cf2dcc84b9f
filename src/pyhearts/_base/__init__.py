"""Argument checks, quoting, safe file writes and missing extras. There is no Hearts in it."""
