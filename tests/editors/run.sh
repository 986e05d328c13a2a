#!/usr/bin/env bash
# Tests editors/: Neovim with the hlo that is named, the grammar, and the packed extension.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tools/install.sh
source "$root/tools/install.sh"

[[ -x $1 ]] || die "$1 is not a program"
need neovim unzip
need_npm "$root"

# Neovim finds `hlo` as a user's would, and keeps its files out of the user's home.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ln -s "$(realpath "$1")" "$scratch/hlo"
cd "$root"
PATH=$scratch:$PATH XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch \
  timeout 120 nvim --headless --clean -n --cmd 'luafile editors/neovim/hlo.lua' \
  -c 'silent luafile tests/editors/neovim_test.lua' </dev/null
node --test --test-reporter=spec tests/editors/*.test.js
