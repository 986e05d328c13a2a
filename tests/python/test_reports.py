"""Holds the types of results to the reports, and every surface of a report to the others."""

import base64
import json
import re
import subprocess
import types
import typing
import zlib
from pathlib import Path

import hlotext
import pytest
from hlotext import reports

ROOT = Path(__file__).parents[2]
FILES = [
    *sorted((ROOT / "examples/dump").glob("*_optimizations.txt")),
    *(ROOT / "testdata/cli" / name for name in ("step.hlo", "model.hlo", "layer.hlo")),
    Path(__file__).with_name("sample.hlo"),
]
# Each command, and the key of its report in the page.
ANALYSES = [
    ("cost", "cost"),
    ("memory", "memory"),
    ("collectives", "communication"),
]
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)


def faults(value, kind, where="result"):
    """Lists the ways in which `value` is not of the type `kind`."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Union, types.UnionType):
        return min((faults(value, part, where) for part in parts), key=len)
    if origin is typing.Literal:
        return [] if value in parts else [f"{where} is {value!r}"]
    if typing.is_typeddict(kind) and isinstance(value, dict):
        hints = typing.get_type_hints(kind)
        odd = (value.keys() - hints.keys()) | (kind.__required_keys__ - value.keys())
        if odd:
            return [f"{where} differs in {sorted(odd)}"]
        return [f for key in value for f in faults(value[key], hints[key], f"{where}.{key}")]
    if origin in (list, dict) and isinstance(value, origin):
        items = value.values() if origin is dict else value
        return [f for item in items for f in faults(item, parts[-1], f"{where}[]")]
    fits = type(value) is kind or (kind is float and type(value) is int)
    return [] if fits else [f"{where} is {value!r}"]


def hlo(*arguments):
    return subprocess.run(["hlo", *arguments], check=True, capture_output=True, text=True).stdout


def page_of(module):
    data = re.search('id="data">(.*)<', module.view().html)[1]
    return json.loads(zlib.decompress(base64.b64decode(data)))


def test_a_wrong_type_is_noticed():
    assert faults({"name": "x", "size": "2"}, reports.MeshAxis) == ["result.size is '2'"]
    assert faults({"name": "x"}, reports.MeshAxis) == ["result differs in ['size']"]


def test_results_of_modules_have_their_types():
    for path in [*FILES, *(ROOT / "testdata/round_trip").glob("*.hlo")]:
        for module in hlotext.parse_all(path.read_bytes()):
            assert not faults(module.stats(), reports.Stats), path
            assert not faults(module.cost(peak_flops=1e12, bandwidth=1e9), reports.Cost), path
            assert not faults(module.entry.cost(), reports.PartCost), path
            assert not faults(module.memory(), reports.Memory), path
            assert not faults(module.collectives(), reports.Collectives), path


def test_results_of_folders_have_their_types():
    dump = ROOT / "testdata/cli/dump"
    assert not faults(hlotext.ls(dump), list[reports.ListedModule])
    assert not faults(hlotext.dump_stats(dump), list[reports.ModuleFigures])
    steps = hlotext.history(dump) + hlotext.history(dump, opcode="copy")
    assert not faults(steps, list[reports.HistoryStep])
    pairs = hlotext.diff_dumps(dump, dump.with_name("dump_edited"))
    assert not faults(pairs, list[reports.ModulePair])


@each_file
@pytest.mark.parametrize("command", ["stats", "cost", "memory", "collectives"])
def test_python_gives_the_json_of_the_command(path, command):
    assert getattr(hlotext.parse_file(path), command)() == json.loads(hlo(command, "--json", path))


@each_file
def test_the_page_has_the_figures_notes_and_first_rows_of_the_commands(path):
    module = hlotext.parse_file(path)
    page = page_of(module)
    for command, key in ANALYSES:
        report = page[key]["spaces"][0] if key == "memory" else page[key]
        result = getattr(module, command)()
        text = " ".join(hlo(command, path).split())
        assert report["figures"]
        for name, figure in report["figures"].items():
            assert figure["value"] == pytest.approx(result[name]), name
        for sentence in report["headlines"] + report["notes"]:
            assert sentence in text
        for table in report["tables"]:
            first_row = " ".join(page["texts"][column["texts"][0]] for column in table["columns"])
            assert " ".join(first_row.split()) in text.partition(table["title"])[2], table["title"]


@each_file
def test_profiles_add_up_to_the_figures(path):
    module = hlotext.parse_file(path)
    for profile, total in (
        (module.cost_profile("folded"), module.cost()["flops"]),
        (module.memory_profile("folded"), module.memory()["peak_bytes"]),
    ):
        assert sum(int(line.split()[-1]) for line in profile.splitlines()) == total


@each_file
def test_stats_and_find_agree_with_the_analyses(path):
    module = hlotext.parse_file(path)
    stats, memory = module.stats(), module.memory()

    def facts(collectives):
        return sorted((c["name"], c["bytes"], c["group_size"]) for c in collectives)

    assert facts(stats["collectives"]) == facts(module.collectives()["collectives"])
    assert stats["parameter_bytes"] <= memory["argument_bytes"]
    for buffer in memory["buffers"]:
        if buffer["source"]:
            assert buffer["name"] in {found.name for found in module.find(source=buffer["source"])}


def test_xlas_allocation_holds_until_the_module_is_edited():
    module = hlotext.read(ROOT / "testdata/costs/sort.txt")
    assert module.memory()["allocated_bytes"] == 524288
    hlotext.Editor(module).rename_module("edited")
    assert module.memory()["allocated_bytes"] is None


def test_an_out_of_memory_report_has_its_type():
    report = hlotext.memory_report((ROOT / "examples/out_of_memory.txt").read_text())
    assert not faults(report, reports.MemoryReport)
    assert report["listed_bytes"] == 4 << 30
    with pytest.raises(hlotext.ParseError):
        hlotext.memory_report("All is well.")


@pytest.mark.parametrize("name", ["gpu", "tpu"])
def test_measured_time_has_its_type_and_agrees_with_the_command(name):
    path = ROOT / f"testdata/forms/{name}.xplane.pb"
    [module] = hlotext.time(path, by="opcode", bandwidth=1e9)
    assert not faults(module, reports.ModuleTime)
    assert module == json.loads(hlo("time", "--json", "--by=opcode", "--bandwidth=1G", path))
    stacks = hlotext.time_profile(path, "folded").splitlines()
    assert sum(int(line.split()[-1]) for line in stacks) == round(module["seconds"] * 1e9)
