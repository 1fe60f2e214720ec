package processor

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"kingpost.io/kingpost/components/router/internal/processor/forward"
)

// autoNames are the names with which a client asks the router to choose the model.
var autoNames = []string{"auto", "MoM"}

func (c *call) isAuto() bool { return slices.Contains(autoNames, c.options.Model) }

// checkModel refuses a model that does not exist or that the caller may not use, so the router never sees its name.
func (c *call) checkModel() *apiError {
	model := c.models[c.options.Model]
	hasModelList := c.caller.client != nil && len(c.caller.client.models) > 0
	switch {
	case hasModelList && c.body.Raw("models")+c.body.Raw("fallbacks") != "":
		// With these fields, a backend that is itself a gateway would choose another model.
		return newError(http.StatusForbidden, "model_not_allowed",
			"The client %s may not send the fields models and fallbacks.", c.caller.name())
	case c.isAuto() && c.api.isChat():
		return nil
	case c.isAuto():
		return newError(http.StatusBadRequest, "model_not_supported",
			"The router chooses a model only for /v1/chat/completions and /v1/messages. Name a model.")
	case model == nil:
		return errUnknownModel()
	}
	c.outcome.model = model.Name
	if !c.caller.mayUse(model) {
		return errForbiddenModel(c.caller.name(), model.Name)
	}
	return nil
}

// candidates returns the models that may answer for the model that was named or chosen, in order. A model that the
// caller may not use is passed over as one that has failed is, so only its fallbacks can take its place.
func (c *call) candidates(name string) ([]*forward.Model, *apiError) {
	model := c.models[name]
	if model == nil {
		return nil, errUnknownModel()
	}
	c.outcome.model = model.Name
	all := append([]*forward.Model{model}, model.Fallbacks...)
	allowed := slices.DeleteFunc(all, func(m *forward.Model) bool { return !c.caller.mayUse(m) })
	if len(allowed) == 0 {
		return nil, errForbiddenModel(c.caller.name(), model.Name)
	}
	return allowed, nil
}

// listedModel has the fields of a model in both OpenAI's and Anthropic's API.
type listedModel struct {
	ID      string `json:"id"`
	Object  string `json:"object"`
	Created int64  `json:"created"`
	OwnedBy string `json:"owned_by"`

	Type        string `json:"type"`
	DisplayName string `json:"display_name"`
	CreatedAt   string `json:"created_at"`
}

type modelList struct {
	Object  string        `json:"object"`
	Data    []listedModel `json:"data"`
	HasMore bool          `json:"has_more"`
}

// serveModels lists the models that the caller may use, or describes one of them.
func (c *call) serveModels() *apiError {
	var reply []byte
	name, isNamed := strings.CutPrefix(c.request.URL.Path, "/v1/models/")
	switch model := c.models[name]; {
	case !isNamed || name == "":
		reply, _ = json.Marshal(c.listModels()) // It has only strings and numbers.
	case slices.Contains(autoNames, name) || model != nil && c.caller.mayUse(model):
		reply, _ = json.Marshal(c.describeModel(name))
	case model != nil:
		return errForbiddenModel(c.caller.name(), model.Name)
	default:
		return errUnknownModel()
	}
	c.writer.writeJSON(http.StatusOK, reply)
	return nil
}

func (c *call) listModels() modelList {
	list := modelList{Object: "list"}
	for _, name := range slices.Concat(autoNames, slices.Sorted(maps.Keys(c.models))) {
		if model := c.models[name]; model == nil || c.caller.mayUse(model) {
			list.Data = append(list.Data, c.describeModel(name))
		}
	}
	return list
}

func (c *call) describeModel(name string) listedModel {
	return listedModel{
		ID:          name,
		Object:      "model",
		Created:     c.started.Unix(),
		OwnedBy:     "vllm-semantic-router",
		Type:        "model",
		DisplayName: name,
		CreatedAt:   c.started.UTC().Format(time.RFC3339),
	}
}
