# shellcheck shell=bash
# Usage: VOLUME VIEW REPORT NAME COUNTER ACCESS MODELS ROUTER...
# Fetches the models that VOLUME lacks, and fills VIEW, the router's working folder, with links to this pod's copies.
# Writes each model's repository and commit to REPORT. NAME is the SemanticRouter's, and COUNTER is its
# persistence.revision. ACCESS is "read", "write", or "own" if unused models at the top of VOLUME may be removed too.
# MODELS has a line for each model: its folder's name, its repository, and a commit or "main".
#
# A copy is the folder .revisions/MODEL.REVISION.COUNTER, or the folder MODEL that release 0.1 or a user made. It only
# ever appears whole. Running routers hold a shared lock on the file .revisions/COPY.lock.
set -euo pipefail
shopt -s nullglob
volume=$1 view=$2 report=$3 name=$4 counter=$5 access=$6 models=$7
shift 7
router=("$@" --download-only) home=$PWD store=$volume/.revisions partial=$volume/.partial log=$view/.log
full='No space left|Disk quota exceeded'
chosen= # This pod's copies, each followed by a space. Their names have no special characters.

lock() { # -x|-xn DESCRIPTOR
  if type -P flock >/dev/null; then
    flock "$1" "$2"
  else
    python3 -c 'import fcntl, sys; fcntl.flock(int(sys.argv[2]), {"-x": 2, "-xn": 6}[sys.argv[1]])' "$@" 2>/dev/null
  fi
}

is_listed() { [[ $'\n'$models == *$'\n'"$1 "* ]]; }

is_chosen() { [[ " $chosen" == *" $1"[.\ ]* ]]; }

folder_of() { if [[ $1 == *.* ]]; then echo "$store/$1"; else echo "$volume/$1"; fi; }

# The downloader notes each file's commit in the first line of a file of its own.
commit_of() { # FOLDER
  local file line commit=
  for file in "$1"/.cache/huggingface/download/*.metadata; do
    read -r line <"$file" || true
    [[ $line =~ ^[0-9a-f]{40}$ && ${commit:-$line} == "$line" ]] || line=unknown
    commit=$line
  done
  echo "${commit:-unknown}"
}

# Prints the name of a copy that is on the volume, or nothing. Any copy of a pinned commit will do.
find_copy() { # MODEL REVISION
  local folder folders=("$store/$1".*."$counter")
  [[ $2 != main ]] || folders=("$store/$1.main.$counter")
  ((counter > first_counter)) || folders+=("$volume/$1")
  for folder in "${folders[@]}"; do
    if [[ -d $folder && ($2 == main || $(commit_of "$folder") == "$2"*) ]]; then
      echo "${folder##*/}"
      return
    fi
  done
}

# Runs a program in the background, because bash handles a signal only between its commands.
logged() {
  local code=0
  { "$@" 2>&1 | tee "$log"; } &
  wait $! || code=$?
  ((code <= 128)) || fail "the models" "the downloader was interrupted by signal $((code - 128))"
  return "$code"
}

# Removes each copy that this pod does not need, that no router runs on, and that none of the lists names.
remove_unused() { # LIST...
  local file copy kept
  kept=" $chosen$(cat /dev/null "$@" | tr '\n' ' ') "
  for file in "$store"/*.lock; do
    copy=${file##*/} copy=${copy%.lock}
    [[ $kept != *" $copy "* && ($copy == *.* || $access == own) ]] || continue
    lock -xn 8 8>>"$file" || continue
    echo "removing the unused copy $copy"
    [[ ! -d $(folder_of "$copy") ]] || mv "$(folder_of "$copy")" "$partial"
    rm -rf "$partial" "$file"
  done
}

# The last line goes into the status, so it quotes nothing from the log, whose addresses may hold a password.
fail() { # WHAT [CAUSE]
  local cause=${2-}
  cd "$volume"
  [[ $access == read ]] || rm -rf "$partial"
  if [[ $cause ]]; then
    :
  elif grep -qE "$full" "$log"; then
    remove_unused "$store"/*.current # The next try may then have room.
    cause="the volume is full; raise spec.persistence.size, or grow the existingClaim"
  elif grep -qiE '40[13] (Client Error|Unauthorized|Forbidden)|GatedRepo|requires approval' "$log"; then
    cause="the hub refused access; set HF_TOKEN in spec.env to a token that may read the model"
  elif grep -qiE '404 (Client Error|Not Found)|Revision.*not.?found' "$log"; then
    cause="the hub has no such model or revision"
  else
    cause="the pod needs a way to Hugging Face or HF_ENDPOINT, and HF_TOKEN for a gated model"
  fi
  printf '\ncannot download %s: %s\n' "$1" "$cause"
  exit 1
}

# Moves a finished download into place.
keep() { # MODEL REVISION
  local copy=$1.$2.$counter
  chosen+="$copy "
  : >>"$store/$copy.lock"
  mv "$partial/models/$1" "$store/$copy"
  ln -s "$store/$copy" "$partial/models/$1"
}

# Links the chosen copies into a folder, beside whatever else the volume holds.
link_models() { # FOLDER
  local copy entry
  for copy in $chosen; do ln -s "$(folder_of "$copy")" "$1/${copy%%.*}"; done
  for entry in "$volume"/*; do is_listed "${entry##*/}" || ln -s "$entry" "$1/"; done
}

