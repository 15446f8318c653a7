"""Pictures as plain data, on NumPy alone.

A `Picture` holds panels, and `drawing` puts marks on them. `svg` writes the marks for a browser,
and `painter` paints the same marks with matplotlib.
"""
