#!/usr/bin/env bash
# usage: make_dumps.sh [PYTHON]
# Makes the dump folders and the profile of the guide again, with a Python that has JAX.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
python=${1:-python}

# Source files are named without their folders.
export JAX_HLO_SOURCE_FILE_CANONICALIZATION_REGEX='.*/' JAX_PLATFORMS=cpu
rm -rf dump dump_remat dump_highest dump_wasteful trace
XLA_FLAGS='--xla_dump_to=dump --xla_dump_hlo_pass_re=layout-assignment' "$python" train.py
XLA_FLAGS=--xla_dump_to=dump_remat "$python" train.py --remat
XLA_FLAGS=--xla_dump_to=dump_highest JAX_DEFAULT_MATMUL_PRECISION=highest "$python" train.py

# Only the files that the guide reads are kept.
find dump dump_remat dump_highest -mindepth 1 ! -name '*after_optimizations.txt' \
  ! -path 'dump/*before_optimizations.txt' ! -name '*_layout-assignment.*' ! -name '*-buffer-assignment.txt' -delete

XLA_FLAGS='--xla_dump_to=dump_wasteful --xla_dump_hlo_module_re=jit_step' "$python" wasteful.py
find dump_wasteful -mindepth 1 ! -name '*_optimizations.txt' -delete
gzip -9n dump_wasteful/*

# The profile is kept without its trace for viewers, and under a name that is no machine's.
"$python" train.py --profile
gzip -9n <trace/plugins/profile/*/*.xplane.pb >host.xplane.pb.gz
rm -r trace && mkdir trace && mv host.xplane.pb.gz trace/
