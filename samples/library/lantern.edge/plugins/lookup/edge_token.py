"""Fetch an API token. Only the name of this file matters to the sample."""
