"""Clustering, and the rules that choose a subset."""
