"""Macros for hlotext's C++ targets.

They carry the compiler flags themselves, because a workspace that depends on
ours does not read our .bazelrc.
"""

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
    native.cc_library(
        name = name,
        srcs = srcs,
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
    native.cc_binary(name = name, srcs = srcs, copts = _COPTS + copts, **kwargs)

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
    native.cc_test(
        name = name,
        srcs = native.glob(["**/*_test.cc"]) if srcs == None else srcs,
        deps = deps + ([] if main in deps else [main]),
        copts = _COPTS + copts,
        size = size,
        **kwargs
    )
