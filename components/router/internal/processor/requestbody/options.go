package requestbody

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

const (
	streamOptionsKey = "stream_options"
	includeUsageKey  = "include_usage"
)

// outputLimitKeys are the fields in which the APIs limit the length of an answer.
var outputLimitKeys = []string{"max_tokens", "max_completion_tokens", "max_output_tokens"}

// Options are the fields of a body that the processor acts on.
type Options struct {
	Model  string
	Stream bool
	// WantsUsage means that the client asked for a stream's last chunk, which holds the usage.
	WantsUsage bool
	// MaxOutputTokens is 0 if the client set no limit.
	MaxOutputTokens int64
}

// CheckOptions reads the options of a body. It refuses a body that a model server might read differently.
func CheckOptions(body Object) (Options, error) {
	err := body.CheckCase("model", "messages", "prompt", "input", "stream", streamOptionsKey, "background")
	if err != nil {
		return Options{}, err
	}
	// The name is copied, since a part of the body would keep all of it in memory.
	options := Options{Model: strings.Clone(body.Get("model").Str), Stream: body.Get("stream").Type == gjson.True}
	switch stream, background := body.Get("stream"), body.Get("background"); {
	case options.Model == "":
		return Options{}, errors.New("model: must be the name of a model")
	case !stream.IsBool() && stream.Type != gjson.Null:
		return Options{}, errors.New("stream: must be true or false")
	case background.Type != gjson.False && background.Type != gjson.Null:
		return Options{}, errors.New("background: is not supported, since a response cannot be fetched later")
	}
	if _, err := Parse(body.Raw(templateArgumentsKey)); err != nil {
		return Options{}, fmt.Errorf("%s: %w", templateArgumentsKey, err)
	}
	streamOptions, err := Parse(body.Raw(streamOptionsKey))
	if err == nil {
		err = streamOptions.CheckCase(includeUsageKey)
	}
	if err != nil {
		return Options{}, fmt.Errorf("%s: %w", streamOptionsKey, err)
	}
	options.WantsUsage = streamOptions.Get(includeUsageKey).Type == gjson.True
	for _, key := range outputLimitKeys {
		options.MaxOutputTokens = max(options.MaxOutputTokens, body.Get(key).Int())
	}
	return options, nil
}

// WithUsage returns a body that asks for the usage at the end of its stream. A body that asks for no stream is kept.
func (o Object) WithUsage() Object {
	if o.Get("stream").Type != gjson.True {
		return o
	}
	return o.withMembers(streamOptionsKey, Object{}.With(includeUsageKey, "true"))
}

// standardKeys are the fields that the plugin request_params keeps under strip_unknown, beside the model and messages.
var standardKeys = []string{
	"frequency_penalty", "logit_bias", "logprobs", "max_completion_tokens", "max_tokens", "n", "presence_penalty",
	effortKey, "response_format", "seed", "stop", "stream", streamOptionsKey, "temperature", "tool_choice", "tools",
	"top_logprobs", "top_p", "user",
}

// WithParams returns a body that keeps to the plugin request_params. The router cannot enforce that plugin, since it
// sees only a summary.
func (o Object) WithParams(params *processorconfig.RequestParams) Object {
	if params == nil {
		return o
	}
	o = o.filter(func(key string) bool {
		isUnwanted := slices.Contains(params.Blocked, key) || params.StripUnknown && !slices.Contains(standardKeys, key)
		return key == "model" || key == "messages" || !isUnwanted
	})
	for _, key := range outputLimitKeys {
		o = o.withCap(key, params.MaxTokens)
	}
	return o.withCap("n", params.MaxN)
}

// withCap lowers a field to a limit. Some servers read a number in quotes, and take a negative one for no limit.
func (o Object) withCap(key string, limit *int64) Object {
	value := o.Get(key)
	isWithinLimit := limit == nil || value.Type == gjson.Null ||
		value.Type == gjson.Number && value.Num >= 0 && value.Num <= float64(*limit)
	if isWithinLimit {
		return o
	}
	return o.With(key, strconv.FormatInt(*limit, 10))
}