download_pinned() {
  local model repository revision pinned=()
  while read -r -u 7 model repository revision; do
    [[ $model && $revision != main ]] || continue
    pinned+=("$model $repository at $revision")
    ! is_chosen "$model" || continue
    logged "$(type -P hf || echo huggingface-cli)" download "$repository" --revision "$revision" \
      --local-dir "models/$model" || fail "$repository at $revision"
    [[ $(commit_of "models/$model") == "$revision"* ]] || fail "$repository at $revision" "the hub sent another commit"
    keep "$model" "$revision"
  done 7<<<"$models"
  ((${#pinned[@]})) || return 0

  # The router would fill an incomplete copy from the main branch, so it is first asked what it lacks while offline.
  HF_HUB_OFFLINE=1 "${router[@]}" >"$log" 2>&1 || true
  for model in "${pinned[@]}"; do
    ! grep -qE "Downloading model: models/${model%% *}(\"|\$)" "$log" ||
      fail "${model#* }" "it lacks config.json, the weights or the file of labels that the router needs"
  done
  for model in models/*; do [[ -L $model ]] || rm -rf "$model"; done
}

# The router knows best which models it needs. It takes any folder with a few files for a whole model, and a failed
# download for none needed, so only the models that it does not report as failed are kept.
download_unpinned() {
  local folder model failed code=0
  logged "${router[@]}" || code=$?
  failed=$(grep -oE "Skipping model '[^']+|Failed to download model [^:]+" "$log" | sed "s/.*[' ]//" | xargs) || true
  if ((code)) && [[ ! $failed ]]; then # The router's own last line says why.
    rm -rf "$partial"
    exit "$code"
  fi
  ((code == 0)) || fail "$failed"
  for folder in models/*; do
    model=${folder#models/}
    [[ ! -L $folder && " $failed " != *" $folder "* ]] || continue
    if is_listed "$model"; then keep "$model" main; else mv "$folder" "$volume/"; fi
  done
  [[ ! $failed ]] || fail "$failed"
}

# Lists this router's copies, and the ones that it had before, so that going back needs no download.
record_use() {
  local model copy copies current=$store/$name.current
  if [[ ! -e $current ]]; then
    while read -r model _; do
      if [[ $model && -d $volume/$model ]]; then
        : >>"$store/$model.lock"
        echo "$model"
      fi
    done <<<"$models" | sort >"$current"
  fi
  for copy in $chosen; do : >>"$store/$copy.lock"; done
  copies=$(for copy in $chosen; do echo "$copy"; done | sort)
  [[ $copies != "$(<"$current")" ]] || return 0
  echo "$copies" >"$store/next"
  mv "$current" "$store/$name.previous"
  mv "$store/next" "$current"
}

# As a container's first process, bash would ignore the signal, and a replaced pod would keep the next one waiting.
trap 'echo "the download was interrupted"; exit 143' TERM
rm -rf "$view"
mkdir -p "$view/models" "$view/.locks"
if [[ $access != read ]]; then
  exec 9>>"$volume/.lock" # One writer at a time. The lock goes with this process, however that ends.
  lock -x 9 &
  wait $!
fi

# Release 0.1 noted here the counter for which it had downloaded the folders at the top of the volume.
first_counter=0
[[ ! -s $volume/.revision ]] || read -r first_counter <"$volume/.revision"
((counter > first_counter)) || counter=$first_counter
while read -r model repository revision; do
  [[ $model ]] || continue
  copy=$(find_copy "$model" "$revision")
  if [[ $copy ]]; then
    chosen+="$copy "
  elif [[ $access == read && $revision != main ]]; then
    fail "$repository at $revision" "the volume lacks it, and can only be read"
  fi
done <<<"$models"

if [[ $access != read ]]; then
  rm -rf "$partial"
  mkdir -p "$store" "$partial/models" 2>"$log" || fail "the models" "$(grep -vE "$full" "$log" | tail -n 1)"
  link_models "$partial/models"
  cd "$partial"
  # The pod has no other place with room for the downloader's own files. They go when this folder does.
  export HF_HOME=$PWD/huggingface TMPDIR=$PWD HF_XET_CHUNK_CACHE_SIZE_BYTES=${HF_XET_CHUNK_CACHE_SIZE_BYTES:-0}
  export SR_LOG_LEVEL=info
  download_pinned
  download_unpinned
  cd "$volume"
  export TMPDIR=$view
  rm -rf "$partial"
  record_use
  remove_unused "$store"/*.current "$store"/*.previous
fi

link_models "$view/models"
for entry in "$home"/*; do [[ ${entry##*/} == models ]] || ln -s "$entry" "$view/"; done
for copy in $chosen; do ln -s "$store/$copy.lock" "$view/.locks/"; done
rm -f "$log"
while read -r model repository _; do
  if [[ $model ]] && is_chosen "$model"; then echo "$repository $(commit_of "$view/models/$model")"; fi
done <<<"$models" >"$report"
