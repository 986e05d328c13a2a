#!/usr/bin/env bash
# usage: lint.sh lint|format|includes [FILE...]
# Runs each linter or formatter on the files of its language: by default, all that Git does not ignore.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

cpp=() starlark=() python=() typed_python=() shell=() web=() typed_web=() failed=()

# Files a path, relative to the root, under its language.
classify() {
  case /$1 in
    *.cc | *.h) cpp+=("$1") ;;
    *.bazel | *.bzl | *.BUILD | */WORKSPACE | */WORKSPACE.bzlmod) starlark+=("$1") ;;
    /tests/*.py | */test_*.py | *_test.py | */conftest.py) python+=("$1") ;;
    *.py | *.pyi) python+=("$1") typed_python+=("$1") ;;
    /tests/*.js | /tests/*.?js | *.css) web+=("$1") ;;
    *.js | *.?js) web+=("$1") typed_web+=("$1") ;;
    *.sh | /dev | /.ci/run) shell+=("$1") ;;
  esac
}

# Runs a tool, and remembers a failure so that one run reports everything.
run() { "$@" || failed+=("${1##*/}"); }

# Pinned, because a new release may format or warn differently.
need_ruff() { need_python 'ruff>=0.16,<0.17'; }
# With what the sources import, so that the verdict does not depend on what ran before.
need_mypy() { need_python 'mypy>=1.20,<1.21' numpy 'jax==0.10.2' 'jaxlib==0.10.2'; }

need_buildifier() {
  if have micromamba; then
    need_python 'buildifier>=8.5,<9'
    buildifier=$python_env/bin/buildifier
  else
    buildifier=$(command -v buildifier) || die "install buildifier, or micromamba to have it fetched"
  fi
}

format() {
  if ((${#cpp[@]})); then
    need clang-format-19
    run clang-format-19 -i "${cpp[@]}"
  fi
  if ((${#starlark[@]})); then
    need_buildifier
    run "$buildifier" "${starlark[@]}"
  fi
  if ((${#python[@]})); then
    need_ruff
    run "$python_env/bin/ruff" check --quiet --select=I --fix "${python[@]}"
    run "$python_env/bin/ruff" format --quiet "${python[@]}"
  fi
  if ((${#web[@]})); then
    need_npm "$root"
    run node_modules/.bin/biome check --write --linter-enabled=false "${web[@]}"
  fi
}

# CMake lists the library's folders and abseil's parts itself. Shows where Bazel differs.
compare_builds() {
  diff --label Bazel --label CMakeLists.txt -U0 <({
    grep -oP '^ +"//\K\w+' BUILD.bazel
    sed -n 's/algorithm:/algorithm_/; /^_ABSEIL/,/^]]/p' bazel/rules.bzl | grep -oP '\w+(?=",$)'
  } | sort -u) <({
    grep -oP '^set\(library_folders \K[^)]+' CMakeLists.txt | tr ' ' '\n'
    grep -oP 'absl::\K\w+' CMakeLists.txt
  } | sort -u)
}

# The fronts are held to what any other user of the library can include.
check_fronts() { ! grep -rn '#include ".*/internal/' cli lsp python; }

lint() {
  run compare_builds
  run check_fronts
  if ((${#shell[@]})); then
    need shellcheck
    run shellcheck --external-sources "${shell[@]}"
  fi
  if ((${#starlark[@]})); then
    need_buildifier
    run "$buildifier" -mode=check -lint=warn "${starlark[@]}"
  fi
  if ((${#python[@]})); then
    need_ruff
    run "$python_env/bin/ruff" check --quiet "${python[@]}"
    run "$python_env/bin/ruff" format --quiet --diff "${python[@]}"
  fi
  if ((${#typed_python[@]})); then
    need_mypy
    run "$python_env/bin/mypy" --no-error-summary "${typed_python[@]}"
  fi
  if ((${#web[@]})); then
    need_npm "$root"
    run node_modules/.bin/biome check --error-on-warnings "${web[@]}"
  fi
  # It checks all that tsconfig.json includes, as files that are named would lose its options.
  if ((${#typed_web[@]})); then
    need_npm "$root/editors/vscode"
    run node_modules/.bin/tsc
  fi
  if ((${#cpp[@]})); then
    need_compiler libgmock-dev libbenchmark-dev clang-format-19 clang-tidy-19 python3
    run clang-format-19 --dry-run -Werror "${cpp[@]}"
    local includes=${CPLUS_INCLUDE_PATH:-}
    if [[ " ${cpp[*]}" == *" python/"* ]]; then
      need_nanobind
      includes+=${includes:+:}$("$python_env/bin/python" -c \
        'import nanobind, sysconfig; print(nanobind.include_dir(), sysconfig.get_path("include"), sep=":")')
    fi
    CPLUS_INCLUDE_PATH=$includes run tools/tidy.py "${cpp[@]}"
  fi
}

includes() {
  need_compiler libgmock-dev libbenchmark-dev python3
  run tools/compile_each.py "${cpp[@]}"
}

action=$1
shift
need git
for path; do
  [[ -e $path ]] || die "$path: no such file"
done
while IFS= read -r -d '' path; do
  if [[ -f $root/$path ]]; then classify "$path"; fi
done < <(
  (($#)) || cd "$root"
  git ls-files -z --full-name --cached --others --exclude-standard -- "$@"
)
wait $! # Fail if Git did, rather than pass with no files.

cd "$root"
case $action in
  lint) lint ;;
  format) format ;;
  includes) includes ;;
esac
if ((${#failed[@]})); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
