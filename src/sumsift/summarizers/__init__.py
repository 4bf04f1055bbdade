"""Models that summarize, behind one interface."""
