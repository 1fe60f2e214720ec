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
	Status struct {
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
