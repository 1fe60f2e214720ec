package router

import (
	"cmp"
	"slices"
)

// config is the part of the router's file that the double obeys.
type config struct {
	Providers struct {
		Defaults struct {
			Model    string                     `json:"default_model"`
			Effort   string                     `json:"default_reasoning_effort"`
			Families map[string]reasoningFamily `json:"reasoning_families"`
		}
		Models []struct {
			Name   string
			Family string `json:"reasoning_family"`
		}
	}
	Routing struct {
		Signals struct {
			Keywords     []keywordSignal
			Structure    []structureSignal
			RoleBindings []roleBinding `json:"role_bindings"`
		}
		Decisions []*decision
	}
	Global struct {
		Router struct {
			AutoModel  string `json:"auto_model_name"`
			ListModels bool   `json:"include_config_models_in_list"`
		}
		Stores struct {
			Cache cacheSettings `json:"semantic_cache"`
		}
		Integrations struct {
			Looper struct {
				Endpoint      string
				Headers       map[string]string
				MaxMessageMiB int `json:"grpc_max_msg_size_mb"`
			}
		}
	}
}

type reasoningFamily struct{ Type, Parameter string }

type decision struct {
	Name      string
	Priority  int
	Rules     rule
	ModelRefs []modelRef
	Algorithm struct {
		Type    string
		Ratings struct {
			OnError string `json:"on_error"`
		}
	}
	Plugins []struct {
		Type          string
		Configuration *plugin
	}
}

type modelRef struct {
	Model        string
	Adapter      string `json:"lora_name"`
	UseReasoning bool   `json:"use_reasoning"`
	Effort       string `json:"reasoning_effort"`
}

func (m modelRef) name() string { return cmp.Or(m.Adapter, m.Model) }

// plugin has the settings of all types of plugin, since their names do not clash.
type plugin struct {
	Enabled *bool

	Message string

	SystemPrompt string `json:"system_prompt"`
	Mode         string

	Add, Update []struct{ Name, Value string }
	Delete      []string

	BlockedParams []string `json:"blocked_params"`
	MaxTokens     *int     `json:"max_tokens_limit"`
	MaxN          *int     `json:"max_n"`
	StripUnknown  bool     `json:"strip_unknown"`

	Threshold  *float64 `json:"similarity_threshold"`
	TTLSeconds *int     `json:"ttl_seconds"`
}

// plugin returns nil if there is no decision, or if it has no plugin of that type.
func (d *decision) plugin(pluginType string) *plugin {
	if d == nil {
		return nil
	}
	for _, p := range d.Plugins {
		if p.Type == pluginType {
			return p.Configuration
		}
	}
	return nil
}

func (d *decision) name() string {
	if d == nil {
		return ""
	}
	return d.Name
}

func (c *config) decision(name string) *decision {
	if i := slices.IndexFunc(c.Routing.Decisions, func(d *decision) bool { return d.Name == name }); i >= 0 {
		return c.Routing.Decisions[i]
	}
	return nil
}

func (c *config) autoModel() string { return cmp.Or(c.Global.Router.AutoModel, "MoM") }

func (c *config) family(model string) reasoningFamily {
	for _, m := range c.Providers.Models {
		if m.Name == model {
			return c.Providers.Defaults.Families[m.Family]
		}
	}
	return reasoningFamily{}
}
