"""Allow or block countries. Only the name of this file matters to the sample."""
