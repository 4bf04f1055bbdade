"""Reading a corpus into rows, and splitting it."""
