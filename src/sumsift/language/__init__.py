"""Sentences, tokens and pretrained encoders."""
