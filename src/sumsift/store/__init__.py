"""Artifacts and their manifests, in a folder or on S3."""
