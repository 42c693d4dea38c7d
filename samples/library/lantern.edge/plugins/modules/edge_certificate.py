"""Manage TLS certificates. Only the name of this file matters to the sample."""
