#!/bin/sh
# Stands in for the router's and the broker's images, which no package provides. It keeps their contract with the pod
# (paths, ports, signals) and serves its files over HTTP for the tests to look at. It routes and stores nothing.
set -eu

if [ -f /app/config/config.yaml ]; then
  if grep -q 'max_entries: 13$' /app/config/config.yaml; then
    echo "$(date -u +%Y-%m-%dT%H:%M:%SZ) fatal: unlucky cache size" >&2
    exit 1
  fi
  if grep -q 'max_entries: 666$' /app/config/config.yaml; then
    exec awk 'BEGIN { for (cache = "x"; ; cache = cache cache); }'
  fi
  touch /app/models/model "$HOME/cache"
  trap 'exit 0' TERM
  httpd -p 50051 -h /app/config
else
  echo start >>/data/history
  # Like the broker, it ignores SIGTERM.
  trap 'echo clean-stop >>/data/history; exit 0' INT
  httpd -p 0.0.0.0:9092 -h /data
fi
while :; do sleep 1; done
