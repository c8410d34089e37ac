#!/usr/bin/env bash
# Rebuild the bundled model: scripts/build_model.sh DATA WORK
# docs/training.md describes DATA. The result is WORK/model. Run it again to go on after a break.
# STEPS, MAX_CHARS (to label in each file) and PLAIN_DOCUMENTS make a smaller build.
set -euo pipefail
data=${1:?the data folder} work=${2:?a folder to work in}
steps=${STEPS:-63000}
train=(heidelneural train --resume --device "${DEVICE:-cpu}" --held-out "$work/reviewed/held")
carriers=("$data"/parallel/{ntrex,flores200,pud,tatoeba}.jsonl.xz)
tenses=("${carriers[@]}" "$data/parallel/tico19.jsonl.xz")

# Run a command that cannot resume, unless its folder is there: once FOLDER COMMAND...
once() {
  [ -d "$1" ] || {
    rm -rf "$1.part"
    "${@:2}" -o "$1.part"
    mv "$1.part" "$1"
  }
}

# Phrases to synthesize in each language. Those on the last line have no phrasebook.
languages=()
draw() { for language in "${@:2}"; do languages+=(--language "$language=$1"); done; }
draw 50000 en
draw 36000 de
draw 30000 es fr it zh
draw 19000 pt nl ru ar pl
draw 13000 ja ko ca ro eu el uk et hr vi id tr fi hi sv
draw 8000 af az bg bn cs da fa gl he hu hy is ka kk lt lv mk ms nb sk sl sq sr sw ta th tl ur
draw 700 am as be br bs cy eo ga gd gu ha ig jv km kn ku ky la lb lo mg ml mn mr mt my ne nn oc om \
  or pa ps sa sd si so su te tg tt ug uz xh yi yo zu
# HeidelTime labels all the text of the languages that it has rules for.
weak="ar de en es et fr hr it nl pt ru vi zh"
# The other languages' text has only the model's labels.
plain="af bg bn ca cs da el eu fa fi he hi hu hy id is ja ka kk ko lt lv mk ms nb pl sk sl sq sr sv
  sw ta th tr uk ur"

# Without a pipeline the rules would get no tags, and say nothing. spaCy has none for ar, et and vi.
python -W ignore - de en es fr hr it nl pt ru zh <<'PYTHON'
import sys
from heidelneural.heideltime.preprocess import load_pipeline

if missing := [code for code in sys.argv[1:] if "tok2vec" not in load_pipeline(code).pipe_names]:
    sys.exit(f"Install a spaCy pipeline for each of: {' '.join(missing)}.")
PYTHON

once "$work/reviewed" heidelneural restore "$data"
heidelneural synthesize -o "$work/synthetic" --seed 2 --bare --resume "${languages[@]}" \
  "${carriers[@]/#/--carriers=}"
for language in $weak; do
  heidelneural label "$work/reviewed/unlabelled/$language"[.-]* -o "$work/weak/$language" \
    ${MAX_CHARS:+--max-chars "$MAX_CHARS"} --resume
done
mkdir -p "$work/plain"
for language in $plain; do
  head -n "${PLAIN_DOCUMENTS:-1000}" "$work/reviewed/unlabelled/$language.jsonl" >"$work/plain/$language.jsonl"
done

# A first model confirms the weak labels.
sure=("$work/reviewed/train" "$work/synthetic" "$data/spans/train")
[ -d "$work/first" ] || "${train[@]}" "${sure[@]}" -o "$work/first-run" --steps $((steps / 7))
once "$work/first" heidelneural export "$work/first-run"
heidelneural confirm "$work"/{weak,plain} -o "$work/confirmed" --model "$work/first" --resume

# The gold documents only calibrate: their long spans would teach that "the war" is a timex.
[ -d "$work/model" ] || "${train[@]}" "${sure[@]}" "$work/confirmed" -o "$work/run" --crf \
  --steps "$steps" --learning-rate 0.002
once "$work/model" heidelneural export "$work/run" "${tenses[@]/#/--tenses=}" \
  --directions "$work/reviewed/train" --directions "$work/confirmed" \
  --calibrate "$work/reviewed/held" --calibrate "$data/gold/train"
