# shellcheck shell=bash
# Usage: FOLDER REVISION SHARED ROUTER...
# Fetches the models that FOLDER lacks. The router takes any folder with a few files in it for a whole model, and a
# failed download for none needed, so it works in a folder of its own here, and only whole models are moved out of it.
set -euo pipefail
shopt -s nullglob
folder=$1 revision=$2 shared=$3
shift 3
cd "$folder"

# One writer at a time. The lock goes with this process, however that ends.
exec 9>>.lock
flock 9 2>/dev/null || python3 -c 'import fcntl; fcntl.flock(9, fcntl.LOCK_EX)'

had=0
[[ ! -s .revision ]] || read -r had <.revision
discard() {
  for old in "$folder"/*; do [[ $old == */lost+found ]] || rm -rf -- "$old"; done
  echo "$revision" >"$folder/.revision"
  had=$revision
}
# Where other pods use the old models, those stay until all the new ones are there.
if ((revision > had)) && [[ $shared == false ]]; then discard; fi

rm -rf .partial
mkdir -p .partial/models
for whole in */; do ((revision > had)) || ln -s "$folder/${whole%/}" .partial/models/; done
cd .partial
# The pod has no other place with room for the downloader's own files. They go when this folder does.
export HF_HOME=$PWD/huggingface TMPDIR=$PWD HF_XET_CHUNK_CACHE_SIZE_BYTES=${HF_XET_CHUNK_CACHE_SIZE_BYTES:-0}
SR_LOG_LEVEL=info "$@" --download-only 2>&1 | tee log

failed=()
while read -r model; do failed+=("${model#*\'}"); done < <(grep -oE "Skipping model '[^']+" log)
if ((revision > had && ${#failed[@]} == 0)); then discard; fi
for model in models/*; do
  if ((revision <= had)) && [[ ! -L $model && " ${failed[*]-} " != *" $model "* ]]; then mv "$model" "$folder/"; fi
done
cd "$folder"
rm -rf .partial
if ((${#failed[@]})); then
  echo "cannot download ${failed[*]}: the pod needs a way to Hugging Face or HF_ENDPOINT, and HF_TOKEN for a gated model"
  exit 1
fi
