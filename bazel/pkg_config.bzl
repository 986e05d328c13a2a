"""A repository rule that gives an installed library its usual Bazel labels."""

_HEADERS = """
cc_library(
    name = "headers",
    hdrs = glob(["include/**"]),
    includes = ["include"],
    visibility = ["//:__subpackages__"],
)
"""

_LIBRARY = """
cc_library(
    name = {name},
    defines = {defines},
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
    deps = ["//:headers"],
)
"""

def _pkg_config(ctx, *args):
    result = ctx.execute(["pkg-config"] + list(args))
    if result.return_code != 0:
        fail("@{} is not installed (see hlotext's docs/building.md): {}".format(ctx.name, result.stderr))
    return [word for word in result.stdout.strip().split(" ") if word]

def _library(ctx, name, spec):
    modules = [word for word in spec if not word.startswith("-")]
    flags = [word for word in spec if word.startswith("-")] + _pkg_config(ctx, "--libs", "--static", *modules)

    # pkg-config names a folder only if it is not a system one, which the loader would not search.
    rpaths = ["-Wl,-rpath," + flag[2:] for flag in flags if flag.startswith("-L")]
    defines = [flag[2:] for flag in _pkg_config(ctx, "--cflags", *modules) if flag.startswith("-D")]
    return _LIBRARY.format(name = repr(name), defines = defines, linkopts = flags + rpaths)

def _pkg_config_repository(ctx):
    include_dir = " ".join(_pkg_config(ctx, "--variable=includedir", ctx.attr.targets.values()[0][-1]))
    for folder in ctx.attr.header_folders:
        ctx.symlink(include_dir + "/" + folder, "include/" + folder)

    packages = {"": _HEADERS}
    for label, spec in ctx.attr.targets.items():
        package, name = label.split(":")
        packages[package] = packages.get(package, "") + _library(ctx, name, spec)
    for package, text in packages.items():
        ctx.file((package or ".") + "/BUILD.bazel", text, executable = False)

pkg_config_repository = repository_rule(
    implementation = _pkg_config_repository,
    attrs = {
        "header_folders": attr.string_list(doc = "The library's folders under its include directory."),
        "targets": attr.string_list_dict(doc = "For each PACKAGE:NAME, linker flags and then pkg-config modules."),
    },
    configure = True,
    environ = ["PKG_CONFIG_PATH"],
)
