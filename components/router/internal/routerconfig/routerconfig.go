// Package routerconfig translates a SemanticRouter's spec into the files that router v0.3.0 reads, and checks what
// that router's loader lets through.
//
// The router merges the file key by key over its own defaults, so a zero value that is written overrides one. Those
// defaults also assume a Docker Compose stack with Redis, Postgres and Jaeger, so each such feature is switched off
// unless it was asked for.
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
)

const (
	// Release is that of the router whose format is written.
	Release = "v0.3.0"
	// MaxBodyMiB is the largest request or unstreamed answer that the router takes.
	MaxBodyMiB = 32
	// ToolsPath is where the router finds Output.Tools, from its working folder.
	ToolsPath = "config/tools_db.json"

	root = "spec.config."
)

// Input is a spec, and what it refers to.
type Input struct {
	Name string
	Spec *routerv1.SemanticRouterSpec
	// Addresses holds those of the endpoints that are known, by their names.
	Addresses map[string]*url.URL
	// Secret returns a value, and something unguessable that belongs to it.
	Secret func(routerv1.SecretKey) (value, salt string, err error)
	// SeveralPods means that more than one may run.
	SeveralPods bool
}

// Output is the router's files, and what they mean for its pod.
type Output struct {
	Config, Tools []byte
	// Confidential means that Config holds a password.
	Confidential bool
	// Targets are the names that the router may choose, in alphabetical order of their models.
	Targets []Target
	// LoadsModels means that the router needs models of its own.
	LoadsModels bool
	// Files are the paths at which the decisions' algorithms keep their models and what they learn.
	Files []string
	// CallsModels means that the router sends prompts itself, through Envoy, to compare the answers.
	CallsModels bool
	// Idle lists the settings that are valid and yet do nothing, each with its path and the cause.
	Idle []string
}

// Target is a model or an adapter, and the names of the endpoints that serve it.
type Target struct {
	Name      string
	Endpoints []string
	// Adapters are the further ones that just these endpoints serve.
	Adapters []string
}

type file struct {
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
		ModelCatalog catalog `json:"model_catalog,omitzero"`
	} `json:"global"`
}

// translation is the state that the steps of Render share.
type translation struct {
	Input
	config routerv1.Config
	file   file
	out    Output
	uses   usage
	salts  []string
}

// Render translates a spec. An error names the field that is wrong.
func Render(in Input) (Output, error) {
	t := &translation{Input: in, config: in.Spec.Config, file: file{Version: "v0.3"}}
	t.file.Global.Router.Strategy, t.file.Global.Router.ListModels = t.config.Strategy, true
	// Despite its place, this limits all messages from Envoy. They hold a body and a little more.
	t.file.Global.Integrations.Looper.MaxMessageMiB = MaxBodyMiB + 1
	values, err := t.countValues()
	if err != nil {
		return Output{}, err
	}
	if values > fewValues {
		largeTranslation.Lock()
		defer largeTranslation.Unlock()
	}
	for _, step := range []func() error{t.routing, t.cache, t.tools, t.embeddings, t.classifiers, t.services, t.encode} {
		if err := step(); err != nil {
			return Output{}, err
		}
	}
	return t.out, nil
}

func (t *translation) idle(field, format string, args ...any) {
	t.out.Idle = append(t.out.Idle, field+": "+fmt.Sprintf(format, args...))
}

// encode goes through plain values, not through JSON text, of which YAML parsers refuse or fold some characters.
func (t *translation) encode() error {
	var plain any
	encoded, err := json.Marshal(t.file)
	if err == nil {
		err = utiljson.Unmarshal(encoded, &plain)
	}
	if err != nil {
		return fmt.Errorf("spec.config: %w", err)
	}
	var text bytes.Buffer
	for _, salt := range t.salts {
		// The file's hash is public, in its name. Without this, a weak password could be guessed from it.
		fmt.Fprintf(&text, "# salt %s\n", salt)
	}
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err = cmp.Or(encoder.Encode(node(plain)), encoder.Close())
	t.out.Config = text.Bytes()
	return err
}

// number turns a string that the schema has checked into a number. The router refuses a quoted one.
func number[T ~string](text T) json.Number { return json.Number(text) }
