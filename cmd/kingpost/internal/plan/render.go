package plan

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/manifest"
)

// Render writes the objects that the controllers would create for a request's resources in an empty cluster. If a
// resource is invalid, it writes nothing and returns an error.
func (r *Release) Render(ctx context.Context, request Request, out, warnings io.Writer) error {
	isOurs := func(document manifest.Document) bool { return r.ownKind(dryrun.RefOf(document).GroupKind) != nil }
	if !slices.ContainsFunc(request.Applied, isOurs) {
		return errors.New("-f: found no Platform, and no resource of a component")
	}
	source, err := dryrun.Offline(r.Scheme)
	if err != nil {
		return err
	}
	p, changes, err := r.previewChanges(ctx, source, request, request.affectedNamespaces())
	if err != nil {
		return err
	}
	var notes []string
	for _, finding := range p.cluster.Findings() {
		message := p.applied.describe(finding.Ref) + ": " + redactor{}.text(finding.Message)
		if preventsRender(finding) {
			return errors.New(message + p.missingObjectHint(finding.Ref))
		}
		notes = append(notes, message)
	}
	var stream bytes.Buffer
	for _, change := range changes {
		if r.ownerOf(change).Kind == "" || p.applied.has(change.Ref) {
			continue // Only the objects that the controllers create are printed.
		}
		text, err := yaml.Marshal(printable(change.After))
		if err != nil {
			return err
		}
		fmt.Fprintf(&stream, "---\n%s", p.cluster.EnvSecrets().Hide(string(text)))
	}
	for _, note := range notes {
		fmt.Fprintln(warnings, "warning:", note)
	}
	_, err = stream.WriteTo(out)
	return err
}

// preventsRender reports whether a finding means that a controller would create nothing for a spec. With any other
// finding, the controller creates what it can.
func preventsRender(finding dryrun.Finding) bool {
	switch finding.Reason {
	case common.ReasonClaimOfOtherCluster,
		common.ReasonCrashing,
		common.ReasonEngineMismatch,
		common.ReasonEngineNotSet,
		common.ReasonFailed,
		common.ReasonInvalidRegex,
		common.ReasonInvalidSecret,
		common.ReasonInvalidSpec,
		common.ReasonNotOurs,
		platformv1.ReasonNotPassedOn,
		common.ReasonRefused,
		platformv1.ReasonInvalidPatch,
		platformv1.ReasonRenderFailed:
		return finding.IsStalled()
	}
	return false
}

// requiredKinds are the kinds of object whose absence makes a spec that names them invalid. A missing backend does not.
var requiredKinds = []string{"ConfigMap", "PersistentVolumeClaim", "Secret", "ServiceAccount"}

// missingObjectHint returns advice if a resource's spec requires an object that a controller looked for and did not
// find. That object may well exist in the user's cluster, which Render does not read. Otherwise it returns "".
func (p *preview) missingObjectHint(resource dryrun.Ref) string {
	document, found := p.applied[resource]
	if !found {
		return ""
	}
	spec := document.Object["spec"]
	// A controller stops at the first required object that is missing, so the latest failed lookup is the likely cause.
	for _, missing := range slices.Backward(p.cluster.NotFound()) {
		if missing.Namespace != resource.Namespace || !slices.Contains(requiredKinds, missing.Kind) {
			continue
		}
		if requiresName(spec, missing.Name) {
			return fmt.Sprintf(" (with no cluster to look in, give %s with -f too)", missing)
		}
	}
	return ""
}

// requiresName reports whether a part of a spec holds a name at any depth, other than in an optional reference.
func requiresName(value any, name string) bool {
	switch value := value.(type) {
	case map[string]any:
		return value["optional"] != true && requiresName(slices.Collect(maps.Values(value)), name)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return requiresName(item, name) })
	}
	return value == name
}

// printable returns an object as Render prints it. It leaves out the owner references, which need a UID. It replaces a
// Secret's values with a text that is not base64, so that nobody can apply the Secret by accident.
func printable(obj object) map[string]any {
	obj = obj.DeepCopy()
	obj.SetOwnerReferences(nil)
	fields := withoutServerFields(obj)
	if isSecret(obj.GroupVersionKind().GroupKind()) && fields["data"] != nil {
		fields["data"] = redactor{hideAll: true}.value("data", fields["data"])
	}
	return fields
}
