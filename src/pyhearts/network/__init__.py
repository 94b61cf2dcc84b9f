"""Our network: its inputs, its layers and its weights. None of it is a promise to users."""
