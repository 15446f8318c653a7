"""The machinery of explorers and exercise cards.

Internal, but for the names that `docs/explorers.md` offers for writing an explorer.
"""
