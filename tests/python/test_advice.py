"""lint() on the programs of docs/lint, and compare() as the guide uses it."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import hlotext
import jax
import pytest
from hlotext import reports

DOCS = Path(__file__).parents[2] / "docs"
# These need a TPU or a GPU, and tests/lint has them as HLO.
PAGES = sorted(p for p in (DOCS / "lint").glob("*.md") if "written for the" not in p.read_text())
# Runs each program, and moves what XLA dumped for it to a folder of its own.
RUNNER = """
import pathlib, sys
import jax, jax.numpy as jnp, numpy as np
from jax.sharding import NamedSharding, PartitionSpec as P
for program in map(pathlib.Path, sys.argv[1:]):
    exec(compile(program.read_text(), program.name, "exec"))
    jax.effects_barrier()
    pathlib.Path("dump").rename(program.stem)
    pathlib.Path("dump").mkdir()
"""


@pytest.fixture(scope="module")
def dumps(tmp_path_factory):
    folder = tmp_path_factory.mktemp("advice")
    programs = []
    for page in PAGES:
        blocks = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
        for kind, block in zip(("wasteful", "mended"), blocks, strict=True):
            programs.append(folder / f"{page.stem}-{kind}.py")
            programs[-1].write_text(block)
    flags = "--xla_force_host_platform_device_count=4 --xla_dump_to=dump --xla_dump_hlo_as_text"
    environment = {**os.environ, "XLA_FLAGS": flags}
    subprocess.run(
        [sys.executable, "-c", RUNNER, *programs], cwd=folder, env=environment, check=True
    )
    return folder


@pytest.mark.parametrize("code", [page.stem for page in PAGES])
def test_a_rule_finds_the_waste_of_its_page_and_not_the_mended(dumps, code):
    (finding,) = hlotext.lint(dumps / f"{code}-wasteful", select=[code])
    assert finding.keys() == reports.Finding.__annotations__.keys()
    assert code == "missed-donation" or finding["source"].startswith(f"{code}-wasteful.py:")
    assert hlotext.lint(dumps / f"{code}-mended", select=code) == []


def test_an_unknown_code_is_refused():
    with pytest.raises(hlotext.Error, match="no rule 'typo'"):
        hlotext.lint(hlotext.parse("x = f32[] parameter(0)"), ignore=["typo"])


def test_a_baseline_guards_a_function(tmp_path):
    def compiled(rows):
        x = jax.ShapeDtypeStruct((rows, 64), "float32")
        return hlotext.parse(jax.jit(lambda x: x @ x.T).lower(x).compile())

    hlotext.save_baseline(compiled(64), tmp_path / "step.json")
    (same,) = hlotext.compare(tmp_path / "step.json", compiled(64), fail_above="memory:5%")
    assert (same["status"], same["excesses"], same["lines"]) == ("same", [], [])
    (grown,) = hlotext.compare(tmp_path / "step.json", compiled(128), fail_above="flops:5%")
    assert "+300.0%" in grown["excesses"][0]
    assert grown.keys() == reports.Comparison.__annotations__.keys()
    assert grown["lines"][0].keys() == reports.LineChange.__annotations__.keys()
    assert grown["lines"][0]["source"].startswith("python/test_advice.py:")


def test_the_guides_test_passes_and_saves(tmp_path, monkeypatch):
    monkeypatch.setenv("UPDATE_BASELINE", "1")
    copy = shutil.copy(DOCS.parent / "examples/test_budget.py", tmp_path)
    runpy.run_path(copy)["test_attention_keeps_to_its_budget"]()
    assert (tmp_path / "attention.json").exists()


def test_diff_can_count_names():
    before, after = (hlotext.parse(f"{name} = f32[] parameter(0)") for name in "ab")
    assert not hlotext.diff(before, after)
    assert "%a -> %b" in str(hlotext.diff(before, after, names=True))


def test_recompiled_tells_runs_apart_whatever_the_function_is_called(tmp_path):
    for number in range(16 + 15):
        name, run = "jit_module_f", "first." if number < 16 else "second."
        (tmp_path / f"{run}module_{number:04}.{name}.before_optimizations.txt").write_text(
            f"HloModule {name}\nENTRY e {{ x = f32[{number + 1}] parameter(0)\n"
            'y = negate(x), metadata={op_name="jit(f)/neg" source_file="f.py" source_line=2} }'
        )
    findings = hlotext.lint(tmp_path, select=["recompiled"])
    assert [finding["count"] for finding in findings] == [16]
