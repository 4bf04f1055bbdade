"""What a run found, as JSON, a table and a page."""
