# shellcheck shell=bash disable=SC2154 # lab sets the variables
# Starting, checking and stopping the node.

up() {
  if alive node; then status >/dev/null || die "running but unhealthy; see: lab status"; return; fi
  [[ -d /sys/fs/cgroup/memory ]] || die "needs cgroup v1"
  [[ ! $repo =~ ^/(run|var/lib|var/log)/ ]] || die "the node hides /run, /var/lib and /var/log, so the checkout cannot be there"
  [[ $dir =~ ^[[:alnum:]/._-]{2,70}$ && ! $dir =~ ^/(run|var/lib|var/log)/ ]] ||
    die "LAB_DIR must be a short, plain path outside /run, /var/lib and /var/log"
  "$repo/hack/tools" node
  down
  trap down EXIT
  local port
  mkdir -p "$logs" "$state"
  touch "$state/.lab"
  chmod 700 "$state"
  rm -f "$logs/audit.log"
  while port=$((20000 + RANDOM % 12000)); (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null; do :; done
  configure "$port"
  (enter_cgroups && exec setsid env -i PATH="$PATH" LAB_DIR="$dir" \
    unshare --net --mount --uts --ipc --cgroup --pid --mount-proc --kill-child bash "$self" _node "$port") \
    </dev/null &>"$logs/node.log" 9>&- &
  record unshare $!
  # The API port is the same inside and outside, so one kubeconfig serves both.
  setsid socat "TCP-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr,nodelay,backlog=128" "UNIX-CONNECT:$state/api.sock" \
    </dev/null &>"$logs/relay.log" 9>&- &
  record relay $!
  disown -a
  wait_for containerd test -S "$sock"
  record node "$(pgrep -P "$(pid_of unshare)")"
  preload
  wait_for kube-controller-manager k get serviceaccount/default configmap/kube-root-ca.crt
  k create -f - >/dev/null <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: lab/local
reclaimPolicy: Retain
YAML
  wait_for kubelet schedulable
  wait_for coredns bash "$self" exec getent hosts kubernetes.default.svc.cluster.local
  wait_for kube-proxy bash "$self" exec socat -u /dev/null TCP:10.96.0.1:443,connect-timeout=1
  trap - EXIT
}

schedulable() { k get node lab -o json | jq -e '.spec.taints == null and any(.status.conditions[]; .type == "Ready" and .status == "True")'; }

down() {
  local name group end=$((SECONDS + 60))
  [[ -e $state ]] || return 0
  [[ -f $state/.lab ]] || die "$state was not made by this script"
  # When the node's pid 1 dies, the kernel ends its processes and drops its mounts and network.
  for name in relay node unshare; do
    if alive "$name"; then kill -KILL "$(pid_of "$name")" 2>/dev/null || true; fi
    while alive "$name" && ((SECONDS < end)); do sleep 0.1; done
  done
  [[ ! -f $state/cgroups ]] || while read -r group; do
    while [[ -d $group ]] && ! find "$group" -depth -type d -delete 2>/dev/null; do
      ((SECONDS < end)) || die "$group is still in use"
      sleep 0.1
    done
  done <"$state/cgroups"
  rm -rf --one-file-system "$state" "$KUBECONFIG"
}

status() {
  need_up
  [[ ! -s $state/exited ]] || die "$(<"$state/exited")"
  k --request-timeout 10s get nodes,pods -A -o wide && schedulable >/dev/null
}
