"""Measures of a summary's quality."""
