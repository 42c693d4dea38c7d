"""Read the state of an account. Only the name of this file matters to the sample."""
