import pytest

from sim.soc.pubkey.support import ACCELERATED


@pytest.fixture(params=["native", "core"])
def device(request):
    """The portable engine under the sanitizers, then the field core on the SoC."""
    if request.param == "native":
        return request.getfixturevalue("native")
    return request.getfixturevalue("soc")(ACCELERATED)
