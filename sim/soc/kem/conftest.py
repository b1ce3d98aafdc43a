from sim.soc.lattice.conftest import device

__all__ = ["device"]
