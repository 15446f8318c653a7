"""The machinery of explorers, and the way in which anything live reaches the browser.

Internal, but for the names that `docs/explorers.md` offers for writing an explorer.
"""
