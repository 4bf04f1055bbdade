"""Synthesis matrices: ranking sentences, choosing among them, and writing the table."""
