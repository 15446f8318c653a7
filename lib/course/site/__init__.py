"""The reading edition: the notebooks and their stored outputs as pages that work offline."""

from importlib.util import find_spec

from lib.course import CourseError, originals

EXTRA = ("sphinx", "myst_nb", "furo", "latex2mathml")


def site_files() -> dict[str, bytes]:
    """Every file of the reading edition, by its relative name. No cell is run."""
    if not all(find_spec(name) for name in EXTRA):
        raise CourseError(
            "The reading edition needs more packages. In the course's folder, run "
            "'python3 start.py site --out DIR', which fetches them. "
            'If you installed the course with pip, run there instead: pip install ".[site]"'
        )
    from lib.course.site.build import build

    return build(originals.notebooks())
