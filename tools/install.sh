# shellcheck shell=bash
# Functions that install what a command lacks. All that they print goes to standard error.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/hlotext

die() {
  echo "error: $*" >&2
  exit 2
}

have() { command -v "$1" >/dev/null; }

# Whether the system has what a Debian package provides, from that package or from elsewhere.
provided() {
  case $1 in
    bazel-bootstrap) have bazel ;;
    pkgconf) have pkg-config ;;
    neovim) have nvim ;;
    g++-aarch64-linux-gnu) have aarch64-linux-gnu-g++ ;;
    qemu-user) have qemu-aarch64 ;;
    ninja-build) have ninja ;;
    python3-venv) python3 -c 'import ensurepip' ;;
    python3-dev) have python3-config ;;
    libabsl-dev) pkg-config --exists absl_statusor ;;
    libre2-dev) pkg-config --exists re2 ;;
    nlohmann-json3-dev) pkg-config --exists nlohmann_json ;;
    libprotozero-dev) g++ -E -x c++ - <<<'#include <protozero/version.hpp>' >/dev/null ;;
    zlib1g-dev) pkg-config --exists zlib ;;
    libzstd-dev) pkg-config --exists libzstd ;;
    libgmock-dev) pkg-config --exists gmock_main ;;
    libbenchmark-dev) pkg-config --exists benchmark ;;
    libclang-rt-19-dev) compgen -G "$(clang-19 -print-resource-dir)/lib/*/libclang_rt.asan*" >/dev/null ;;
    lld-19) have ld.lld-19 ;;
    llvm-19) have llvm-symbolizer-19 ;;
    *) have "$1" ;;
  esac 2>/dev/null
}

# need PACKAGE...: installs those of the Debian packages that are missing.
need() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package; do
    provided "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  have apt-get || die "install your system's equivalents of these Debian packages: ${missing[*]}"
  if ((EUID != 0)); then
    have sudo || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo "${as_root[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  as_root=(flock /etc/apt "${as_root[@]}") # Another command may be installing too.
  # One unreachable source fails the update, though the install may not need it.
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
  "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_compiler() {
  need g++ pkgconf libabsl-dev libre2-dev nlohmann-json3-dev libprotozero-dev zlib1g-dev libzstd-dev "$@"
}

# Unpacks Debian's libraries for 64-bit ARM in a folder of ours, and sets arm_root to that. To
# install them would give the whole system a second architecture.
need_arm_libraries() {
  arm_root=$cache/arm64
  local packages=(libabsl-dev libre2-dev libgmock-dev libgtest-dev zlib1g-dev libzstd-dev) package
  env_has "$arm_root" "${packages[@]}" && return
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User=root
    -o Dir::State="$arm_root/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$arm_root/apt")
  mkdir -p "$arm_root/apt/lists/partial"
  "${apt[@]}" update >&2 || true
  (cd "$arm_root/apt" && "${apt[@]}" download "${packages[@]}" >&2)
  for package in "$arm_root"/apt/*.deb; do dpkg-deb --extract "$package" "$arm_root"; done
  sed -i "s|=/usr|=$arm_root/usr|" "$arm_root"/usr/lib/aarch64-linux-gnu/pkgconfig/*.pc
  env_record "$arm_root" "${packages[@]}"
}

# Whether the environment $1 was asked for the requirements that follow.
env_has() {
  local record=$1/hlotext-requirements requirement
  for requirement in "${@:2}"; do
    grep -qsxF -- "$requirement" "$record" || return 1
  done
}

env_record() { printf '%s\n' "${@:2}" >>"$1/hlotext-requirements"; }

# need_conda PREFIX REQUIREMENT...: installs conda-forge packages in the environment PREFIX.
need_conda() {
  env_has "$@" && return
  have micromamba || die "install micromamba, which is needed for: ${*:2}"
  local action=create
  [[ -d $1/conda-meta ]] && action=install
  echo "Installing ${*:2} in $1" >&2
  micromamba "$action" --yes --quiet --channel conda-forge --prefix "$@" </dev/null >&2 ||
    die "micromamba failed; to see why, run: micromamba $action -c conda-forge -p $(printf '%q ' "$@")"
  env_record "$@"
}

# need_python REQUIREMENT...: installs packages in the project's Python environment, and sets
# python_env to its folder. The requirements must read the same to conda and to pip.
need_python() {
  if have micromamba; then
    python_env=$cache/conda-python3.12
    need_conda "$python_env" python=3.12 "$@" # The first for which the extension has the stable ABI.
    return
  fi
  python_env=$cache/venv
  env_has "$python_env" "$@" && return
  need python3-venv
  python3 -m venv "$python_env"
  "$python_env/bin/python" -m pip install --quiet "$@" </dev/null >&2
  env_record "$python_env" "$@"
}

# Pinned, because the stubs that it writes are compared with those in the repository.
nanobind='nanobind>=2.12,<2.13'

need_nanobind() {
  have micromamba || need python3-dev
  need_python "$nanobind"
}

# need_npm FOLDER: installs what FOLDER/package-lock.json lists, in FOLDER/node_modules.
need_npm() {
  # Debian 12's Node.js is older than the tools allow.
  if ! have npm || (($(node -p 'parseInt(process.versions.node)') < 20)); then
    need_conda "$cache/conda-node" 'nodejs>=20'
    PATH=$cache/conda-node/bin:$PATH
  fi
  (
    cd "$1" || exit
    flock 9 # Another command may be installing too.
    cmp -s package-lock.json node_modules/.installed && exit
    echo "Installing the npm packages of $1" >&2
    npm ci --loglevel=error </dev/null >&2 && cp package-lock.json node_modules/.installed
  ) 9<"$1/package.json"
}

# use_ccache FOLDER: lets CMake builds share their objects, if each lies at out/NAME/build in a
# checkout that is FOLDER or inside it.
use_ccache() {
  need ccache
  export CCACHE_DIR=$cache/ccache CCACHE_BASEDIR=$1 CMAKE_CXX_COMPILER_LAUNCHER=ccache
  # ccache tells c++ from g++, and the two builds would each choose their own.
  export CXX=${CXX:-g++}
}
