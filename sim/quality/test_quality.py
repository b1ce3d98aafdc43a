"""The cocotb tests cover the RTL, and fail when it is wrong."""

import pytest

from sim.quality import coverage, mutation


def test_every_mutant_called_equivalent_is_still_drawn():
    assert len(mutation.mutants()) >= 200
    assert set(mutation.EQUIVALENT) <= {mutant.name for mutant in mutation.mutants()}


@pytest.mark.long
def test_95_percent_of_lines_and_toggles_are_covered():
    hits = coverage.measure()
    for kind in ("line", "toggle"):
        covered, points = coverage.share(hits, kind)
        assert covered >= 0.95 * points


@pytest.mark.long
def test_only_equivalent_mutants_survive():
    assert {mutant.name for mutant in mutation.survivors(mutation.mutants())} == set(
        mutation.EQUIVALENT
    )
