import pytest

from sim.soc.pubkey.support import ACCELERATED
from wattle.paths import LIBRARY


@pytest.fixture(params=["native", "core"])
def device(request):
    """The portable engine under the sanitizers, then the field core on the SoC."""
    if request.param == "native":
        return request.getfixturevalue("native")
    return request.getfixturevalue("soc")(ACCELERATED)


@pytest.fixture
def soc(soc):
    def open_soc(config):
        if config == ACCELERATED and not (LIBRARY / "engines" / "field" / "driver").exists():
            pytest.skip("the field core has no driver")
        return soc(config)

    return open_soc
