import pytest


@pytest.fixture(params=["native", "full"])
def device(request, soc):
    """The portable engine under the sanitizers, then the lattice and Keccak cores on the SoC."""
    return request.getfixturevalue("native") if request.param == "native" else soc(request.param)
