import hlotext


def scheduled(first, second):
    return hlotext.parse(f"HloModule m, is_scheduled=true e {{ {first} {second} r = add(a, b) }}")


def test_a_diff_says_what_it_left_out():
    steps = ["a = f32[9] constant({...})", "b = f32[9] parameter(0)"]
    before, after = scheduled(*steps), scheduled(*reversed(steps))
    diff = hlotext.diff(before, after)
    assert not diff and (diff.uncompared_constants, diff.ignored_moves) == (1, 1)
    diff = hlotext.diff(before, after, schedule=True)
    assert diff and diff.ignored_moves == 0 and "schedule: " in str(diff)
