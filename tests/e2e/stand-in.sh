#!/bin/sh
# Stands in for the broker's image, which no package provides. It keeps the broker's contract with the pod (paths,
# ports, signals) and serves its files over HTTP for the tests to look at. It stores nothing.
set -eu

echo start >>/data/history
# Like the broker, it ignores SIGTERM.
trap 'echo clean-stop >>/data/history; exit 0' INT
httpd -p 0.0.0.0:9092 -h /data
while :; do sleep 1; done
