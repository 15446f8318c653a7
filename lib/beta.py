"""The Beta distribution."""
