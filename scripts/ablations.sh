#!/usr/bin/env bash
# Train short models that differ in one thing, and score each on every third document of gold/dev:
# scripts/ablations.sh DATA WORK, after scripts/build_model.sh with the same arguments.
set -euo pipefail
data=${1:?the data folder} work=${2:?the folder that build_model.sh filled}
steps=${STEPS:-150} out=$work/ablations

# A fifth of the sentences is more than such a short run can read.
mkdir -p "$out/data" "$out/gold"
for file in "$data"/gold/dev/*.jsonl; do
  awk 'NR % 3 == 0' "$file" >"$out/gold/$(basename "$file")"
done
for kind in weak synthetic projected; do
  find "$work/$kind/" -name '*.jsonl' | sort | xargs cat | awk 'NR % 5 == 0' >"$out/data/$kind.jsonl"
done
if [ ! -f "$out/data/automatic.jsonl" ]; then
  automatic=$(find "$data/raw" -name '*.xz' | sort | grep -vE '/(en|de|es|fr|it|nl|ru|pt|et|hr|ar|vi|zh|ga)\.')
  heidelneural label $automatic -o "$out/automatic" --max-chars 16000 --resume
  cat "$out"/automatic/*.jsonl >"$out/data/automatic.jsonl"
fi

try() {
  local name=$1
  shift
  [ -f "$out/$name.md" ] || {
    heidelneural train "$@" -o "$out/$name" --steps "$steps" --resume
    python "$(dirname "$0")/accuracy.py" "$out/gold" --model "$out/$name" \
      --columns "End to end" "On gold spans" >"$out/$name.part"
    mv "$out/$name.part" "$out/$name.md"
  }
  echo "$name"
  grep languages "$out/$name.md"
}

usual=("$out"/data/{weak,synthetic,projected}.jsonl)
try usual "${usual[@]}"
try curriculum "${usual[@]}" --curriculum
try masking "${usual[@]}" --masking
try no-context "${usual[@]}" --context 0 0
try wide-context "${usual[@]}" --context 8 8
try automatic-rules "${usual[@]}" "$out/data/automatic.jsonl"
try no-projection "$out"/data/{weak,synthetic}.jsonl
