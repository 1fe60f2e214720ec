# shellcheck shell=bash
# Usage: STATUS_PORT
# Runs before the router or Envoy is told to stop, since both then exit at once. It lets them outlast the processor,
# which is told to stop at the same moment, unless one container alone is being restarted.
port=$1
processor_status() {
  exec 3<>"/dev/tcp/127.0.0.1/$port" && printf 'GET /ready HTTP/1.0\r\n\r\n' >&3 && cat <&3
} 2>/dev/null

sleep 3
while [[ $(processor_status) == *DRAINING* ]]; do sleep 1; done
