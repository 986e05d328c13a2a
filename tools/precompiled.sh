#!/usr/bin/env bash
# usage: precompiled.sh FOLDER COMPILER ARGS...
# Runs a compiler with the heavy system headers precompiled, which saves a third of its time. They
# are made in FOLDER, once for each set of flags. This hides a missing #include, but lint does not.
set -euo pipefail
folder=$1 compiler=$2
shift 2

flags=() source='' dependencies='' previous='' has_exceptions=true
for argument; do
  [[ $previous != -MF ]] || dependencies=$argument
  case $argument in
    *.cc | *.cxx | *.cpp) [[ $argument == -* ]] || source=$argument ;;
    -frandom-seed=*) ;;
    -fexceptions) has_exceptions=true ;;
    -fno-exceptions) has_exceptions=false ;;
    -std=* | -[fgO]* | -D_GLIBCXX* | -DGTEST* | -[DU]_FORTIFY* | -DNDEBUG | -no-canonical-prefixes) flags+=("$argument") ;;
  esac
  previous=$argument
done
# Too few files have exceptions to repay a set of their own.
if [[ ! $source ]] || $has_exceptions; then exec "$compiler" "$@"; fi

headers=(algorithm charconv cmath deque functional map memory optional ranges set string variant vector
  absl/algorithm/container.h absl/container/flat_hash_{map,set}.h absl/functional/function_ref.h
  absl/status/statusor.h absl/strings/str_{cat,format,join,split}.h)
if grep -q '^#include "g\(test\|mock\)/' "$source"; then headers+=(gmock/gmock.h gtest/gtest.h); fi

prefix=$folder/$(md5sum <<<"$compiler ${flags[*]} ${headers[*]}" | cut -c-16).h
use=(-include "$prefix")
if [[ ${compiler##*/} == clang* ]]; then
  flags+=(-fpch-instantiate-templates)
  use=(-include-pch "$prefix.gch")
fi
{
  flock 9
  if [[ ! -f $prefix.gch ]]; then
    printf '#include <%s>\n' "${headers[@]}" >"$prefix"
    "$compiler" "${flags[@]}" -fno-exceptions -xc++-header "$prefix" -o "$prefix.gch"
  fi
} 9>"$prefix.lock"
"$compiler" "${use[@]}" "$@"
# Bazel refuses a dependency that no rule declares.
[[ ! $dependencies ]] || sed -i "s|$prefix\(\.gch\)\?||" "$dependencies"
