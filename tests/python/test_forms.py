"""Protos, profiles and compressed files."""

import gzip
from pathlib import Path

import hlotext
import pytest

FORMS = Path(__file__).parents[2] / "testdata" / "forms"


def test_reads_a_path_or_bytes_in_any_form():
    text = str(hlotext.read(FORMS / "small.pb"))
    assert "to_apply=%sum" in text
    for name in ("small.pb.gz", "small.pb.zst", "small.snapshot.pb"):
        data = (FORMS / name).read_bytes()
        assert str(hlotext.read(str(FORMS / name))) == text
        assert str(hlotext.read(memoryview(data))) == text
        assert str(hlotext.parse_file(FORMS / name)) == text
    assert str(hlotext.read(gzip.compress(text.encode()))) == text


def test_reads_each_module_of_a_profile():
    profile = FORMS / "two_programs.xplane.pb"
    assert [module.name for module in hlotext.read_all(profile)] == ["jit_double", "jit_scale"]
    with pytest.raises(hlotext.ParseError, match="holds 2 modules"):
        hlotext.read(profile)


def test_a_damaged_proto_raises():
    with pytest.raises(hlotext.ParseError, match="cut short") as caught:
        hlotext.read((FORMS / "small.pb").read_bytes()[:100])
    assert caught.value.diagnostics[0].code == "unexpected-end"


def test_writes_a_proto_or_says_what_it_cannot_hold():
    module = hlotext.read(FORMS / "small.pb")
    assert str(hlotext.read(module.to_proto())) == str(module)
    with pytest.raises(hlotext.Error, match="unknown opcode 'frob'"):
        hlotext.parse("e { x = f32[] frob() }").to_proto()
    with pytest.warns(UserWarning, match="num_partitions"):
        hlotext.parse("HloModule m, num_partitions=2 e { x = f32[] parameter(0) }").to_proto()
