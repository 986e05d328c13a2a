"""Macros for hlotext's C++ targets.

They carry the compiler flags themselves, because a workspace that depends on
ours does not read our .bazelrc.
"""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

_COPTS = [
    "-std=c++20",
    "-fno-exceptions",
    "-Wall",
    "-Wextra",
    "-Wimplicit-fallthrough",
    "-Wnon-virtual-dtor",
    # Tables name only the fields that differ from the default.
    "-Wno-missing-field-initializers",
]

_HEADERS = ["**/*.h", "**/*.def"]

def _joined_under_unity(name, srcs):
    """Returns `srcs`, with the .cc files joined into one under --config=unity."""
    sources = [src for src in srcs if src.endswith(".cc")]
    if len(sources) < 2:
        return srcs
    joined = name + ".unity.cc"
    native.genrule(
        name = name + "_unity",
        srcs = sources,
        outs = [joined],
        cmd = """awk 'FNR == 1 { print "#line 1 \\"" FILENAME "\\"" } { print }' $(SRCS) > $@""",
        tags = ["manual"],
        visibility = ["//visibility:private"],
    )
    return select({
        str(Label("//bazel:unity")): [joined] + [src for src in srcs if src not in sources],
        "//conditions:default": srcs,
    })

def hlo_library(name, srcs = None, hdrs = None, copts = [], **kwargs):
    """A library whose headers are included as "hlo/FOLDER/x.h".

    Args:
      name: the target's name.
      srcs: by default, the package's .cc files other than main.cc and tests.
      hdrs: by default, the package's .h and .def files.
      copts: flags that follow, and so override, the project's.
      **kwargs: passed to cc_library.
    """
    if srcs == None:
        srcs = native.glob(["**/*.cc"], exclude = ["main.cc", "**/*_test.cc"], allow_empty = True)
    if hdrs == None:
        hdrs = native.glob(_HEADERS, allow_empty = True)
    cc_library(
        name = name,
        srcs = _joined_under_unity(name, srcs),
        hdrs = hdrs,
        copts = _COPTS + copts,
        include_prefix = ("hlo/" + native.package_name()).rstrip("/"),
        **kwargs
    )

def hlo_binary(name, srcs = ["main.cc"], copts = [], **kwargs):
    """A program. Its headers, if it has any, belong in an hlo_library.

    Args:
      name: the target's name.
      srcs: the program's .cc files.
      copts: flags that follow, and so override, the project's.
      **kwargs: passed to cc_binary.
    """
    cc_binary(name = name, srcs = _joined_under_unity(name, srcs), copts = _COPTS + copts, **kwargs)

def hlo_test(name, srcs = None, deps = [], copts = [], size = "medium", **kwargs):
    """One GoogleTest program. Helpers with headers belong in an hlo_library.

    Args:
      name: the target's name.
      srcs: by default, the package's *_test.cc files.
      deps: what the tests use; GoogleTest's main() is added.
      copts: flags that follow, and so override, the project's.
      size: Bazel's test size.
      **kwargs: passed to cc_test.
    """
    main = "@googletest//:gtest_main"
    cc_test(
        name = name,
        srcs = _joined_under_unity(name, srcs or native.glob(["**/*_test.cc"])),
        deps = deps + ([] if main in deps else [main]),
        copts = _COPTS + copts,
        size = size,
        **kwargs
    )
