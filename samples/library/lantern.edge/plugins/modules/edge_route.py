"""Manage routes. Only the name of this file matters to the sample."""
