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

# Every target may use these. CMakeLists.txt has the same list.
_ABSEIL = ["@abseil-cpp//absl/" + name for name in [
    "algorithm:container",
    "base",
    "base:core_headers",
    "container:flat_hash_map",
    "container:flat_hash_set",
    "container:inlined_vector",
    "functional:function_ref",
    "hash",
    "numeric:int128",
    "status",
    "status:statusor",
    "strings",
    "strings:str_format",
    "types:span",
]]

# A folder may depend only on those before it, and the front end on no library but abseil.
# Visibility cannot say so, since users may depend on each of them too.
_FRONT_END = ["base", "shape", "lexer", "ir", "infer", "builder", "parser", "printer", "editor", "verifier"]
_LAYERS = _FRONT_END + ["stablehlo", "report", "analysis", "io", "passes", "lint", "ide", "export"]

def _with_abseil(deps):
    """Returns `deps` and abseil, if they keep to the layers."""
    folder = native.package_name().split("/")[0]
    if folder in _LAYERS:
        allowed = [":", "@abseil-cpp//"] + ["//" + name for name in _LAYERS[:_LAYERS.index(folder) + 1]]
        for dep in deps:
            if not dep.startswith(tuple(allowed + ([] if folder in _FRONT_END else ["@"]))):
                fail("{}/ may not depend on {}".format(folder, dep))
    return deps + [dep for dep in _ABSEIL if dep not in deps]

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

def hlo_library(name, srcs = None, hdrs = None, deps = [], copts = [], **kwargs):
    """A library whose headers are included as "hlo/FOLDER/x.h".

    Args:
      name: the target's name.
      srcs: by default, the package's .cc files other than main.cc and tests.
      hdrs: by default, the package's .h and .def files.
      deps: what it uses beside abseil.
      copts: flags that follow, and so override, the project's.
      **kwargs: passed to cc_library.
    """
    if srcs == None:
        srcs = native.glob(["**/*.cc"], exclude = ["main.cc", "**/*_test.cc"], allow_empty = True)
    if hdrs == None:
        hdrs = native.glob(["**/*.h", "**/*.def"], allow_empty = True)
    cc_library(
        name = name,
        srcs = _joined_under_unity(name, srcs),
        hdrs = hdrs,
        deps = _with_abseil(deps),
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
