"""hlotext's dependencies, taken from the libraries installed on the system."""

load(":pkg_config.bzl", "pkg_config_repository")

# The targets under //absl/FOLDER whose pkg-config module is absl_NAME.
_ABSEIL = {
    "algorithm": ["algorithm"],
    "base": ["base", "config", "core_headers", "dynamic_annotations", "endian"],
    "cleanup": ["cleanup"],
    "container": [
        "btree",
        "fixed_array",
        "flat_hash_map",
        "flat_hash_set",
        "inlined_vector",
        "node_hash_map",
        "node_hash_set",
    ],
    "functional": ["any_invocable", "bind_front", "function_ref"],
    "hash": ["hash"],
    "memory": ["memory"],
    "numeric": ["bits", "int128"],
    "status": ["status", "statusor"],
    "strings": ["cord", "str_format", "strings"],
    "synchronization": ["synchronization"],
    "time": ["time"],
    "types": ["span"],
}

# The targets whose module has another name.
_ABSEIL_RENAMED = {
    "absl/algorithm:container": ["absl_algorithm_container"],
    "absl/flags:commandlineflag": ["absl_flags_commandlineflag"],
    "absl/flags:config": ["absl_flags_config"],
    "absl/flags:flag": ["absl_flags"],
    "absl/flags:marshalling": ["absl_flags_marshalling"],
    "absl/flags:parse": ["absl_flags_parse"],
    "absl/flags:reflection": ["absl_flags_reflection"],
    "absl/flags:usage": ["absl_flags_usage"],
    "absl/strings:string_view": ["absl_strings"],
}

def _abseil_targets():
    targets = dict(_ABSEIL_RENAMED)
    for folder, names in _ABSEIL.items():
        for name in names:
            targets["absl/{}:{}".format(folder, name)] = ["absl_" + name]
    return targets

def _installed(name, header_folders, targets):
    if not native.existing_rule(name):
        pkg_config_repository(name = name, header_folders = header_folders, targets = targets)

def hlotext_deps():
    """Declares those of hlotext's dependencies that the workspace has not declared."""
    _installed("abseil-cpp", ["absl"], _abseil_targets())
    _installed("re2", ["re2"], {":re2": ["re2"]})

    # These two are headers alone, in the compiler's own search path.
    _installed("nlohmann_json", [], {":json": ["nlohmann_json"]})
    _installed("protozero", [], {":protozero": []})

    _installed("zlib", ["zconf.h", "zlib.h"], {":zlib": ["zlib"]})
    _installed("zstd", ["zstd.h", "zstd_errors.h"], {":zstd": ["libzstd"]})
    _installed("googletest", ["gmock", "gtest"], {
        ":gtest": ["gmock"],
        ":gtest_main": ["gmock_main"],
    })
    _installed("google_benchmark", ["benchmark"], {
        ":benchmark": ["benchmark"],
        ":benchmark_main": ["-lbenchmark_main", "benchmark"],
    })
