// Package routerconfig translates a SemanticRouter's spec into the files that router v0.3.0 reads. It also finds the
// errors that the router's own loader would let through.
//
// The router merges its file key by key over its own defaults, so a zero value in the file overrides a default. Those
// defaults assume a Docker Compose stack with Redis, Postgres and Jaeger, so this package switches off each feature
// that needs one of them, unless the spec asks for the feature.
package routerconfig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"

	"go.yaml.in/yaml/v3"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

const (
	// Release is the router release whose file format this package writes.
	Release = "v0.3.0"
	// ToolsPath is where the router finds Output.Tools, relative to its working folder.
	ToolsPath = "config/tools_db.json"

	// specConfig starts the path of a field of spec.config in a message.
	specConfig = "spec.config."
)

// Input is a spec, and what the spec refers to.
type Input struct {
	// Name is the SemanticRouter's name.
	Name string
	Spec *routerv1.SemanticRouterSpec
	// Sources holds the pool and the routes that Spec names.
	Sources Sources
	// Addresses holds the known addresses of the endpoints, by endpoint name.
	Addresses map[string]*url.URL
	// Secret returns a value from a Secret, and a salt that only those who may read the Secret can know.
	Secret func(routerv1.SecretKey) (value, salt string, err error)
	// SeveralPods means that more than one pod may run.
	SeveralPods bool
}

// Output is the router's files, and what they require of its pod.
type Output struct {
	// Config is the content of config.yaml.
	Config []byte
	// Tools is the content of the file at ToolsPath.
	Tools []byte
	// HasPassword means that Config holds the password or the API key of the cache's store.
	HasPassword bool
	// HasPluginKey means that a plugin's configuration in Config may hold a key.
	HasPluginKey bool
	// Targets are the names that the router may choose, in alphabetical order of their models.
	Targets []Target
	// LoadsModels means that the router runs embedding models or classifiers itself.
	LoadsModels bool
	// Downloads are those of these models that come from Hugging Face, in the order of their folders.
	Downloads []Download
	// AlgorithmPaths are the paths at which the decisions' algorithms keep their models and what they learn.
	AlgorithmPaths []string
	// CallsModels means that the router sends prompts itself, through the processor, to compare the answers.
	CallsModels bool
	// Remarks describe the bounds of settings that do have an effect.
	Remarks []string
	// Rules is what the processor needs to know of the routing.
	Rules processorconfig.Rules
	// IdleSettings lists the settings that are valid but have no effect, each with its path and the cause.
	IdleSettings []string
	// IdleBySource repeats those of IdleSettings that are in the pool or in a route.
	IdleBySource map[routerv1.RuleSource][]string
}

// Target is a model or an adapter that the router may choose.
type Target struct {
	Name string
	// Endpoints are the names of the endpoints that serve the target.
	Endpoints []string
	// Adapters are further adapters that exactly the same endpoints serve.
	Adapters []string
}

// configFile is the router's config.yaml.
type configFile struct {
	Version   string    `json:"version"`
	Providers providers `json:"providers,omitzero"`
	Routing   routing   `json:"routing,omitzero"`
	Global    struct {
		Router struct {
			Strategy   string `json:"strategy,omitempty"`
			ListModels bool   `json:"include_config_models_in_list"`
		} `json:"router"`
		Services services `json:"services"`
		Stores   struct {
			SemanticCache cache `json:"semantic_cache"`
		} `json:"stores"`
		Integrations struct {
			Tools  *tools `json:"tools,omitempty"`
			Looper struct {
				MaxMessageMiB int `json:"grpc_max_msg_size_mb"`
			} `json:"looper"`
		} `json:"integrations"`
		ModelCatalog modelCatalog `json:"model_catalog,omitzero"`
	} `json:"global"`
}

// translator holds the state that the steps of Render share.
type translator struct {
	Input
	// config is Spec.Config, with the cache in SemanticCache under either of its names.
	config routerv1.Config
	// file and out are filled in by all steps.
	file configFile
	out  Output
	// uses is set by addRouting.
	uses usage
	// routes holds the translated routes. addRouting sets it.
	routes []*routeTranslator
	// salts has an entry for each value that was read from a Secret.
	salts []string
}

// Render translates a spec. An error is a SourceErrors, or else starts with the path of the field that is wrong.
func Render(in Input) (Output, error) {
	values, err := countInputValues(in)
	if err != nil {
		return Output{}, err
	}
	if values > largeSpecValues {
		largeSpecLock.Lock()
		defer largeSpecLock.Unlock()
	}

	t := &translator{Input: in, config: in.Spec.Config, file: configFile{Version: "v0.3"}}
	t.file.Global.Router.Strategy = t.config.Strategy
	t.file.Global.Router.ListModels = true
	// Although this key is under "looper", it limits all gRPC messages. A message holds a body and a little more.
	t.file.Global.Integrations.Looper.MaxMessageMiB = processorconfig.MaxBodyMiB + 1
	for _, step := range []func() error{
		t.useResponseCache,
		t.addRouting,
		t.addCache,
		t.addTools,
		t.addEmbeddings, // The three steps above decide which embedding models are needed.
		t.finishRoutes,
		t.addClassifiers,
		t.addDownloads,
		t.addServices,
		t.addProcessorRules,
		t.encode,
	} {
		if err := step(); err != nil {
			return Output{}, err
		}
	}
	return t.out, nil
}

// noteIdle records that a setting has no effect, and why.
func (t *translator) noteIdle(field, format string, args ...any) {
	t.out.IdleSettings = append(t.out.IdleSettings, field+": "+fmt.Sprintf(format, args...))
}

// noteUnread records that the spec gives a key that the router's loader accepts, but that the router never reads.
func (t *translator) noteUnread(field string, given bool) {
	if given {
		t.noteIdle(field, "router %s does not read it", Release)
	}
}

// encode writes the file as YAML. It converts decoded values, and not JSON text, because YAML parsers refuse or fold
// some characters that JSON allows.
func (t *translator) encode() error {
	var values any
	encoded, err := json.Marshal(t.file)
	if err == nil {
		err = utiljson.Unmarshal(encoded, &values)
	}
	if err != nil {
		return fmt.Errorf("spec.config: %w", err)
	}
	var text bytes.Buffer
	for _, salt := range t.salts {
		// The file's hash is public, in the name of its Secret. Without a salt, the hash would give a weak password away.
		fmt.Fprintf(&text, "# salt %s\n", salt)
	}
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err = cmp.Or(encoder.Encode(yamlNode(values)), encoder.Close())
	t.out.Config = text.Bytes()
	return err
}

// number turns a string that the CRD has validated into a number, since the router refuses a number in quotes.
func number[T ~string](text T) json.Number { return json.Number(text) }
