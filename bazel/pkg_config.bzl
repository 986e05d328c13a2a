"""A repository rule that gives an installed library its usual Bazel labels."""

_HEADERS = """
package(default_visibility = ["//:__subpackages__"])

cc_library(name = "headers", hdrs = glob(["include/**"]), includes = ["include"])
"""
_MODULE = 'cc_library(name = "{}.pc", defines = {}, linkopts = {}, deps = {})\n'
_TARGET = 'cc_library(name = "{}", linkopts = {}, deps = {}, visibility = ["//visibility:public"])\n'

# Starlark's loops need a bound.
_MOST_MODULES = 1000

def _pkg_config(ctx, option, module):
    """Returns the answer for `module` alone, where pkg-config can leave its requirements out.

    pkgconf 1.8 follows every path through them, which takes a minute for abseil.
    """
    result = ctx.execute(["pkg-config", option, module], environment = {"PKG_CONFIG_MAXIMUM_TRAVERSE_DEPTH": "2"})
    if result.return_code != 0:
        fail("@{} is not installed (see hlotext's docs/building.md): {}".format(ctx.name, result.stderr))
    return result.stdout.strip()

def _flags(ctx, option, module):
    return [flag for flag in _pkg_config(ctx, option, module).split(" ") if flag]

def _labels(modules):
    return ["//:headers"] + ["//:{}.pc".format(module) for module in modules]

def _module_libraries(ctx, roots):
    """Returns the text of one library for each module in `roots`, and each that they require."""
    libraries = {}
    pending = {module: None for module in roots}
    for _ in range(_MOST_MODULES):
        if not pending:
            break
        module, _ = pending.popitem()
        required = {line.split(" ")[0]: None for line in _pkg_config(ctx, "--print-requires", module).splitlines()}
        required.pop(module, None)  # Some of abseil's modules require themselves.
        defines = [flag[2:] for flag in _flags(ctx, "--cflags", module) if flag.startswith("-D")]
        linkopts = _flags(ctx, "--libs", module)

        # pkg-config names a folder only if it is not a system one, so the loader would not search it.
        linkopts += ["-Wl,-rpath," + flag[2:] for flag in linkopts if flag.startswith("-L")]
        libraries[module] = _MODULE.format(module, defines, linkopts, _labels(required))
        pending.update({name: None for name in required if name not in libraries})
    return "".join(libraries.values())

def _pkg_config_repository(ctx):
    packages = {}
    roots = []
    for label, words in ctx.attr.targets.items():
        package, name = label.split(":")
        packages[package] = packages.get(package, "") + _TARGET.format(name, words[:-1], _labels(words[-1:]))
        roots += words[-1:]
    packages[""] = _HEADERS + _module_libraries(ctx, roots) + packages.get("", "")
    for package, text in packages.items():
        ctx.file((package or ".") + "/BUILD.bazel", text, executable = False)

    for folder in ctx.attr.header_folders:
        ctx.symlink(_pkg_config(ctx, "--variable=includedir", roots[0]) + "/" + folder, "include/" + folder)

pkg_config_repository = repository_rule(
    implementation = _pkg_config_repository,
    attrs = {
        "header_folders": attr.string_list(doc = "The library's folders or files under its include directory."),
        "targets": attr.string_list_dict(doc = "For each PACKAGE:NAME, any linker flags, then its pkg-config module."),
    },
    configure = True,
    environ = ["PKG_CONFIG_PATH"],
)
