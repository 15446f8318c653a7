import pytest

from lib.pictures import svg
from lib.pictures.picture import Picture
from tests.pictures import reading


@pytest.fixture(params=["wide", "narrow", "painted"])
def face(request):
    return request.param


@pytest.fixture
def picture(face):
    return Picture(narrow=face == "narrow")


@pytest.fixture
def read(picture, face):
    """What is on the picture so far: all of it in points, or one panel in its own units."""

    def read(panel=None):
        size = picture.width, picture.height
        if face == "painted":
            drawing = reading.painted(size, picture.marks)
        else:
            drawing = reading.from_svg(svg.backdrop(*size, picture.marks)[0])
        return drawing.on(panel) if panel else drawing

    return read
