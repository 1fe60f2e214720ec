package enginechoice

import (
	"fmt"

	"k8s.io/utils/ptr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

// checkFields returns an error that names a field which the cluster's engine cannot use. The API server checks the
// same, but only for a spec that names its engine.
func checkFields(c *engine.Cluster) error {
	spec := c.Spec
	needs := func(field, engine string) error {
		return fmt.Errorf("spec.%s is for the engine %s, and this cluster's is %s; "+
			"remove the field, or set spec.engine to %[2]s on a new cluster", field, engine, nameOf(c))
	}
	if isKafka(c) {
		switch {
		case spec.HTTPPort != 0:
			return needs("httpPort", streamlinev1.EngineStreamline)
		case len(spec.Sidecar.Resources.Requests)+len(spec.Sidecar.Resources.Limits) > 0:
			return needs("sidecar", streamlinev1.EngineStreamline)
		case ptr.Deref(spec.Replicas, 0) > planner.MaxBrokers:
			return fmt.Errorf("spec.replicas can be at most %d", planner.MaxBrokers)
		}
		return nil
	}
	switch {
	case spec.Autoscaling != nil && spec.Autoscaling.Enabled:
		return needs("autoscaling", streamlinev1.EngineKafka)
	case spec.Tenants != nil:
		return fmt.Errorf("%w; the Streamline broker cannot keep tenants apart", needs("tenants", streamlinev1.EngineKafka))
	case len(spec.Listeners) > 0:
		return fmt.Errorf("%w; the Streamline broker has only one listener", needs("listeners", streamlinev1.EngineKafka))
	case spec.Controllers != nil:
		return fmt.Errorf("%w; the Streamline broker has no quorum", needs("controllers", streamlinev1.EngineKafka))
	case spec.MetadataVersion != "":
		return needs("metadataVersion", streamlinev1.EngineKafka)
	case spec.Rebalance != streamlinev1.Rebalance{}:
		return needs("rebalance", streamlinev1.EngineKafka)
	}
	return nil
}
