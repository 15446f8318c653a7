"""Notebook 16: ROC curves and thresholds."""
