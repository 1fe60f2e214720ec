# shellcheck shell=bash
# Usage: FOLDER REVISION ROUTER...
# Fetches the models that FOLDER lacks. The router takes any folder with a few files in it for a whole model, and a
# failed download for none needed, so it works in a folder of its own here, and only whole models are moved out of it.
set -euo pipefail
shopt -s nullglob
folder=$1 revision=$2
shift 2
cd "$folder"

# One writer at a time. The lock goes with this process, however that ends.
exec 9>>.lock
flock 9 2>/dev/null || python3 -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'

had=0
[[ ! -s .revision ]] || read -r had <.revision
if ((revision > had)); then
  for old in *; do [[ $old == lost+found ]] || rm -rf -- "$old"; done
  echo "$revision" >.revision
fi

rm -rf .partial
mkdir -p .partial/models
for whole in */; do ln -s "$folder/${whole%/}" .partial/models/; done
cd .partial
SR_LOG_LEVEL=info "$@" --download-only 2>&1 | tee log

failed=()
for model in models/*; do
  if [[ ! -L $model ]] && ! grep -qF "Skipping model '$model'" log; then mv "$model" "$folder/"; fi
done
while read -r model; do failed+=("${model#*\'}"); done < <(grep -oE "Skipping model '[^']+" log)
cd "$folder"
rm -rf .partial
if ((${#failed[@]})); then
  echo "cannot download ${failed[*]}: the pod needs a way to Hugging Face or HF_ENDPOINT, and HF_TOKEN for a gated model"
  exit 1
fi
