#!/usr/bin/env bash
# usage: run.sh [bazel4] [bazel7] [cmake] [python]
# Builds and runs consumer/, a user's project, in a folder outside the checkout.
# The Bazel tests fetch the commit at HEAD, so they do not see uncommitted changes.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

# bazel_consumer BAZEL FLAG...
# Each target is compiled as one file: file by file would take a fifth of the time that CI has.
bazel_consumer() {
  need_compiler libgmock-dev git
  sed -i.template -e "s|@REMOTE@|file://$root|" -e "s|@COMMIT@|$(git -C "$root" rev-parse HEAD)|" WORKSPACE
  "$1" --batch --output_base="$PWD.output" test --cxxopt=-std=c++20 ${CI:+--copt=-Werror} \
    --define=hlo_unity=true --copt=-Wno-subobject-linkage \
    --spawn_strategy=local --test_output=errors --show_progress_rate_limit=30 "${@:2}"
}

test_bazel4() {
  need bazel-bootstrap
  # This Bazel and this abseil build the library itself, so here every target is analysed, and
  # only a small one is built.
  bazel_consumer bazel --nosandbox_debug //:shape_test
  bazel --batch --output_base="$PWD.output" build --nobuild --nosandbox_debug //:all @hlotext//cli:hlo
}

test_bazel7() {
  # Two environments, because conda-forge's Bazel pins an older abseil.
  need_conda "$cache/bazel7" bazel=7
  need_conda "$cache/abseil" 'libabseil>=20260526'
  JAVA_HOME=$cache/bazel7/lib/jvm PKG_CONFIG_PATH=$cache/abseil/lib/pkgconfig \
    bazel_consumer "$cache/bazel7/bin/bazel" --noenable_bzlmod --dynamic_mode=off //:all
  # It would pass on the system's abseil too, so show that this was not used.
  ldd bazel-bin/library_test | grep -F "$cache/abseil/lib/libabsl_status."
}

test_cmake() {
  need_compiler libgmock-dev cmake ninja-build
  # Unoptimised, and so mostly compiled already for the Python package.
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

test_python() { "$root/tests/python/run.sh" packaging; }

(($#)) || set -- bazel4 bazel7 cmake python
for name; do
  declare -F "test_$name" >/dev/null || die "there is no packaging test named $name"
  cp -R "$root/tests/packaging/consumer" "$scratch/$name"
  cp "$root/tests/compat/released_test.cc" "$scratch/$name"
  cd "$scratch/$name"
  "test_$name"
done
