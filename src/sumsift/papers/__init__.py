"""Papers: finding them, and reading every format into one type."""
