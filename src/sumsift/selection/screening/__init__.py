"""Finding the pairs that nobody would want to train on."""
