# shellcheck shell=bash
# Sourced by the scripts in hack/: where things are, and how to speak.

repo=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
tools=$repo/.tools
export PATH=$tools/bin:$PATH:/usr/sbin:/sbin CGO_ENABLED=0

step() { printf '\n==> %s\n' "$*" >&2; }
note() { printf '    %s\n' "$*" >&2; }
die() { echo "${0##*/}: $*" >&2; exit 1; }

# Given several names, the "type" of bash 3.2 is content with any one of them.
have() { # PROGRAM...
  local name
  for name in "$@"; do type "$name" &>/dev/null || return 1; done
}

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

# These run the tools that go.mod pins. "go tool" ignores GOFLAGS, and would compile the standard library and the
# Kubernetes packages a second time.
controller_gen() { go run sigs.k8s.io/controller-tools/cmd/controller-gen "$@"; }
apidiff() { go run golang.org/x/exp/cmd/apidiff "$@"; }

# Prints the architecture of a throwaway cluster's nodes. Docker's engine may have another one than Go was built for.
node_arch() {
  local arch
  arch=$(docker version --format '{{.Server.Arch}}' 2>/dev/null) || arch=
  echo "${arch:-$(go env GOHOSTARCH)}"
}

# Builds the programs that play the Streamline broker and the router, each in a folder that becomes an image.
build_doubles() { # FOLDER ARCH
  GOOS=linux GOARCH=$2 go build -trimpath -ldflags=-s -o "$1/broker/streamline" ./tests/doubles/streamline
  GOOS=linux GOARCH=$2 go build -trimpath -ldflags=-s -o "$1/doubles/doubles" ./tests/doubles
  mkdir -p "$1/doubles/app" && cp tests/doubles/entrypoint.sh "$1/doubles/app"
  mkdir -p "$1/doubles/usr/local/bin" && cp tests/doubles/hf.sh "$1/doubles/usr/local/bin/hf"
}

# Prints the default image of a router's Envoy.
envoy_image() {
  grep -rhoE 'docker.io/envoyproxy/envoy:v[0-9.]+' --include='*.go' --exclude='*_test.go' "$repo/components/router" | sort -u
}

# Names the image after the source, so that a changed checkout rolls the pods and an unchanged one does not.
source_image() {
  local sum
  sum=$(cd "$repo" && find go.mod apis cmd components config controllers manifests pkg -type f | LC_ALL=C sort | xargs cat | cksum)
  echo "localhost/kingpost:dev-${sum%% *}"
}
