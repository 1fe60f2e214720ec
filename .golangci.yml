version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forcetypeassert
    - ginkgolinter
    - gocognit
    - gocritic
    - lll
    - misspell
    - nestif
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
  settings:
    lll: {line-length: 120}
    gocognit: {min-complexity: 20}
    nestif: {min-complexity: 5}
    errcheck:
      # Progress for a terminal.
      exclude-functions: [fmt.Fprintf, fmt.Fprintln]
    depguard:
      # Imports point one way: cmd, then controllers and components, then pkg and internal, then apis. In a lax rule, the
      # longer of an allowed and a denied prefix wins.
      rules:
        apis:
          files: ["${base-path}/apis/**"]
          list-mode: strict
          allow: [$gostd, k8s.io/api/, k8s.io/apimachinery/, kingpost.io/kingpost/apis/]
        pkg:
          files: ["${base-path}/pkg/**", "${base-path}/internal/**"]
          list-mode: lax
          allow: [kingpost.io/kingpost/pkg/, kingpost.io/kingpost/internal/, kingpost.io/kingpost/apis/common, kingpost.io/kingpost/apis/components, kingpost.io/kingpost/apis/platform]
          deny:
            - {pkg: kingpost.io/kingpost/, desc: pkg and internal know of no controller and no component}
        generic:
          files: ["${base-path}/controllers/**", "${base-path}/cmd/**"]
          list-mode: lax
          allow: [kingpost.io/kingpost/apis/common, kingpost.io/kingpost/apis/components, kingpost.io/kingpost/apis/platform]
          deny: &components
            - {pkg: kingpost.io/kingpost/components/, desc: only the registry imports a component}
            - {pkg: kingpost.io/kingpost/apis/, desc: a component's kinds are for that component alone}
        controllers:
          files: ["${base-path}/controllers/**"]
          deny:
            - {pkg: kingpost.io/kingpost/components, desc: cmd hands the components in}
        components:
          files: ["${base-path}/components/**"]
          deny:
            - {pkg: kingpost.io/kingpost/controllers, desc: only cmd starts the manager's controllers}
        officer:
          files: ["${base-path}/components/officer/**"]
          list-mode: lax
          allow: [kingpost.io/kingpost/components/officer, kingpost.io/kingpost/apis/officer, kingpost.io/kingpost/apis/common, kingpost.io/kingpost/apis/components, kingpost.io/kingpost/apis/platform]
          deny: *components
        router:
          files: ["${base-path}/components/router/**"]
          list-mode: lax
          allow: [kingpost.io/kingpost/components/router, kingpost.io/kingpost/apis/router, kingpost.io/kingpost/apis/common, kingpost.io/kingpost/apis/components, kingpost.io/kingpost/apis/platform]
          deny: *components
        streamline:
          files: ["${base-path}/components/streamline/**"]
          list-mode: lax
          allow: [kingpost.io/kingpost/components/streamline, kingpost.io/kingpost/apis/streamline, kingpost.io/kingpost/apis/common, kingpost.io/kingpost/apis/components, kingpost.io/kingpost/apis/platform]
          deny: *components
        # Parsing, config generation and broker planning. They import only each other and libraries with no Kubernetes
        # client, so none is in reach by any detour. Of our own, allow only what is among the files.
        pure:
          files:
            - "${base-path}/internal/{fight,kafkawire,manifest}/**"
            - "${base-path}/pkg/{conditions,health,overlay,refer,workload}/**"
            - "${base-path}/components/officer/internal/{accesslog,analyze,attribution,lines,meter,paths,printable,tail}/**"
            - "${base-path}/components/router/internal/{envoyconfig,routerconfig}/**"
            - "${base-path}/components/streamline/internal/{access,admin,crew,launch,losses,names,pki,sidecar,topics,volume}/**"
            - "!$test"
          list-mode: strict
          allow:
            - $gostd
            - github.com/prometheus/
            - github.com/spf13/
            - github.com/twmb/franz-go/
            - go.yaml.in/yaml/
            - golang.org/x/
            - k8s.io/api/
            - k8s.io/apiextensions-apiserver/pkg/apihelpers
            - k8s.io/apiextensions-apiserver/pkg/apis/
            - k8s.io/apimachinery/
            - k8s.io/utils/
            - sigs.k8s.io/json
            - sigs.k8s.io/structured-merge-diff/
            - sigs.k8s.io/yaml
            - kingpost.io/kingpost/apis/
            - kingpost.io/kingpost/pkg/kafkawire$
            - kingpost.io/kingpost/pkg/manifest$
            - kingpost.io/kingpost/pkg/conditions$
            - kingpost.io/kingpost/pkg/defaults$
            - kingpost.io/kingpost/pkg/lookup$
            - kingpost.io/kingpost/components/officer/internal/accesslog$
            - kingpost.io/kingpost/components/officer/internal/attribution$
            - kingpost.io/kingpost/components/officer/internal/lines$
            - kingpost.io/kingpost/components/officer/internal/meter$
            - kingpost.io/kingpost/components/officer/internal/paths$
            - kingpost.io/kingpost/components/officer/internal/printable$
            - kingpost.io/kingpost/components/officer/internal/tail$
            - kingpost.io/kingpost/components/streamline/internal/access$
            - kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner$
            - kingpost.io/kingpost/components/streamline/internal/pki$
            - kingpost.io/kingpost/components/streamline/internal/topics$
            - kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume$
        # These draw objects, so they need the type client.Object and pkg/clusterconfig. They read the cluster through pkg/lookup.
        drawing:
          files: ["${base-path}/components/*/internal/{backends,blueprint,engine,roster}/**"]
          list-mode: lax
          allow: [sigs.k8s.io/controller-runtime/pkg/client$]
          deny:
            - {pkg: k8s.io/client-go, desc: ask a refer.Finder}
            - {pkg: sigs.k8s.io/controller-runtime, desc: ask a refer.Finder}
        binary:
          files: ["!${base-path}/hack/**", "!${base-path}/tests/**"]
          deny:
            - {pkg: github.com/operator-framework/api/pkg/validation, desc: it would add hundreds of packages to the binary}
            - {pkg: github.com/operator-framework/api/pkg/manifests, desc: only the bundle's tests load a bundle}
        product:
          files: ["!$test"]
          deny:
            - {pkg: kingpost.io/kingpost/tests/compat/contract, desc: it is for tests}
  exclusions:
    rules:
      # A marker is one line by its syntax.
      - {linters: [lll], source: '^\s*// \+kubebuilder:'}
      # These three judge the source. A test's table or story reads best unbroken.
      - {linters: [lll, gocognit, nestif], path: _test\.go$}
      # The kind's name is fixed by its API.
      - {linters: [revive, staticcheck], text: UrlPerformance}
      - {linters: [revive, staticcheck], path: ^tests/, text: dot.imports}
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [kingpost.io/kingpost]
