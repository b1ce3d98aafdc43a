"""The linter's own rules, on RTL that simulates as meant and that Yosys builds otherwise."""

import pytest

from tools.lint import misread_by_yosys


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("if (go) {ring_q[at_q], at_q} <= {bit_i, at_q + 4'd1};", "one by one"),
        ("{full, bytes[8*lane+:8]} = word;", "one by one"),
        ("assign mask = ~Bits'(index);", "in brackets"),
    ],
)
def test_what_yosys_misreads_is_refused(line, advice):
    assert advice in misread_by_yosys(line)


@pytest.mark.parametrize(
    "line",
    [
        "for (genvar u = 0; u < 2; u++) always_ff @(posedge clk) {a_q[u], b_q[u+1]} <= '0;",
        "{a_q[Last], b_q[some_pkg::LSB+:4], c_q[3'd2]} <= {ring_q[at_q], rest};",
        "assign same = {ring_q[at_q], a} == b;",
    ],
)
def test_constant_indices_and_reads_pass(line):
    assert misread_by_yosys(line) is None
