"""What knows no Hearts: text, streams, missing extras and quick construction."""
