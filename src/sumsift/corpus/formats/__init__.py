"""A reader for each kind of corpus file. Each gives records, and streams."""
