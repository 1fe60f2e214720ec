package platform

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/component"
	"kingpost.io/kingpost/pkg/conflict"
)

// fieldOwner is the name under which the Platform's loop writes an internal resource.
const fieldOwner = client.FieldOwner("kingpost-operator")

func subjectOf(p *platformv1.Platform, c component.Component) conflict.Subject {
	return conflict.Subject{Name: c.Name, Version: fmt.Sprint(p.UID, "/", p.Generation)}
}

var errHeld = errors.New("the repair waits")

// brake returns errHeld if undoing a rival's work has to wait.
func (f *fanOut) brake(p *platformv1.Platform, c component.Component, rival string) error {
	if f.fights.Wait(subjectOf(p, c), rival, rival) > 0 {
		return errHeld
	}
	return nil
}

func (f *fanOut) wrote(p *platformv1.Platform, c component.Component, internal component.Resource, undid bool, reason string) {
	f.reader.Wrote(internal)
	f.fights.Applied(subjectOf(p, c), nil)
	if undid {
		f.events.Eventf(internal, nil, corev1.EventTypeWarning, reason, "Sync",
			"This resource is internal, and a change to it was undone. Change Platform %s instead.", platformv1.Name)
	}
}

// rival names who changed an internal resource, and a field. It asks the server: the cache drops managedFields.
func (f *fanOut) rival(ctx context.Context, c component.Component, cached component.Resource) string {
	live := c.New()
	words := "keeps being changed by someone else" // Whoever removes a field leaves no trace.
	if f.server.Get(ctx, client.ObjectKeyFromObject(cached), live) != nil {
		return words
	}
	for _, entry := range live.GetManagedFields() {
		set := fieldpath.NewSet()
		if entry.Manager == string(fieldOwner) || entry.FieldsV1 == nil || set.FromJSON(entry.FieldsV1.GetRawReader()) != nil {
			continue
		}
		set.Leaves().Iterate(func(path fieldpath.Path) {
			for _, ours := range []string{".spec.", ".metadata.ownerReferences", ".metadata.labels." + apply.ManagedByLabel, ".metadata.annotations.kingpost.io/"} {
				if strings.HasPrefix(path.String(), ours) {
					words = entry.Manager + " keeps changing " + path.String()[1:]
				}
			}
		})
	}
	return words
}
