# shellcheck shell=bash disable=SC2154 # lab sets the variables
# Starting, checking and stopping the cluster.

up() {
  local n binding=Immediate
  if alive lab; then status >/dev/null || die "running but unhealthy; see: lab status"; return; fi
  [[ -d /sys/fs/cgroup/memory ]] || die "needs cgroup v1"
  [[ ! $repo =~ ^/(run|var/lib|var/log)/ ]] || die "the node hides /run, /var/lib and /var/log, so the checkout cannot be there"
  [[ $dir =~ ^[[:alnum:]/._-]{2,70}$ && ! $dir =~ ^/(run|var/lib|var/log)/ ]] ||
    die "LAB_DIR must be a short, plain path outside /run, /var/lib and /var/log"
  down
  workers=${LAB_WORKERS:-0} policies=${LAB_POLICIES:-0}
  [[ $workers =~ ^[0-9]$ && $policies =~ ^[01]$ ]] || die "LAB_WORKERS must be from 0 to 9, and LAB_POLICIES 0 or 1"
  "$repo/hack/tools" node
  ((policies == 0)) || "$repo/hack/tools" policies
  trap down EXIT
  mkdir -p "$logs" "$state"
  touch "$state/.lab"
  chmod 700 "$state"
  rm -rf "$logs/audit.log" "$logs"/lab{,-[1-9]}
  while api_port=$((20000 + RANDOM % 12000)); (: <"/dev/tcp/127.0.0.1/$api_port") 2>/dev/null; do :; done
  echo "$api_port $workers $policies $domain" >"$state/shape"
  configure
  # The API port is the same inside and outside, so one kubeconfig serves both.
  setsid socat "TCP-LISTEN:$api_port,bind=127.0.0.1,fork,reuseaddr,nodelay,backlog=128" "UNIX-CONNECT:$state/api.sock" \
    </dev/null &>"$logs/relay.log" 9>&- &
  record relay $!
  boot 0
  wait_for lab/kube-controller-manager k get serviceaccount/default configmap/kube-root-ca.crt
  for n in $(seq "$workers"); do start "$n"; done
  preload
  ((workers == 0)) || binding=WaitForFirstConsumer
  k create -f - >/dev/null <<YAML
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
provisioner: lab/local
reclaimPolicy: Retain
volumeBindingMode: $binding
YAML
  for n in $(seq 0 "$workers"); do
    use_node "$n"
    wait_for "$node/kubelet" schedulable
    wait_for "$node/kube-proxy" on "$node" socat -u /dev/null TCP:10.96.0.1:443,connect-timeout=1
    ((policies == 0)) || wait_for "$node/kube-network-policies" on "$node" grep -qw 100 /proc/net/netfilter/nfnetlink_queue
  done
  wait_for lab/coredns bash "$self" exec getent hosts "kubernetes.default.svc.$domain"
  trap - EXIT
}

schedulable() {
  k get node "$node" -o json | jq -e --arg own "$hub_taint" \
    'all(.spec.taints[]?; .key == $own) and any(.status.conditions[]; .type == "Ready" and .status == "True")'
}

down() {
  local group end=$((SECONDS + 60))
  [[ -e $state ]] || return 0
  [[ -f $state/.lab ]] || die "$state was not made by this script"
  # When a node's pid 1 dies, the kernel ends its processes and drops its mounts and network.
  end relay lab{-{1..9},}{,-unshare}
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
  use_node 0
  [[ ! -s $state/exited ]] || die "$(<"$state/exited")"
  k --request-timeout 10s get nodes,pods -A -o wide && schedulable >/dev/null
}
