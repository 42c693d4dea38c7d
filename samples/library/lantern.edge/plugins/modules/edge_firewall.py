"""Manage firewall rules. Only the name of this file matters to the sample."""
