import pytest


@pytest.fixture(params=["native", "full"])
def device(request, soc):
    """Each of the two lattice engines: the portable one, and the core."""
    return request.getfixturevalue("native") if request.param == "native" else soc(request.param)
