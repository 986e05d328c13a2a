from pathlib import Path

import hlotext
import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def sample_path():
    return Path(__file__).with_name("sample.hlo")


@pytest.fixture
def module(sample_path):
    return hlotext.parse_file(sample_path)
