"""Internal: the forms for one's own files, one each in `table`, `baskets` and `network`.

Each reads a file and offers its menus. The explorers under it are content, so a subclass in
`lib/explorers/*/own.py` supplies them, under the name that a notebook calls.
"""
