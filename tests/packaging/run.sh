#!/usr/bin/env bash
# usage: run.sh [bazel4] [bazel7] [bzlmod] [cmake] [wheel] [python]
# Builds and runs consumer/, a user's project, in a folder outside the checkout.
# The Bazel tests fetch the commit at HEAD, so they do not see uncommitted changes.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

# Each target is compiled as one file: file by file would take a fifth of the time that CI has.
test_flags=(--cxxopt=-std=c++20 ${CI:+--copt=-Werror} --define=hlo_unity=true --copt=-Wno-subobject-linkage --spawn_strategy=local
  --test_output=errors --show_progress_rate_limit=30)

# bazel_consumer BAZEL COMMAND ARGS...
bazel_consumer() {
  need_compiler libgmock-dev git
  sed -i -e "s|@REMOTE@|file://$root|" -e "s|@COMMIT@|$(git -C "$root" rev-parse HEAD)|" WORKSPACE MODULE.bazel
  "$1" --batch --output_base="$PWD.output" "${@:2}"
}

bazel7() {
  need_conda "$cache/bazel7" bazel=7
  JAVA_HOME=$cache/bazel7/lib/jvm bazel_consumer "$cache/bazel7/bin/bazel" "$@"
}

test_bazel4() {
  need bazel-bootstrap
  # This Bazel and this abseil build the library itself, so here every target is analysed, and
  # only a small one is built.
  bazel_consumer bazel test "${test_flags[@]}" --nosandbox_debug //:shape_test
  bazel_consumer bazel build --nobuild --nosandbox_debug //:all @hlotext//cli:hlo
}

test_bazel7() {
  # It has an environment of its own, because conda-forge's Bazel pins an older abseil.
  need_conda "$cache/abseil" 'libabseil>=20260526'
  PKG_CONFIG_PATH=$cache/abseil/lib/pkgconfig bazel7 test "${test_flags[@]}" --noenable_bzlmod --dynamic_mode=off //:all
  # It would pass on the system's abseil too, so show that this was not used.
  ldd bazel-bin/library_test | grep -F "$cache/abseil/lib/libabsl_status."
}

# The registry's modules are what WORKSPACE makes of the installed libraries.
test_bzlmod() {
  bazel7 build --noenable_bzlmod --nobuild //:all @hlotext//cli:hlo
  local installed protozero=$PWD.protozero
  installed=$(bazel7 info --noenable_bzlmod install_base)
  python3 "$root/tests/packaging/registry.py" "$PWD.registry" "$root/MODULE.bazel" "$installed/embedded_tools/MODULE.bazel" \
    <(echo 'bazel_dep(name = "platforms", version = "0.0.7") # Bazel 7 asks for this by itself.') \
    -- "$installed/platforms" "$PWD.output"/external/{abseil-cpp,googletest,nlohmann_json,re2,rules_cc,zlib,zstd}
  local flags=(--noenable_workspace --registry="file://$PWD.registry" --experimental_repository_disable_download)
  # Git may reach only this machine, which shows that the library does not fetch protozero.
  export GIT_ALLOW_PROTOCOL=file
  bazel7 test "${test_flags[@]}" "${flags[@]}" //:shape_test
  bazel7 build --nobuild "${flags[@]}" //:all
  mkdir -p "$protozero/include"
  ln -s /usr/include/protozero "$protozero/include"
  cp "$root/bazel/protozero.BUILD" "$protozero/BUILD.bazel"
  touch "$protozero/REPO.bazel"
  bazel7 build "${flags[@]}" --override_repository="hlotext~~_repo_rules~protozero=$protozero" --nobuild @hlotext//cli:hlo
}

test_cmake() {
  need_compiler libgmock-dev cmake ninja-build
  # It is unoptimised, and so shares its objects with the wheel.
  use_ccache "$root"
  local library=$root/out/cmake/build
  cmake -G Ninja -S "$root" -B "$library" -DCMAKE_BUILD_TYPE=None
  cmake --build "$library"
  cmake --install "$library" --prefix "$PWD/prefix" >/dev/null
  rm -r "$library"
  cmake -G Ninja -S . -B build -DCMAKE_PREFIX_PATH="$PWD/prefix"
  cmake --build build
  (cd build && ctest --output-on-failure)
  prefix/bin/hlo fmt - <<<'ENTRY main { ROOT x = f32[2] parameter(0) }' | grep -F 'f32[2]{0} parameter(0)'
}

test_wheel() { "$root/tests/packaging/python.sh" wheel; }
test_python() { "$root/tests/packaging/python.sh" packaging; }

(($#)) || set -- bazel4 bazel7 bzlmod cmake python
for name; do
  declare -F "test_$name" >/dev/null || die "there is no packaging test named $name"
  cp -R "$root/tests/packaging/consumer" "$scratch/$name"
  cp "$root/tests/compat/released_test.cc" "$scratch/$name"
  cd "$scratch/$name"
  ("test_$name")
done
