package plan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

// builder turns a preview's changes and findings into a Plan.
type builder struct {
	preview *preview
	entries map[dryrun.Ref]*Entry
	// order lists the entries in the order in which they were added.
	order []*Entry
	// firstDeleted holds the first deleted object of each series.
	firstDeleted map[series]object
}

func newBuilder(p *preview, changes []dryrun.Change) *builder {
	b := &builder{preview: p, entries: map[dryrun.Ref]*Entry{}, firstDeleted: map[series]object{}}
	for _, change := range slices.Backward(changes) {
		if change.After == nil {
			b.firstDeleted[b.preview.release.seriesOf(change)] = change.Before
		}
	}
	return b
}

// entry returns the Entry of an object, and adds it if there is none yet.
func (b *builder) entry(ref dryrun.Ref) *Entry {
	if e := b.entries[ref]; e != nil {
		return e
	}
	e := &Entry{Action: None, Group: ref.Group, Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name, ref: ref}
	if isInternal(ref.GroupKind) {
		b.setOwner(e, platformRef)
	}
	b.entries[ref] = e
	b.order = append(b.order, e)
	return e
}

// setOwner puts an entry below its owner's entry. It does nothing if owner is the zero Ref.
func (b *builder) setOwner(e *Entry, owner dryrun.Ref) {
	if owner.Kind == "" {
		return
	}
	e.depth = b.entry(owner).depth + 1
	e.owner = owner
	e.Owner = owner.String()
}

func actionOf(change dryrun.Change) Action {
	switch {
	case change.Before == nil:
		return Create
	case change.After == nil:
		return Delete
	case change.Replaced:
		return Replace
	}
	return Update
}

func (b *builder) addChange(ctx context.Context, change dryrun.Change) error {
	secrets := b.preview.cluster.EnvSecrets()
	action := actionOf(change)
	objectRemains := action == Update || action == Replace
	var fields []Field
	if objectRemains {
		fields = differences(change.Before, change.After, secrets)
	}
	if action == Update && len(fields) == 0 {
		return nil
	}

	e := b.entry(change.Ref)
	e.Action = action
	if !isInternal(change.GroupKind) { // An internal resource's spec only repeats the Platform's spec.
		e.Fields = fields
		b.setOwner(e, b.preview.release.ownerOf(change))
	}
	if old := b.predecessor(change); old != nil {
		e.Succeeds = old.GetName()
		isNotData := func(field Field) bool { return !strings.HasPrefix(field.Path, "data") }
		e.Fields = slices.DeleteFunc(differences(old, change.After, secrets), isNotData)
	}
	var err error
	if objectRemains && change.Group == "apps" {
		e.Restart, err = restartOf(ctx, b.preview.cluster, change)
	}
	return err
}

var hashSuffix = regexp.MustCompile(`-([0-9a-f]{8,16}|` + unknown + `)$`)

// series identifies an owner's objects of one kind whose names differ only in the hash of their content, such as the
// successive ConfigMaps of a router.
type series struct {
	owner      dryrun.Ref
	kind       schema.GroupKind
	namePrefix string
}

func (r *Release) seriesOf(change dryrun.Change) series {
	return series{
		owner:      r.ownerOf(change),
		kind:       change.GroupKind,
		namePrefix: hashSuffix.ReplaceAllString(change.Name, "-"),
	}
}

// predecessor returns the deleted object of the same series that a new object takes the place of, or nil.
func (b *builder) predecessor(change dryrun.Change) object {
	if s := b.preview.release.seriesOf(change); change.Before == nil && s.owner.Kind != "" {
		return b.firstDeleted[s]
	}
	return nil
}

// addFinding adds a finding as a refusal or a note. A problem that a resource already has is no refusal if the
// resource does not change, and is left out unless the resource is in the user's files.
func (b *builder) addFinding(finding dryrun.Finding) {
	existing := b.entries[finding.Ref]
	changes := existing != nil && existing.Action != None
	if b.preview.source.IsLimited() && finding.Reason == conditions.HeldByPause().Reason {
		// The change that seems to wait may come from the assumed settings.
		finding.Message = "any change to its objects waits until the annotation " + common.PausedAnnotation + " is removed"
		if !changes {
			return
		}
	}
	unrelatedToRequest := finding.Preexisting && !changes
	if _, inFiles := b.preview.applied.sourceOf(finding.Ref); unrelatedToRequest && !inFiles {
		return
	}
	oneLine := strings.Join(strings.Fields(finding.Message), " ")
	message := redactor{secrets: b.preview.cluster.EnvSecrets()}.text(oneLine)
	e := b.entry(finding.Ref)
	switch {
	case unrelatedToRequest:
		e.Notes = append(e.Notes, "existing problem: "+message)
	case finding.IsStalled():
		e.Refusals = append(e.Refusals, message)
	default:
		e.Notes = append(e.Notes, message)
	}
}

// listWarnings returns the warnings without duplicates, in the order of their types. A warning about an internal
// resource is given for the Platform, which is what users edit.
func (b *builder) listWarnings(warnings []dryrun.Warning) []Warning {
	listed, seen := []Warning{}, sets.New[dryrun.Warning]()
	for _, warningType := range dryrun.WarningTypes() {
		for _, w := range warnings {
			if w.Type != warningType || seen.Has(w) {
				continue
			}
			seen.Insert(w)
			if isInternal(w.GroupKind) {
				w.Ref, w.Message = platformRef, w.Kind+": "+w.Message
			}
			listed = append(listed, Warning{
				Type: w.Type, Group: w.Group, Kind: w.Kind, Namespace: w.Namespace, Name: w.Name,
				Message: redactor{secrets: b.preview.cluster.EnvSecrets()}.text(w.Message), ref: w.Ref,
			})
		}
	}
	return listed
}

// build returns the Plan, in which each entry comes after its owner.
func (b *builder) build(warnings []dryrun.Warning) *Plan {
	byOwner := map[dryrun.Ref][]*Entry{}
	for _, e := range b.order {
		byOwner[e.owner] = append(byOwner[e.owner], e)
	}
	plan := &Plan{Objects: []*Entry{}, Warnings: b.listWarnings(warnings), Unseen: []dryrun.Unseen{}}
	plan.Summary.Warnings = len(plan.Warnings)
	var addOwnedBy func(owner dryrun.Ref)
	addOwnedBy = func(owner dryrun.Ref) {
		for _, e := range byOwner[owner] {
			plan.Objects = append(plan.Objects, e)
			plan.Summary.count(e)
			addOwnedBy(e.ref)
		}
	}
	addOwnedBy(dryrun.Ref{})
	return plan
}
