import pytest


@pytest.fixture(params=["native", "full"])
def device(request, soc):
    """Each engine in turn: the portable one on the host, and the core on the SoC."""
    return request.getfixturevalue("native") if request.param == "native" else soc("full")


@pytest.fixture
def sample(device, native):
    """sample(cases, count) is all of them on the host, and an even spread of them on the SoC."""

    def choose(cases, count):
        cases = list(cases)
        assert cases
        return cases if device is native else cases[:: -(-len(cases) // count) | 1]

    return choose
