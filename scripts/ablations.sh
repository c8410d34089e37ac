#!/usr/bin/env bash
# Train short models that differ in one thing, and score each on all measures (CASES names the cases):
# scripts/ablations.sh DATA WORK, after scripts/build_model.sh with the same arguments.
set -euo pipefail
data=${1:?the data folder} work=${2:?the folder that build_model.sh filled}
out=$work/ablations

# A quarter of the larger sources is more than such a short run can read.
mkdir -p "$out"
for kind in synthetic confirmed; do
  cat "$work/$kind"/*.jsonl | awk 'NR % 4 == 0' >"$out/$kind.jsonl"
done

try() {
  echo "$1"
  heidelneural train "${@:2}" -o "$out/$1" --steps "${STEPS:-700}" --held-out "$work/reviewed/held" \
    --resume 2>&1 | tail -n 1
  python "$(dirname "$0")/accuracy.py" "$data/gold/dev" --model "$out/$1" --columns "End to end" |
    grep languages
  python "$(dirname "$0")/measures.py" --model "$out/$1" --checks "$data/checks" \
    --spans "$data/spans/dev" --forms 30 ${CASES:+--cases "$CASES"}
}

synthetic=$out/synthetic.jsonl reviewed=$work/reviewed/train
rest=("$out/confirmed.jsonl" "$data/spans/train")
try usual "$synthetic" "$reviewed" "${rest[@]}"
try wide "$synthetic" "$reviewed" "${rest[@]}" --width 192
try synthetic-alone "$synthetic"
try no-reviewed "$synthetic" "${rest[@]}"
try no-confirmed "$synthetic" "$reviewed" "${rest[@]:1}"
