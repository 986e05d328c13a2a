#!/usr/bin/env bash
# usage: run.sh wheel | packaging | sources | release [WHEEL]
# Installs the Python package as users do. `packaging` does that from its `sources`, unoptimised, and
# as the wheel of a `release`. `wheel` is the first step of `sources`.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

builders=(pip 'scikit-build-core>=1.0')
need_compiler cmake ninja-build git
have micromamba || need python3-dev
need_python "${builders[@]}" "$nanobind" pytest numpy 'jax==0.10.2' 'jaxlib==0.10.2'
python=$python_env/bin/python

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore

# unoptimised FOLDER COMMAND...: runs a build of sources that lie in FOLDER. All share their objects.
unoptimised() (
  use_ccache "$1"
  SKBUILD_BUILD_DIR=out/python/build SKBUILD_CMAKE_BUILD_TYPE=None "${@:2}"
)

# Leaves in out/python/dist what `pip wheel .` makes.
build_wheel() {
  rm -rf "$root/out/python/dist"
  unoptimised "$root" "$python" -m pip wheel --quiet --no-build-isolation --no-deps \
    --wheel-dir "$root/out/python/dist" "$root"
}

# use_wheel WHEEL FOLDER: installs it there, for the project's Python.
use_wheel() {
  rm -rf "$2"
  "$python" -m pip install --quiet --no-deps --target "$2" "$1"
  export PYTHONPATH=$2 PATH=$2/bin:$PATH
}

# probe PYTHON...: checks what is installed for it.
probe() { "$@" -I "$root/tests/packaging/probe.py"; }

# probe_wheel VERSION WHEEL: in an environment that has only that version of Python.
probe_wheel() {
  local fresh=$scratch/fresh
  need_conda "$cache/conda-bare$1" "python=$1"
  "$cache/conda-bare$1/bin/python" -m venv --clear --without-pip "$fresh"
  "$python" -m pip --python "$fresh/bin/python" install --quiet --no-deps "$2"
  probe "$fresh/bin/python"
}

# probe_source VERSION SOURCE: builds and installs it with that version of Python.
probe_source() {
  local tools=$cache/conda-build$1 fresh=$scratch/fresh
  need_conda "$tools" "python=$1" "${builders[@]}" "$nanobind"
  "$tools/bin/python" -m venv --clear --without-pip --system-site-packages "$fresh"
  TMPDIR=$scratch unoptimised "$scratch" \
    "$fresh/bin/python" -m pip install --quiet --no-build-isolation --no-deps "$2"
  probe "$fresh/bin/python"
}

run_wheel() {
  build_wheel
  probe_wheel 3.14 "$root"/out/python/dist/*.whl
}

# The git URL gives the commit at HEAD, so that install does not see uncommitted changes.
run_sources() {
  run_wheel
  need_python python-build
  "$python" -m build --quiet --sdist --no-isolation --outdir "$scratch" "$root"
  local junk
  junk=$(tar -tf "$scratch"/*.tar.gz | cut -d/ -f2- |
    grep -vxFf <(echo PKG-INFO && git -C "$root" ls-files ':!tests' ':!*.bazel') || true)
  [[ ! $junk ]] || die "the sdist should not have: $junk"
  probe_source 3.10 "$scratch"/*.tar.gz
  probe_source 3.11 "git+file://$root"
}

run_release() {
  if ((!$#)); then
    "$root/tools/wheel.sh"
    set -- "$root"/out/dist/*.whl
  fi
  [[ $1 == *-cp312-abi3-*manylinux_2_17_x86_64*.whl ]] || die "$1 has the wrong tags"
  probe_wheel 3.12 "$1"
  probe_wheel 3.14 "$1"
  # The tag promises glibc 2.17, which is what the compiler came with.
  local old=$cache/conda-wheel/x86_64-conda-linux-gnu/sysroot/lib64
  local loader=("$old/ld-linux-x86-64.so.2" --library-path "$old:$cache/conda-bare3.14/lib")
  "${loader[@]}" "$scratch/fresh/bin/hlo" check "$root/examples/normalize.hlo"
  probe "${loader[@]}" "$scratch/fresh/bin/python"

  use_wheel "$1" "$scratch/site"
  cd "$root"
  "$python" -m pytest --quiet
}

run_packaging() {
  run_sources
  run_release
}

"run_$1" "${@:2}"
