VERSION ?= 0.2.0
COMMIT  ?= $(shell git describe --always --dirty --abbrev=12 --exclude='*' 2>/dev/null)
IMG     ?= localhost/kingpost:$(VERSION)
DOCKER  ?= docker
DIST    ?= dist
NAMESPACE ?= kingpost-system

# The architecture of the cluster that is to run the images, whichever machine builds them. "uname -m" has other names.
ARCH ?= amd64
IMAGE_ARCH = $(patsubst x86_64,amd64,$(patsubst aarch64,arm64,$(ARCH)))
ARCHES := amd64 arm64 ppc64le s390x
CHECKED_ARCH = $(or $(filter $(ARCHES),$(if $(word 2,$(ARCH)),,$(IMAGE_ARCH))),\
	$(error ARCH is "$(ARCH)"; set it to one of: $(ARCHES)))
DOCKER_BUILD = $(DOCKER) build --platform linux/$(CHECKED_ARCH)

# For OLM. USE_IMAGE_DIGESTS=true names every image by its digest, as a disconnected cluster needs.
REPOSITORY = $(shell echo '$(IMG)' | sed -E 's/@.*//; s,:[^:/]*$$,,')
BUNDLE_IMG  ?= $(REPOSITORY)-bundle:$(VERSION)
CATALOG_IMG ?= $(REPOSITORY)-catalog:$(VERSION)
CATALOG_NAMESPACE ?= openshift-marketplace
# A bundle with the console's samples installs only on a cluster that has OpenShift's console.
CONSOLE_SAMPLES ?= $(if $(filter openshift-%,$(CATALOG_NAMESPACE)),true,false)
USE_IMAGE_DIGESTS ?= false
KUBECTL ?= $(if $(shell command -v oc 2>/dev/null),oc,kubectl)
BUNDLE = go run ./hack/bundle -version $(VERSION) -image $(IMG) -bundle-image $(BUNDLE_IMG) -catalog-image $(CATALOG_IMG) \
	-catalog-namespace $(CATALOG_NAMESPACE) -digests=$(USE_IMAGE_DIGESTS) -arch $(CHECKED_ARCH) \
	-console-samples=$(CONSOLE_SAMPLES)

# One set of flags for every build, so that they all share the compiler's cache.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath
LDFLAGS := -s -w -X main.version=$(VERSION) -X main.commit=$(COMMIT) -X main.image=$(IMG)
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# Cached findings hold the paths of the checkout that made them, which the exclusions of another would not match.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
# The compiler, the linter and the tests' API servers otherwise spend much of their time collecting garbage.
lint verify test test-unit test-e2e test-zones test-kafka test-race soak: export GOGC ?= 300

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help demo demo-down test test-unit test-e2e test-zones test-kafka test-race test-router test-streamline soak bench lint verify generate manifests build run image dist docker-build docker-push deploy undeploy clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-16s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

demo: ## Apply one Platform to a throwaway cluster, and use it as a team
	@hack/demo/run

demo-down: ## Remove the demo's cluster, with its images, volumes and kubeconfig
	@hack/cluster down .demo
	@echo 'The demo is gone. "make clean" also removes bin/ and the tools in .tools/.'

test-unit: ## Run the tests that need only Go
	go test -vet=off -count=1 ./...

# The longest suites start first.
test: ## Run the unit tests, and the tests that need an API server or another program
	hack/tools envoy clients helm prometheus valkey
	assets=$$(hack/tools envtest) && KUBEBUILDER_ASSETS=$$assets \
		go test -tags integration -vet=off -count=1 -timeout 30m ./tests/integration ./tests/lifecycle ./tests/... ./...

test-e2e: ## Run the tests on real pods, in a cluster of their own; PART=platform or PART=workloads runs half
	hack/e2e

test-zones: ## Run the tests that need three zones: drains, lost disks and dead nodes; SEED picks the faults
	ZONES=1 LABELS='$(or $(LABELS),!bench)' hack/e2e -seed $(or $(SEED),1)

.PHONY: test-teams
test-teams: ## Run all tests of a shared Kafka on three zones: tenants, listeners, lag, rotation and controllers
	ZONES=1 LABELS='teams && !bench' hack/e2e -brokers 3

test-race: ## Run "make test" with the race detector, in the controllers too
	hack/race

test-kafka: ## Run all tests on Apache Kafka's pods, the long ones too
	LABELS='kafka && !bench' hack/e2e

.PHONY: test-upgrade
test-upgrade: ## Upgrade release 0.1 to this checkout on real pods; RECORD=NAME also records it for tests/compat
	hack/upgrade

test-router: ## Send prompts through the real router in ROUTER_IMAGE, a name:tag or an image archive
	$(if $(ROUTER_IMAGE),,$(error set ROUTER_IMAGE, such as ghcr.io/vllm-project/semantic-router/extproc:v0.3.0))
	ROUTER_IMAGE=$(ROUTER_IMAGE) hack/e2e

test-streamline: ## Use the real broker in STREAMLINE_IMAGE, and its auth build in STREAMLINE_AUTH_IMAGE if that is set
	$(if $(STREAMLINE_IMAGE),,$(error set STREAMLINE_IMAGE to a name:tag or an image archive))
	STREAMLINE_IMAGE=$(STREAMLINE_IMAGE) STREAMLINE_AUTH_IMAGE=$(STREAMLINE_AUTH_IMAGE) hack/e2e

