"""Lifetimes, threads, processes and misuse. A failure here may be a crash."""

import contextlib
import gc
import inspect
import multiprocessing
import pickle
import random
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import hlotext
import pytest


def chain(length):
    lines = (f"v{i + 1} = f32[] negate(v{i})\n" for i in range(length))
    return f"ENTRY e {{ v0 = f32[] parameter(0)\n{''.join(lines)} }}"


def test_a_handle_keeps_its_module_alive(sample_path):
    root = hlotext.parse_file(sample_path).entry.root
    editor = hlotext.Editor(hlotext.parse_file(sample_path))
    diff = hlotext.diff(hlotext.parse(chain(1)), hlotext.parse(chain(2)))
    gc.collect()
    assert root.attributes["to_apply"].root.opcode == "add"
    assert editor.add_computation("new").module.name == "sample"
    assert diff.computations[0].after.name == "e"


def test_an_erased_handle_raises(module):
    editor = hlotext.Editor(module)
    computation = editor.clone(module.computations[0])
    root = computation.root
    editor.erase(computation)
    assert root.is_erased and root in {root} and "erased" in repr(computation)
    for use in [
        lambda: root.name,
        lambda: str(root),
        lambda: root.extract(),
        lambda: computation.instructions,
        lambda: editor.set_root(root),
        lambda: editor.set_attribute(module.entry.root, "to_apply", computation),
    ]:
        with pytest.raises(hlotext.ErasedError):
            use()


def test_parsing_lets_other_threads_run():
    text = chain(50000)
    events = []
    parser = threading.Thread(target=lambda: (hlotext.parse(text), events.append("parsed")))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # So the GIL moves only when it is given up.
    try:
        parser.start()
        events.append("ran")
        parser.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["ran", "parsed"]


def test_readers_see_whole_edits():
    module = hlotext.parse(chain(200))
    editor = hlotext.Editor(module)

    def edit():
        for old in module.entry.instructions[1:]:
            editor.replace(old, editor.add_instruction(module.entry, "abs", old.operands))

    def read():
        return [hlotext.parse(str(module)).verify() + module.verify() for _ in range(20)]

    with ThreadPoolExecutor(4) as pool:
        readers = [pool.submit(read) for _ in range(3)]
        pool.submit(edit).result()
    assert all(errors == [] for reader in readers for errors in reader.result())
    assert len(module.find(opcode="abs")) == 200


def run(program):
    prelude = f"import hlotext, os, signal, threading, time\ntext = {chain(1000)!r}\n"
    done = subprocess.run(
        [sys.executable, "-c", prelude + program], capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    "call",
    ["hlotext.parse(text)", "module.verify()", "module.stats()", "module.entry.root.metadata"],
)
def test_exit_with_daemon_threads_in_a_call(call):
    run(f"""
module = hlotext.parse(text)
def work():
    while True: {call}
for _ in range(4): threading.Thread(target=work, daemon=True).start()
time.sleep(0.05)""")


def test_a_child_can_use_a_module_that_was_being_read_at_the_fork():
    run("""
module = hlotext.parse(text)
def work():
    while True: module.verify()
for _ in range(4): threading.Thread(target=work, daemon=True).start()
signal.alarm(120)
for _ in range(10):
    time.sleep(0.005)
    if (child := os.fork()) == 0:
        signal.alarm(60)
        hlotext.Editor(module).rename_module("child")
        os._exit(0 if "child" in str(module) else 1)
    assert os.waitpid(child, 0)[1] == 0""")


def test_a_fork_waits_for_a_search_whose_threads_need_the_gil(root):
    run(f"""
def work():
    while True: hlotext.history({str(root / "testdata/cli/dump")!r}, name="copy")
threading.Thread(target=work, daemon=True).start()
signal.alarm(120)
for _ in range(20):
    time.sleep(0.002)
    if (child := os.fork()) == 0: os._exit(0)
    assert os.waitpid(child, 0)[1] == 0""")


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_keeps_values_and_order(module, protocol):
    values = [
        hlotext.Literal([1]),
        hlotext.Shape("f32[2]"),
        module.entry.root.attributes.get("dimensions"),
    ]
    assert pickle.loads(pickle.dumps(values, protocol)) == values
    again = pickle.loads(pickle.dumps(module, protocol))
    assert str(again) == str(module)
    assert [i.name for i in again.instructions] == [i.name for i in module.instructions]


def test_a_pickle_of_the_first_release_opens(module):
    stored = pickle.loads(Path(__file__).with_name("sample_v1.pickle").read_bytes())
    assert str(stored) == str(module)


def test_a_pickle_of_a_later_release_says_so():
    with pytest.raises(hlotext.Error, match="later release"):
        hlotext.Module.__new__(hlotext.Module).__setstate__((99, b""))


def test_functions_modules_and_errors_cross_processes(module, sample_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(hlotext.parse_file, sample_path).result().is_equivalent(module)
        assert pool.submit(hlotext.Module.fingerprint, module).result() == module.fingerprint()
        with pytest.raises(hlotext.ParseError) as raised:
            pool.submit(hlotext.parse, "not HLO").result()
        assert raised.value.diagnostics


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_any_call_with_any_arguments_returns_or_raises(module):
    editor = hlotext.Editor(module)
    erased = editor.clone(module.entry.root)
    editor.erase(erased)
    other = module.clone()
    objects = [module, editor, erased, other.entry, hlotext.diff(module, other)]
    objects += [*module.computations, *module.entry.instructions, module.entry.root.shape]
    objects += [hlotext.Literal([1]), hlotext.Sharding("{manual}"), hlotext.ReplicaGroups("{}")]
    objects += [kind.__new__(kind) for kind in dict.fromkeys(map(type, objects))]
    arguments = [*objects, None, 0, -1, 2**70, 0.5, "", "\0\udcff", "\ud800", b"\xff", [], {1: 2}]
    arguments += [[None], [[-1]], [erased], [(1,) * 7], "f32[]", "tuple", hlotext.RawText("1")]
    arguments += ["window", "sharding", "to_apply", "dimensions", "control-predecessors"]
    choose = random.Random(0)
    for target in objects:
        for name in vars(type(target)).keys() - {"__new__", "__module__", "__doc__"}:
            is_property = isinstance(inspect.getattr_static(target, name), property)
            for _ in range(1 if is_property else 1500 if target is editor else 20):
                with contextlib.suppress(TypeError, ValueError, LookupError):
                    getattr(target, name)(*choose.choices(arguments, k=choose.randrange(4)))
    assert len(hlotext.parse(str(module)).instructions) == len(module.instructions)
