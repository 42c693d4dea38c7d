"""Purge the edge's cache. Only the name of this file matters to the sample."""