soak: ## Run ROUNDS rounds of faults on three zones, then the other tests' long forms; SEED picks faults and edits
	ZONES=1 LABELS=soak hack/e2e -rounds $(or $(ROUNDS),50) -seed $(or $(SEED),1)
	assets=$$(hack/tools envtest) && export KUBEBUILDER_ASSETS=$$assets && \
		go test -tags integration -count=1 -timeout 40m ./tests/lifecycle -stride 1 -seed $(or $(SEED),1) && \
		go test -tags integration -count=1 -timeout 40m ./tests/plan -rounds 4 -seed $(or $(SEED),1) && \
		go test -tags e2e,integration -count=1 -timeout 40m ./tests/extension
	LABELS=long hack/e2e

bench: ## Take the figures of docs/performance.md, and fail if one misses its target (an hour)
	hack/bench

# golangci-lint runs the checks of "go vet" on the tests that have a build tag.
lint: ## Type-check and lint all code, tests and scripts too
	hack/tools golangci-lint shellcheck
	go build ./...
	go vet ./...
	.tools/bin/golangci-lint run
	shellcheck -x .ci/run $$(grep -rlE '^(#!/.*sh$$|# shellcheck shell)' hack tests components)

verify: ## Check that generated files and go.mod are up to date
	hack/verify
	$(BUNDLE) -check bundle catalog

generate: ## Generate the deep-copy methods
	go run sigs.k8s.io/controller-tools/cmd/controller-gen object paths=./apis/...

manifests: ## Generate the CRDs, the roles, the charts' lists and copies of config/, the API reference and the health patches
	hack/generate-config
	hack/generate-docs
	go run ./hack/chartgen charts
	hack/generate-health

build: ## Build bin/kingpost
	go build -ldflags '$(LDFLAGS)' -o bin/kingpost ./cmd/kingpost

run: build ## Run the manager here, against KUBECONFIG
	bin/kingpost operator --namespace $(NAMESPACE) --leader-elect

image: ## Build IMG for ARCH into bin/kingpost-image.tar, without Docker
	GOOS=linux GOARCH=$(CHECKED_ARCH) go build -ldflags '$(LDFLAGS)' -o bin/image/kingpost ./cmd/kingpost
	go run ./hack/mkimage -tag $(IMG) -arch $(CHECKED_ARCH) -user 65532:65532 -root bin/image \
		-out bin/kingpost-image.tar /kingpost

dist: build image ## Put a release in dist/: the binary, the image, manifests, charts, the image list and checksums
	hack/dist $(DIST) $(VERSION) $(IMG)

docker-build: ## Build IMG for ARCH from the Dockerfile; BUILDER_IMAGE and BASE_IMAGE replace UBI 10
	$(DOCKER_BUILD) -t $(IMG) --build-arg LDFLAGS='$(LDFLAGS)' \
		$(foreach arg,BUILDER_IMAGE BASE_IMAGE,$(if $($(arg)),--build-arg $(arg)=$($(arg)))) .

docker-push: ## Push IMG
	$(DOCKER) push $(IMG)

deploy: build ## Install the manager from IMG in the cluster of KUBECONFIG
	bin/kingpost install --namespace $(NAMESPACE)

undeploy: build ## Remove the Platform and the manager; users' resources and workloads stay
	bin/kingpost uninstall

.PHONY: bundle bundle-build bundle-push catalog catalog-build catalog-push openshift-deploy

bundle: ## Generate bundle/ for OLM, from config/
	$(BUNDLE) bundle

bundle-build: bundle ## Build BUNDLE_IMG
	$(DOCKER_BUILD) -t $(BUNDLE_IMG) bundle

bundle-push: ## Push BUNDLE_IMG
	$(DOCKER) push $(BUNDLE_IMG)

catalog: bundle ## Add this release to catalog/, with an upgrade from the earlier ones
	$(BUNDLE) catalog

catalog-build: catalog ## Build CATALOG_IMG
	$(DOCKER_BUILD) -t $(CATALOG_IMG) catalog

catalog-push: ## Push CATALOG_IMG
	$(DOCKER) push $(CATALOG_IMG)

openshift-deploy: ## Build and push IMG, its bundle and its catalog, and subscribe the cluster of KUBECONFIG
	$(if $(filter localhost/%,$(IMG)),$(error set IMG to a name that the cluster can pull, such as registry.example.com/team/kingpost:$(VERSION)))
	$(MAKE) docker-build docker-push bundle-build bundle-push catalog-build catalog-push
	$(KUBECTL) apply -f catalog/catalogsource.yaml -f catalog/subscription.yaml
	@# Before 1.26, "kubectl wait" gives up at once on an object or a field that is not there yet.
	@for try in $$(seq 120); do \
		phase=$$($(KUBECTL) get clusterserviceversion/kingpost.v$(VERSION) --namespace kingpost-system --ignore-not-found -o 'jsonpath={.status.phase}'); \
		[ "$$phase" != Succeeded ] || exit 0; sleep 5; \
	done; echo "kingpost.v$(VERSION) is $${phase:-not installed} after ten minutes; see the Subscription's status" >&2; exit 1

clean: demo-down ## Remove the demo, bin/, dist/ and .tools/
	for cluster in .e2e .e2e-platform .e2e-workloads; do hack/cluster down $$cluster || exit; done
	@# setup-envtest leaves folders that only root could empty.
	[ ! -d .tools ] || find .tools -type d ! -perm -200 -exec chmod u+w {} +
	rm -rf bin dist .tools
