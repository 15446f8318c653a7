"""The one kind of error that a command reports in a sentence."""


class CourseError(Exception):
    """A failure that the user is told about in a sentence, with no traceback."""
