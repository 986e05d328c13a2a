"""Shrinks a module for as long as a test passes."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from hlotext._core import Module, Reducer
from hlotext.errors import Error


def reduce(
    module: Module,
    test: Callable[[Module], object],
    *,
    jobs: int = 1,
    on_smaller: Callable[[Module], object] | None = None,
) -> Module:
    """Returns the smallest module found for which `test` is true, as `hlo reduce` does.

    With several `jobs`, tests run on so many threads, and the result is the same. `on_smaller` is
    called with each new best, so that an exception or Ctrl-C need not lose it. Raises Error if
    `module` itself does not pass.
    """
    reducer = Reducer(module)
    if not test(reducer.best()):
        raise Error("the module does not pass the test")
    reported = 0
    with ThreadPoolExecutor(jobs) as pool:
        while True:
            candidates = reducer.propose(jobs)
            if on_smaller and reducer.kept_count() > reported:
                reported = reducer.kept_count()
                on_smaller(reducer.best())
            if not candidates:
                return reducer.best()
            verdicts = pool.map(test, candidates) if jobs > 1 else map(test, candidates)
            reducer.judge([bool(verdict) for verdict in verdicts])
