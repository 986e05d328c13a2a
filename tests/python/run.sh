#!/usr/bin/env bash
# usage: run.sh test [PYTEST_ARGS] | stubs | packaging
# Builds the Python package, unoptimised, and then tests it, rewrites its stubs, or installs it as
# users do. ccache lets all three share one compilation.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

need_compiler cmake ninja-build git
need_nanobind
need_python pip pytest numpy 'scikit-build-core>=1.0' 'jax==0.10.2' 'jaxlib==0.10.2'
python=$python_env/bin/python

use_ccache "$root"
export SKBUILD_BUILD_DIR=out/python/build SKBUILD_CMAKE_BUILD_TYPE=None
export PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
site=$root/out/python/site

# Leaves a wheel in out/python/dist.
build_wheel() {
  rm -rf "$root/out/python/dist"
  "$python" -m pip wheel --quiet --no-build-isolation --no-deps \
    --wheel-dir "$root/out/python/dist" "$root"
}

# install_in FOLDER WHAT
install_in() {
  rm -rf "$1"
  "$python" -m pip install --quiet --no-build-isolation --no-deps --target "$1" "$2"
}

build_and_install() {
  build_wheel
  install_in "$site" "$root"/out/python/dist/*.whl
  export PYTHONPATH=$site PATH=$site/bin:$PATH
}

run_test() {
  build_and_install
  cd "$root"
  "$python" -m pytest --quiet "$@"
}

run_stubs() {
  build_and_install
  "$python" "$root/tests/python/stubs.py" >"$root/python/hlotext/_core.pyi"
}

# use PYTHON HLO
use() {
  "$1" "$root/examples/list_collectives.py" "$root/examples/normalize.hlo" | grep -F all-reduce
  "$2" check "$root/examples/normalize.hlo"
}

# The second install fetches the commit at HEAD, so it does not see uncommitted changes.
run_packaging() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  build_wheel
  cd "$scratch"

  "$python" -m venv --without-pip bare
  "$python" -m pip --python bare/bin/python install --quiet --no-deps "$root"/out/python/dist/*.whl
  use bare/bin/python bare/bin/hlo

  use_ccache "$scratch"
  TMPDIR=$scratch install_in cloned "git+file://$root"
  PYTHONPATH=cloned use "$python" cloned/bin/hlo
}

"run_$1" "${@:2}"
