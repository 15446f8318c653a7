"""Helpers that are not course matter. Internal."""
