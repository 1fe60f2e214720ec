# shellcheck shell=bash
# Usage: ADMIN_PORT envoy|router
# Runs before a container is told to stop, since both programs then exit at once.
port=$1
admin() {
  exec 3<>"/dev/tcp/127.0.0.1/$port" && printf '%s %s HTTP/1.1\r\nHost: admin\r\nContent-Length: 0\r\nConnection: close\r\n\r\n' "$1" "$2" >&3 && cat <&3
} 2>/dev/null

if [[ $2 == router ]]; then
  # It outlasts Envoy, unless it alone is being restarted.
  sleep 3
  while [[ $(admin GET /ready) == *DRAINING* ]]; do sleep 1; done
  exit
fi

# Each answer now closes its connection. Clients take a while to learn that the pod is going, so wait until five
# seconds have passed with no request.
(admin POST /healthcheck/fail) >/dev/null
last=none
for ((quiet = 0; quiet < 5; quiet++)); do
  sleep 1
  now=$(admin GET '/stats?filter=prompts.downstream_rq_(active|total)' | grep prompts)
  [[ $now == "$last" && $now != *active:\ [1-9]* ]] || quiet=0
  last=$now
done
