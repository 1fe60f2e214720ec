# shellcheck shell=bash disable=SC2154 # lab sets the variables
# The node's certificates and configuration files.

cert() { # NAME SUBJECT [openssl options]
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 \
    -keyout "$pki/$1.key" -out "$pki/$1.crt" -subj "$2" "${@:3}" 2>/dev/null
}
leaf() { cert "$@" -CA "$pki/ca.crt" -CAkey "$pki/ca.key" -addext basicConstraints=CA:FALSE; }

kubeconfig() { # USER HOST
  leaf "$1" "/O=system:masters/CN=$1"
  cat <<YAML
apiVersion: v1
kind: Config
clusters: [{name: lab, cluster: {server: "https://$2:$api_port", certificate-authority-data: $(base64 -w0 "$pki/ca.crt")}}]
users: [{name: $1, user: {client-certificate-data: $(base64 -w0 "$pki/$1.crt"), client-key-data: $(base64 -w0 "$pki/$1.key")}}]
contexts: [{name: lab, context: {cluster: lab, user: $1}}]
current-context: lab
YAML
}

configure() {
  local n addresses=IP:127.0.0.1,IP:10.96.0.1
  for n in $(seq 0 "$workers"); do addresses+=,IP:10.244.$n.1; done
  mkdir -p "$pki" "$state/volumes"
  cert ca /CN=lab-ca
  leaf server /CN=lab -addext "subjectAltName=$addresses,DNS:localhost,DNS:kubernetes,DNS:kubernetes.default,DNS:kubernetes.default.svc,DNS:kubernetes.default.svc.$domain"
  openssl genrsa -out "$pki/sa.key" 2048
  (umask 077 && kubeconfig admin 127.0.0.1 >"$KUBECONFIG")
  kubeconfig lab-system "$hub_ip" >"$state/kubeconfig"
  openssl rand -hex 16 >"$pki/token"
  echo "$(<"$pki/token"),lab-system,lab-system,system:masters" >"$pki/tokens.csv"
  echo "nameserver $hub_ip" >"$state/resolv.conf"
  cat >"$state/audit.yaml" <<YAML
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: None, users: [lab-system, "system:apiserver"]}, {level: Metadata}]
YAML
  cat >"$state/Corefile" <<TEXT
$domain in-addr.arpa {
  bind $hub_ip
  kubernetes {
    kubeconfig $state/kubeconfig lab
    pods insecure
  }
}
. {
  bind $hub_ip
  template ANY ANY {
    rcode NXDOMAIN
  }
}
TEXT
}

configure_node() { # N
  mkdir -p "$home"/{cni,lib,log} "$logs/$node"
  cat >"$home/containerd.toml" <<TOML
version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[grpc]
address = "$home/containerd.sock"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "pause:lab"
restrict_oom_score_adj = true # lowering the score needs CAP_SYS_RESOURCE
disable_apparmor = true
enable_unprivileged_ports = true
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$home/cni"}
TOML
  cat >"$home/cni/lab.conflist" <<JSON
{"cniVersion": "1.0.0", "name": "lab", "plugins": [
  {"type": "bridge", "bridge": "lab0", "isDefaultGateway": true, "hairpinMode": true,
   "ipam": {"type": "host-local", "subnet": "10.244.$1.0/24"}},
  {"type": "portmap", "capabilities": {"portMappings": true}}]}
JSON
  cat >"$home/kubelet.yaml" <<YAML
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://$home/containerd.sock
authentication: {x509: {clientCAFile: $pki/ca.crt}}
tlsCertFile: $pki/server.crt
tlsPrivateKeyFile: $pki/server.key
clusterDNS: [$hub_ip]
clusterDomain: $domain
failSwapOn: false
oomScoreAdj: 0
syncFrequency: 10s
imageGCHighThresholdPercent: 100 # a deleted image could not be pulled again
evictionHard: {memory.available: 100Mi}
YAML
}
