package cluster

import (
	"os"
	"strings"
)

const (
	// DefaultNamespace is where Kingpost is installed unless the admin says otherwise.
	DefaultNamespace = "kingpost-system"
	// ManagerName is the name of the manager's Deployment, ServiceAccount, ClusterRoleBinding and Lease.
	ManagerName = "kingpost-operator"
)

// ControllerName returns the name of the Deployment and the Lease of a component's controllers.
func ControllerName(component string) string { return "kingpost-" + component }

// HomeNamespace returns the pod's own namespace, or DefaultNamespace outside a pod.
func HomeNamespace() string {
	if name, err := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace"); err == nil {
		return strings.TrimSpace(string(name))
	}
	return DefaultNamespace
}
