package tracing

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// The standard variables that name the receiver.
const (
	EndpointVariable       = "OTEL_EXPORTER_OTLP_ENDPOINT"
	TracesEndpointVariable = "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"
)

// EndpointField is the Platform's field that names the receiver.
const EndpointField = "spec.monitoring.tracing.endpoint"

const (
	grpcPort   = "4317"
	tracesPath = "/v1/traces"
)

// Target is the receiver of a process's spans. The zero Target means that tracing is off.
type Target struct {
	// URL includes the path for traces, if the protocol is HTTP.
	URL    string
	IsGRPC bool
}

// CheckEndpoint returns an error if an endpoint is set and invalid. The error does not quote the endpoint, which may
// hold a password.
func CheckEndpoint(endpoint string) error {
	if endpoint == "" {
		return nil
	}
	_, err := parseEndpoint(endpoint)
	return err
}

func parseEndpoint(endpoint string) (*url.URL, error) {
	if strings.ContainsAny(endpoint, "@?#") {
		return nil, errors.New("may not have a user name, a password, a query or a fragment; " +
			"credentials go in OTEL_EXPORTER_OTLP_HEADERS")
	}
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return nil, errors.New("is not a URL such as http://collector.monitoring.svc:4318; the schemes are http and https")
	}
	if port, err := strconv.ParseUint(parsed.Port(), 10, 16); parsed.Port() != "" && (err != nil || port == 0) {
		return nil, errors.New("has a port that is not between 1 and 65535")
	}
	return parsed, nil
}

// ChooseTarget returns the receiver for a process with these environment variables. The Platform's endpoint, if it is
// set, replaces the endpoint in the variables. An error names the variable or the field that is wrong.
func ChooseTarget(env map[string]string, platformEndpoint string) (Target, error) {
	source, endpoint := firstSet(env, TracesEndpointVariable, EndpointVariable)
	if platformEndpoint != "" {
		source, endpoint = EndpointField, platformEndpoint
	}
	if endpoint == "" {
		return Target{}, nil
	}
	if isEnabled, err := exportIsEnabled(env); !isEnabled {
		return Target{}, err
	}
	parsed, err := parseEndpoint(endpoint)
	if err != nil {
		return Target{}, fmt.Errorf("%s: %w", source, err)
	}
	isGRPC, err := usesGRPC(env, parsed)
	if err != nil {
		return Target{}, err
	}
	if !isGRPC && source != TracesEndpointVariable && !strings.HasSuffix(parsed.Path, tracesPath) {
		parsed = parsed.JoinPath(tracesPath)
	}
	return Target{URL: parsed.String(), IsGRPC: isGRPC}, nil
}

func exportIsEnabled(env map[string]string) (bool, error) {
	if _, disabled := firstSet(env, "OTEL_SDK_DISABLED"); strings.EqualFold(disabled, "true") {
		return false, nil
	}
	switch name, exporter := firstSet(env, "OTEL_TRACES_EXPORTER"); strings.ToLower(exporter) {
	case "", "otlp":
		return true, nil
	case "none":
		return false, nil
	default:
		return false, fmt.Errorf("%s: %q is not otlp or none", name, exporter)
	}
}

// usesGRPC follows the variables. If they name no protocol, it takes gRPC for that protocol's own port, and else HTTP.
func usesGRPC(env map[string]string, endpoint *url.URL) (bool, error) {
	name, protocol := firstSet(env, "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", "OTEL_EXPORTER_OTLP_PROTOCOL")
	switch strings.ToLower(protocol) {
	case "":
		return endpoint.Port() == grpcPort, nil
	case "grpc":
		return true, nil
	case "http/protobuf":
		return false, nil
	default:
		return false, fmt.Errorf("%s: %q is not grpc or http/protobuf", name, protocol)
	}
}

// firstSet returns the first of the variables that is not blank.
func firstSet(env map[string]string, names ...string) (name, value string) {
	for _, name := range names {
		if value := strings.TrimSpace(env[name]); value != "" {
			return name, value
		}
	}
	return "", ""
}
