#!/usr/bin/env bash
# usage: train.sh HLO
# Runs an instrumented command as users do, for profile-guided optimisation. It sees only testdata/
# and generated modules, so that no figure is measured on what it was trained on.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
hlo=$(realpath -e "$1")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# 1 is an answer: some of testdata/ is wrong on purpose.
run() { "$hlo" "$@" &>/dev/null || (($? == 1)); }

generate() { python3 -B "$root/benchmarks/generate.py" "$@"; }
generate 2 --metadata=lines >lines.hlo
generate 2 --metadata=none >bare.hlo
generate 2 --fused >fused.hlo
"$hlo" fmt --style=full lines.hlo >full.hlo
"$hlo" fmt --style=short bare.hlo >short.hlo
{ echo "I1231 12:00:00 compiling"; cat bare.hlo; echo "Done."; } >logged.hlo
sed '1000s|$| // A comment.|' bare.hlo >commented.hlo

for file in *.hlo "$root"/testdata/{cli,round_trip}/*.hlo; do
  run check --syntax-only "$file"
  run check "$file"
  run fmt --style=xla "$file"
  run fmt "$file"
done

python3 -B "$root/benchmarks/generate_stablehlo.py" 2 >generated.mlir
for file in generated.mlir "$root"/testdata/stablehlo/{,answers/}*.mlir; do
  run check "$file"
done

for file in bare.hlo fused.hlo; do
  "$hlo" convert --to=proto "$file" >"$file.pb" 2>/dev/null
  run check "$file.pb"
done

for kind in gpu graph tpu; do
  python3 -B "$root/benchmarks/generate_profile.py" --hlo "$hlo" "$kind" 2 >"$kind.xplane.pb"
  run time "$kind.xplane.pb"
done
