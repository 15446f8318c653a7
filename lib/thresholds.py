"""The ROC curve."""
