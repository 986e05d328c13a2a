"""Stand-ins for the repositories that Bazel itself downloads, so that a build needs no network."""

def _forward(rules):
    """Returns a .bzl file whose macros call the native rules of the same names."""
    return "".join(["def {0}(**kwargs):\n    native.{0}(**kwargs)\n".format(rule) for rule in rules])

_STAND_INS = {
    "bazel_skylib": {
        "BUILD": "",
        "bzl_library.bzl": "def bzl_library(**kwargs):\n    pass\n",
    },
    "remote_coverage_tools": {
        "BUILD": "".join([
            "filegroup(name = '{}', visibility = ['//visibility:public'])\n".format(name)
            for name in ["coverage_report_generator", "lcov_merger"]
        ]),
    },
    "rules_cc": {
        "cc/BUILD": "",
        "cc/defs.bzl": _forward([
            "cc_binary",
            "cc_import",
            "cc_library",
            "cc_proto_library",
            "cc_test",
            "cc_toolchain",
            "cc_toolchain_suite",
        ]),
    },
    "rules_java": {
        "java/BUILD": "",
        "java/defs.bzl": _forward([
            "java_binary",
            "java_import",
            "java_library",
            "java_runtime",
            "java_test",
            "java_toolchain",
        ]),
    },
    "rules_python": {
        "python/BUILD": "",
        "python/defs.bzl": _forward(["py_binary", "py_library", "py_runtime", "py_test"]),
    },
}

def _stand_in_repository(ctx):
    for path, text in ctx.attr.files.items():
        ctx.file(path, text, executable = False)

_stand_in = repository_rule(
    implementation = _stand_in_repository,
    attrs = {"files": attr.string_dict(doc = "The text of each file, by path.")},
)

def offline_stand_ins():
    """Declares the stand-ins. A workspace that can download the real repositories needs none."""
    for name, files in _STAND_INS.items():
        _stand_in(name = name, files = files)
