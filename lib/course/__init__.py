"""Internal: the `bayes-course` command."""


class CourseError(Exception):
    """A failure that the user is told about in a sentence, with no traceback."""
