"""What knows no Hearts: text, missing extras and quick construction."""
