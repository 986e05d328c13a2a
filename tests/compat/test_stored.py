"""What release 0.1.0 pickled of stored.hlo. The file is never recorded again."""

import pickle
from pathlib import Path

HERE = Path(__file__).parent


def test_the_pickle_opens():
    module = pickle.loads((HERE / "stored.pickle").read_bytes())
    assert str(module) == (HERE / "stored.txt").read_text()
