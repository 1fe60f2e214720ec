version: "2"
run:
  build-tags: [e2e, integration]
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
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
    forbidigo:
      forbid:
        - pattern: '\.Engine(Kafka|Streamline)$'
          msg: only enginechoice chooses an engine; add a method to engine.Engine instead
        - pattern: '\.(Spec|Status)\.Engine$'
          msg: only enginechoice reads a cluster's engine; call enginechoice.For
    depguard:
      # Imports point one way: cmd, then controllers and components, then pkg, then apis. In a lax rule, the
      # longer of an allowed and a denied prefix wins.
      rules:
        apis:
          files: ["${base-path}/apis/**"]
          list-mode: strict
          allow: [$gostd, k8s.io/api/, k8s.io/apimachinery/, kingpost.io/kingpost/apis/]
        pkg:
          files: ["${base-path}/pkg/**"]
          list-mode: lax
          allow:
            - kingpost.io/kingpost/pkg/
            - kingpost.io/kingpost/apis/common
            - kingpost.io/kingpost/apis/components
            - kingpost.io/kingpost/apis/platform
            - kingpost.io/kingpost/tests/doubles/otlp
          deny:
            - {pkg: kingpost.io/kingpost/, desc: pkg knows of no controller and no component}
        generic:
          files: ["${base-path}/controllers/**", "${base-path}/cmd/**"]
          list-mode: lax
          allow: [kingpost.io/kingpost/apis/common, kingpost.io/kingpost/apis/components, kingpost.io/kingpost/apis/platform]
          deny:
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
        engines:
          files:
            - "${base-path}/components/streamline/**"
            - "!${base-path}/components/streamline/internal/engine/{kafka,streamline}/**"
            - "!${base-path}/components/streamline/internal/enginechoice/**"
          deny:
            - {pkg: kingpost.io/kingpost/components/streamline/internal/engine/kafka, desc: use package engine}
            - {pkg: kingpost.io/kingpost/components/streamline/internal/engine/streamline, desc: use package engine}
        # Parsing, config generation and broker planning. They import only each other and libraries with no Kubernetes
        # client, so none is in reach by any detour. Of our own, allow only what is among the files.
        pure:
          files:
            - "${base-path}/pkg/tracing/*.go"
            - "${base-path}/pkg/{conditions,conflict,defaults,digest,health,kafkawire,lookup,manifest,netpolicy,printable,workload}/**"
            - "${base-path}/components/officer/internal/{accesslog,analyze,attribution,automaton,exposition,latency,lines,meter}/**"
            - "${base-path}/components/officer/internal/{otlp,paths,selection,tail}/**"
            - "${base-path}/components/officer/internal/resume/*.go"
            - "${base-path}/components/router/internal/{anthropic,envoyconfig,processorconfig,routerconfig}/**"
            - "${base-path}/components/router/internal/processor/{answercache,requestbody,tokens}/**"
            - "${base-path}/components/streamline/internal/{access,kafkaclient,losses,names,pki,tenancy,topics}/**"
            - "${base-path}/components/streamline/internal/engine/kafka/{clusteradmin,planner}/**"
            - "${base-path}/components/streamline/internal/engine/streamline/{launcher,sidecar,volume}/**"
            - "!$test"
          list-mode: strict
          allow:
            - $gostd
            - github.com/prometheus/
            - github.com/spf13/
            - github.com/tidwall/gjson$
            - github.com/twmb/franz-go/
            - go.opentelemetry.io/otel/attribute$
            - go.opentelemetry.io/otel/codes$
            - go.opentelemetry.io/otel/trace$
            - go.yaml.in/yaml/
            - golang.org/x/
            - google.golang.org/protobuf/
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
            - kingpost.io/kingpost/pkg/tracing$
            - kingpost.io/kingpost/pkg/printable$
            - kingpost.io/kingpost/components/officer/internal/accesslog$
            - kingpost.io/kingpost/components/officer/internal/attribution$
            - kingpost.io/kingpost/components/officer/internal/automaton$
            - kingpost.io/kingpost/components/officer/internal/exposition$
            - kingpost.io/kingpost/components/officer/internal/latency$
            - kingpost.io/kingpost/components/officer/internal/lines$
            - kingpost.io/kingpost/components/officer/internal/meter$
            - kingpost.io/kingpost/components/officer/internal/paths$
            - kingpost.io/kingpost/components/officer/internal/resume$
            - kingpost.io/kingpost/components/officer/internal/selection$
            - kingpost.io/kingpost/components/officer/internal/tail$
            - kingpost.io/kingpost/components/router/internal/processorconfig$
            - kingpost.io/kingpost/components/streamline/internal/access$
            - kingpost.io/kingpost/components/streamline/internal/kafkaclient$
            - kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner$
            - kingpost.io/kingpost/components/streamline/internal/names$
            - kingpost.io/kingpost/components/streamline/internal/pki$
            - kingpost.io/kingpost/components/streamline/internal/topics$
            - kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume$
        # These build objects, so they need the type client.Object. They read the cluster through pkg/lookup.
        building:
          files: ["${base-path}/components/*/internal/{backends,credentials,enginechoice,resources}/**"]
          list-mode: lax
          allow: [sigs.k8s.io/controller-runtime/pkg/client$]
          deny:
            - {pkg: k8s.io/client-go, desc: ask a lookup.Finder}
            - {pkg: sigs.k8s.io/controller-runtime, desc: ask a lookup.Finder}
        binary:
          files: ["!${base-path}/hack/**", "!${base-path}/tests/**"]
          deny:
            - {pkg: github.com/operator-framework/api/pkg/validation, desc: it would add hundreds of packages to the binary}
            - {pkg: github.com/operator-framework/api/pkg/manifests, desc: only the bundle's tests load a bundle}
        product:
          files: ["!$test"]
          deny:
            - {pkg: kingpost.io/kingpost/components/streamline/internal/engine/enginetest, desc: it is for tests}
            - {pkg: kingpost.io/kingpost/components/officer/internal/resume/resumetest, desc: it is for tests}
            - {pkg: kingpost.io/kingpost/tests/compat/contract, desc: it is for tests}
            - {pkg: kingpost.io/kingpost/tests/doubles/otlp, desc: it is for tests}
  exclusions:
    rules:
      # The engine is chosen in enginechoice, and named only there, in the API and in the engines themselves.
      - {linters: [forbidigo], path: '^(apis|components/streamline/internal/(engine|enginechoice))/|_test\.go$'}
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
