#!/usr/bin/env bash
# Rebuild the bundled model: scripts/build_model.sh DATA WORK
# docs/training.md describes DATA. The result is WORK/model. Run it again to go on after a break.
set -euo pipefail
data=${1:?the data folder} work=${2:?a folder to work in}
train=(heidelneural train --resume --device "${DEVICE:-cpu}" ${BFLOAT16:+--bfloat16})
news=("$data"/parallel/{ntrex,flores200,pud,tico19}.jsonl.xz)
everyday=$data/parallel/tatoeba.jsonl.xz

# Thousands of characters to label in each language with hand-written rules.
weak="en=2500 de=2500 es=2000 fr=2000 it=1500 nl=1500 ru=1500 pt=700 et=600 hr=500 ar=400 vi=400 zh=300"
# Sentences to synthesize. The languages without a phrasebook get 200 each, from CLDR.
synthetic="en=10000 de=8000 es=7000 fr=6000 it=6000 pl=3500 uk=3500 eu=3500 pt=3000 el=3000 ru=3000
  nl=3000 zh=3000 ca=2500 ro=2500"
phrasebooks="af ar bg bn cs da et fa fi he hi hr hu id is ja ko lt lv mk nb sk sl sq sr sv sw th tl tr
  ur vi"
cldr="am as az be br bs cy eo ga gd gl gu ha hy ig jv ka kk km kn ku ky la lb lo mg ml mn mr ms
  mt my ne nn oc om or pa ps sa sd si so su ta te tg tt ug uz xh yi yo zu"
# Languages to project into, from 600 and from 200 sentences of news.
main="de es fr it pt pl uk el eu ru nl ca ro zh"
more="af ar az be bg bn bs cs cy da et fa fi ga gl gu he hi hr hu hy id is ja ka kk ko lt lv mk ml mn
  mr ms nb ne nn sk sl sq sr sv sw ta te th tl tr ur uz vi"

for entry in $weak; do
  heidelneural label "$data/raw/${entry%=*}.jsonl.xz" -o "$work/weak/${entry%=*}" \
    --max-chars "${entry#*=}000" --resume
done
heidelneural synthesize -o "$work/synthetic" --seed 1 --resume \
  $(printf -- '--language %s ' $synthetic $phrasebooks) $(printf -- '--language %s=200 ' $cldr) \
  "${news[@]/#/--carriers=}" --carriers "$everyday"

# Every fourth gold document stays out of the model's training, to calibrate its confidence.
mkdir -p "$work/gold-train" "$work/gold-held"
for file in "$data"/gold/train/*.jsonl; do
  awk 'NR % 4 != 2' "$file" >"$work/gold-train/$(basename "$file")"
  awk 'NR % 4 == 2' "$file" >"$work/gold-held/$(basename "$file")"
done

# A first, quick model aligns the parallel text and ranks the CIRs behind the gold values.
if [ ! -d "$work/first" ]; then
  "${train[@]}" "$work"/{weak,synthetic,gold-train} -o "$work/first-run" --steps 1000
  heidelneural export "$work/first-run" -o "$work/first"
fi
# eflomal would have to align each whole corpus for the few sentences drawn from it.
project=(heidelneural project --source en --aligner embeddings --model "$work/first" --resume)
"${project[@]}" "${news[@]}" -o "$work/projected/news" --max-sentences 600 $(printf -- '--target %s ' $main)
"${project[@]}" "${news[@]}" -o "$work/projected/more" --max-sentences 200 $(printf -- '--target %s ' $more)
"${project[@]}" "$everyday" -o "$work/projected/everyday" --max-sentences 400 $(printf -- '--target %s ' $main)
[ -f "$work/gold/gold.jsonl" ] || {
  rm -rf "$work/gold"
  heidelneural search "$work/gold-train" -o "$work/gold" --model "$work/first"
}

"${train[@]}" "$work"/{weak,synthetic,projected,gold} -o "$work/run" --steps 9000
heidelneural export "$work/run" -o "$work/model" --calibrate "$work/gold-held" \
  "${news[@]/#/--tenses=}" --tenses "$everyday"
