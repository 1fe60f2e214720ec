package component

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"
)

const (
	// componentLabel tells the pods of the manager and of each component's controller apart.
	componentLabel = "app.kubernetes.io/component"
	// managerSuffix ends the names of a component's objects that point at the manager, and not at its controller.
	managerSuffix = "-manager"
)

// controllerName returns the name of a component's Deployment, which is also its job in Prometheus.
func controllerName(component string) string { return "kingpost-" + component }

// managerLabels turns the labels that select a controller's pods into the labels that select the manager's pods.
func managerLabels(controllerLabels labels.Set) labels.Set {
	return labels.Merge(controllerLabels, labels.Set{componentLabel: "operator"})
}

// platformFieldName returns a component's key in the Platform's spec.components: traefikOfficer for traefik-officer.
func platformFieldName(component string) string {
	words := strings.Split(component, "-")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}
