package officer

import (
	"context"
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
)

// recordWarnings warns of the edits in a preview that let a Traefik push its access log, or that end such a push. The
// NetworkPolicy shows what a source's namespace and selector change.
func recordWarnings(ctx context.Context, c *dryrun.Cluster) error {
	return dryrun.EachEdit(ctx, c, componentsv1.GroupVersion.WithKind("TraefikOfficer"), warnOfPushSources)
}

func warnOfPushSources(edit dryrun.Edit[componentsv1.TraefikOfficer], warn dryrun.Warn) {
	from, _ := pushNamespaces(edit.Before)
	to, err := pushNamespaces(edit.After)
	if err != nil { // The manager refuses such a spec, and changes nothing.
		return
	}
	for _, name := range slices.Sorted(maps.Keys(to)) {
		if from[name] == "" {
			warn(dryrun.OpensPort, "sources[%s]: opens the port for OTLP to Traefik in the namespace %s", name, to[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(from)) {
		if to[name] == "" {
			warn(dryrun.CutsClientsOff, "sources[%s]: Traefik in the namespace %s can no longer push its access log",
				name, from[name])
		}
	}
}

// pushNamespaces returns the namespace of each source that can push, by the source's name. officer may be nil.
func pushNamespaces(officer *componentsv1.TraefikOfficer) (map[string]string, error) {
	if officer == nil || officer.Spec.ManagementState == platformv1.Removed || ptr.Deref(officer.Spec.Replicas, 1) == 0 {
		return nil, nil
	}
	sources, err := resolveSources(officer.Spec.Sources)
	namespaces := map[string]string{}
	for _, source := range sources.pushed {
		namespaces[source.name] = source.namespace
	}
	return namespaces, err
}
