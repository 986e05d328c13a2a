from pathlib import Path

import hlotext
import pytest

STEP = Path(__file__).parents[2] / "testdata/cli/step.hlo"
MIB = 1 << 20


@pytest.fixture
def step():
    return hlotext.parse_file(STEP)


def test_cost(step):
    product = 2 * 1024 * 4096 * 4096
    cost = step.cost(by="op_name", peak_flops=1e12, bandwidth=1e12)
    assert cost["matrix_flops"] == 32 * product
    assert cost["groups"][0]["name"] == "step/layer/matmul"
    assert [gap["what"] for gap in cost["not_counted"]] == ["my_norm"]
    assert cost["roofline"]["seconds"] > 1
    assert step.find_instruction("next_h").cost()["flops"] == product
    assert step.entry.cost()["flops"] == cost["flops"]
    assert step.find(matmul=True, source="train.py:12") == [step.find_instruction("next_h")]


def test_memory(step):
    assert step.memory()["peak_bytes"] == 64 * MIB + 4  # With the loop's counter.
    live = step.memory(at=step.find_instruction("y"))["buffers"]
    assert {buffer["name"] for buffer in live} == {"x", "weights", "summing", "y"}


@pytest.mark.parametrize("mesh", ["a=2,b=4", {"a": 2, "b": 4}])
def test_collectives(step, mesh):
    assert [row["name"] for row in step.collectives(mesh=mesh)["by_axis"]] == ["b", "a"]


def test_profiles(step):
    assert b"step;layer;matmul;dot " in step.cost_profile("folded", stacks="op-name")
    assert b"live_bytes" in step.memory_profile()


def test_wrong_arguments(step):
    with pytest.raises(ValueError, match="by cannot be 'colour'"):
        step.cost(by="colour")
    with pytest.raises(ValueError, match="needs both"):
        step.cost(peak_flops=1)
    with pytest.raises(hlotext.Error, match="runs on 8"):
        step.collectives(mesh={"a": 3})
    with pytest.raises(hlotext.Error, match="no step"):
        step.memory(at=step.find_instruction("c"))
