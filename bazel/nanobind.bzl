"""@nanobind, from the Python that HLOTEXT_PYTHON names. Only our own tests need it."""

_BUILD = """
cc_library(
    name = "nanobind",
    srcs = ["package/src/nb_combined.cpp"],
    textual_hdrs = glob(["package/ext/**/*.h", "package/include/**", "package/src/*", "python/**/*.h"]),
    copts = ["-fvisibility=hidden", "-fno-strict-aliasing", "-w"],
    defines = ["NB_DOMAIN=hlotext", "Py_LIMITED_API=0x030C0000"] if {} else ["NB_DOMAIN=hlotext"],
    includes = ["package/ext/robin_map/include", "package/include", "python"],
    visibility = ["//visibility:public"],
)
"""

_QUESTION = """
import nanobind, sys, sysconfig
print(nanobind.__path__[0], sysconfig.get_path("include"), sys.version_info >= (3, 12), sep="\\n")
"""

def _nanobind_repository(ctx):
    result = ctx.execute([ctx.os.environ.get("HLOTEXT_PYTHON", "python3"), "-c", _QUESTION])
    if result.return_code != 0:
        fail("nanobind is not installed; `./dev pytest` installs it: " + result.stderr)
    package, headers, has_stable_abi = result.stdout.splitlines()
    ctx.symlink(package, "package")
    ctx.symlink(headers, "python")
    ctx.file("BUILD.bazel", _BUILD.format(has_stable_abi), executable = False)

nanobind_repository = repository_rule(
    implementation = _nanobind_repository,
    environ = ["HLOTEXT_PYTHON"],
)
