"""A matrix as a file, in each format."""
