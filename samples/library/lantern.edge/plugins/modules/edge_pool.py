"""Manage pools of origins. Only the name of this file matters to the sample."""
