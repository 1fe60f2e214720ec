# shellcheck shell=bash
# Usage: VIEW ROUTER...
# Starts the router in the folder that the download container has filled. The router inherits a shared lock on each of
# its models, which keeps the download containers of other pods from removing them.
set -euo pipefail
shopt -s nullglob
cd "$1"
shift
held=10
for file in .locks/*; do
  if [[ -e $file ]]; then # A read-only volume need not have these files.
    held=$((held + 1))
    eval "exec $held<\"\$file\""
    flock -s "$held" 2>/dev/null || python3 -c "import fcntl; fcntl.flock($held, fcntl.LOCK_SH)"
  fi
  name=${file#.locks/}
  model=models/${name%%.*}
  if [[ ! -e $model ]]; then
    echo "$model is no longer on the volume; delete this pod, and its replacement downloads the model again"
    exit 1
  fi
done
exec "$@"
