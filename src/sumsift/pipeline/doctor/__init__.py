"""Finding out before a run what would stop it. A check returns what it saw, or raises."""
