package backends

import (
	"cmp"
	"fmt"
	"net"
	"strconv"
	"strings"

	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/optionalapi"
)

// inferenceService has the fields that are read from a KServe InferenceService.
type inferenceService struct {
	Spec struct {
		Predictor struct {
			Model struct {
				Format struct {
					Name string `json:"name"`
				} `json:"modelFormat"`
				Runtime string `json:"runtime"`
			} `json:"model"`
			// HuggingFace is the older way to ask for the Hugging Face runtime.
			HuggingFace *struct{} `json:"huggingface"`
		} `json:"predictor"`
	} `json:"spec"`
	Status struct {
		Runtime        string `json:"servingRuntimeName"`
		ClusterRuntime string `json:"clusterServingRuntimeName"`

		Address struct {
			URL string `json:"url"`
		} `json:"address"`
		Conditions []struct {
			Type    string `json:"type"`
			Status  string `json:"status"`
			Reason  string `json:"reason"`
			Message string `json:"message"`
		} `json:"conditions"`
	} `json:"status"`
}

// problem says why the InferenceService is not ready. It returns "" if the InferenceService is ready.
func (s *inferenceService) problem(name string) string {
	problem := fmt.Sprintf("InferenceService %s is not ready", name)
	for _, c := range s.Status.Conditions {
		if c.Type != "Ready" {
			continue
		}
		if c.Status == "True" {
			return ""
		}
		if cause := cmp.Or(c.Message, c.Reason); cause != "" {
			problem += ": " + cause
		}
	}
	return problem
}

// hasStockRuntime reports whether KServe's own Hugging Face server runs the model. That server has the OpenAI API under
// /openai/v1, where other runtimes, such as vLLM's own server, have it under /v1.
func (s *inferenceService) hasStockRuntime() bool {
	predictor := s.Spec.Predictor
	if runtime := cmp.Or(predictor.Model.Runtime, s.Status.Runtime, s.Status.ClusterRuntime); runtime != "" {
		return strings.Contains(runtime, "huggingfaceserver")
	}
	return predictor.Model.Format.Name == "huggingface" || predictor.HuggingFace != nil
}

// findInferenceService takes a backend's address from the status of a KServe InferenceService.
func findInferenceService(finder lookup.Finder, namespace, name string) searchResult {
	found := lookup.Get[inferenceService](finder, optionalapi.InferenceService, namespace, name)
	if found == nil {
		return notFound("InferenceService %s does not exist", name)
	}
	address := parseAddress(found.Status.Address.URL)
	problem := found.problem(name)
	switch {
	case address == nil && problem != "":
		return searchResult{problem: problem, starting: true}
	case address == nil:
		return notFound("InferenceService %s has no HTTP address in status.address.url", name)
	}

	if found.hasStockRuntime() {
		setPathPrefix(address, "/openai/v1")
	}
	// KServe gives the Service's port even if the Service is headless, where clients need the pods' port.
	serviceName, domain, _ := strings.Cut(address.Hostname(), ".")
	if strings.HasPrefix(domain+".", namespace+".svc.") {
		port, _ := strconv.ParseInt(address.Port(), 10, 32) // parseAddress has checked the port.
		if service := findServiceByName(finder, namespace, serviceName, int32(port)); service.address != nil {
			address.Host = net.JoinHostPort(address.Hostname(), service.address.Port())
		}
	}
	return searchResult{address: address, problem: problem}
}
