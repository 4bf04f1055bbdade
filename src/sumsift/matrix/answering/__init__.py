"""The default method: answering each type of aspect from the passages that bear on it."""
