package officer

import (
	"context"

	"k8s.io/apimachinery/pkg/util/sets"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
)

// recordWarnings warns of the edits in a preview that let a Traefik push its access log, or that end such a push.
func recordWarnings(ctx context.Context, c *dryrun.Cluster) error {
	return dryrun.EachEdit(ctx, c, componentsv1.GroupVersion.WithKind("TraefikOfficer"), warnOfPushSources)
}

func warnOfPushSources(edit dryrun.Edit[componentsv1.TraefikOfficer], warn dryrun.Warn) {
	from, to := pushSourceNames(edit.Before), pushSourceNames(edit.After)
	for _, name := range sets.List(to.Difference(from)) {
		warn(dryrun.OpensPort, "sources[%s]: opens the port for OTLP to the source's namespace", name)
	}
	for _, name := range sets.List(from.Difference(to)) {
		warn(dryrun.CutsClientsOff, "sources[%s]: Traefik can no longer push its access log", name)
	}
}

// pushSourceNames returns the names of the sources that use OTLP. officer may be nil.
func pushSourceNames(officer *componentsv1.TraefikOfficer) sets.Set[string] {
	names := sets.New[string]()
	if officer == nil || officer.Spec.ManagementState == platformv1.Removed {
		return names
	}
	for _, source := range officer.Spec.Sources {
		if source.OTLP != nil {
			names.Insert(source.Name)
		}
	}
	return names
}
