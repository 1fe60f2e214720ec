# shellcheck shell=bash disable=SC2154 # lab sets the variables
# Booting nodes, and the faults that a worker can be given.

need_worker() { [[ $1 =~ ^[1-9]$ && $1 -le $workers ]] || die "there is no worker $1"; }

boot() { # N
  use_node "$1"
  configure_node "$1"
  rm -f "$home/containerd.sock"
  # At the default GOGC, the API server and etcd spend much of their time collecting garbage.
  (enter_cgroups && exec setsid env -i PATH="$PATH" LAB_DIR="$dir" GOGC=400 \
    unshare --net --mount --uts --ipc --cgroup --pid --mount-proc --kill-child bash "$self" _node "$1") \
    </dev/null &>>"$logs/$node/node.log" 9>&- &
  record "$node-unshare" $!
  disown -a
  wait_for "$node/containerd" test -S "$home/containerd.sock"
  record "$node" "$(pgrep -P "$(pid_of "$node-unshare")")"
}

# The cable runs from the hub to the worker, and has no addresses of its own.
start() { # N
  use_node "$1"
  ! alive "$node" || return 0
  boot "$1"
  on lab ip link add "$node" up type veth peer name eth0 netns "$(pid_of "$node")"
  on "$node" ip link set eth0 up
  on lab ip route add "10.244.$1.0/24" via "$node_ip" dev "$node" onlink src "$hub_ip"
  on "$node" ip route add 10.244.0.0/16 via "$hub_ip" dev eth0 onlink src "$node_ip"
  on "$node" ip route add default via "$hub_ip" dev eth0 onlink src "$node_ip"
  plug "$1"
}

# The cable goes first, or the dying processes would close their connections in good order. Images and volumes
# stay, and so does what was written but not synced.
stop() { # N
  use_node "$1"
  alive "$node" || return 0
  on lab ip link delete "$node"
  end "$node" "$node-unshare"
}

unplug() { # N
  plug "$1"
  on lab iptables -t raw -A PREROUTING -s "10.244.$1.0/24" -j DROP
  on lab iptables -t mangle -A POSTROUTING -d "10.244.$1.0/24" -j DROP
}

plug() { # N
  on lab iptables -t raw -D PREROUTING -s "10.244.$1.0/24" -j DROP 2>/dev/null || true
  on lab iptables -t mangle -D POSTROUTING -d "10.244.$1.0/24" -j DROP 2>/dev/null || true
}
