"""Records written back with the columns and values that they came with."""
