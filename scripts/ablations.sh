#!/usr/bin/env bash
# Train short models that differ in one thing, and score each on gold/dev:
# scripts/ablations.sh DATA WORK, after scripts/build_model.sh with the same arguments.
set -euo pipefail
data=${1:?the data folder} work=${2:?the folder that build_model.sh filled}
steps=${STEPS:-300} out=$work/ablations

# A fifth of the sentences is more than such a short run can read.
mkdir -p "$out/data"
for kind in weak synthetic projected; do
  find "$work/$kind/" -name '*.jsonl' | sort | xargs cat | awk 'NR % 5 == 0' >"$out/data/$kind.jsonl"
done
if [ ! -f "$out/data/automatic.jsonl" ]; then
  automatic=$(find "$data/raw" -name '*.xz' | sort | grep -vE '/(en|de|es|fr|it|nl|ru|pt|et|hr|ar|vi|zh|ga)\.')
  heidelneural label $automatic -o "$out/automatic" --max-chars 16000 --resume
  cat "$out"/automatic/*.jsonl >"$out/data/automatic.jsonl"
fi

measure() {
  [ -f "$out/$1.md" ] || {
    python "$(dirname "$0")/accuracy.py" "$data/gold/dev" --model "$out/$1" \
      --columns "End to end" "On gold spans" >"$out/$1.part"
    mv "$out/$1.part" "$out/$1.md"
  }
  echo "$1"
  grep languages "$out/$1.md"
}

try() {
  [ -f "$out/$1.md" ] || heidelneural train "${@:2}" -o "$out/$1" --steps "$steps" --resume --bfloat16
  measure "$1"
}

usual=("$out"/data/{weak,synthetic,projected}.jsonl)
try usual "${usual[@]}"
try no-projection "$out"/data/{weak,synthetic}.jsonl
# These languages have projected text and no phrasebook.
for name in usual no-projection; do
  python "$(dirname "$0")/projection_accuracy.py" "$data/parallel/massive.jsonl.xz" --tag \
    --model "$out/$name" --languages az cy hy ka ml mn ms ta te
done
try curriculum "${usual[@]}" --curriculum
try masking "${usual[@]}" --masking
try no-context "${usual[@]}" --context 0 0
try wide-context "${usual[@]}" --context 8 8
try automatic-rules "${usual[@]}" "$out/data/automatic.jsonl"

# None of these models has seen a gold document.
[ -d "$out/finetuned" ] ||
  heidelneural finetune "$data/gold/train/pl-kpwr.jsonl" --model "$out/usual" -o "$out/finetuned" --resume
measure finetuned
