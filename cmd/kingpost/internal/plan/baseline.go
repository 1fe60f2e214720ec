package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/apis/common"
	"kingpost.io/kingpost/pkg/dryrun"
)

// baseline is what the controllers would change with assumed settings and no request. None of that is the request's
// doing, and most of it only shows where the assumed settings differ from the real ones.
type baseline struct {
	release *Release
	changes map[dryrun.Ref]dryrun.Change
	// created and deleted hold a new and a deleted object of each series.
	created, deleted map[series]dryrun.Change
	// inexact holds the owners whose objects differ from the baseline's.
	inexact sets.Set[dryrun.Ref]
	// incomparable says, for an owner whose objects the baseline does not give, why that is so.
	incomparable map[dryrun.Ref]string
}

func newBaseline(p *preview, changes []dryrun.Change) *baseline {
	b := &baseline{
		release: p.release, changes: map[dryrun.Ref]dryrun.Change{},
		created: map[series]dryrun.Change{}, deleted: map[series]dryrun.Change{},
		inexact: sets.New[dryrun.Ref](), incomparable: map[dryrun.Ref]string{},
	}
	for _, change := range changes {
		b.changes[change.Ref] = change
		owner := p.release.ownerOf(change)
		switch {
		case change.Before == nil:
			b.created[p.release.seriesOf(change)] = change
		case change.After == nil:
			b.deleted[p.release.seriesOf(change)] = change
		}
		if owner.Kind != "" && !p.cluster.IsHidden(change.GroupKind, change.Namespace) && !isUnchanged(change) {
			b.inexact.Insert(owner)
		}
		if isSecret(change.GroupKind) && change.After != nil && holdsUnknown(change.After.Object["data"]) {
			b.incomparable[owner] = "it is about to get a new key or certificate"
		}
	}
	for _, finding := range p.cluster.Findings() {
		if preventsRender(finding) {
			b.incomparable[finding.Ref] = "its present spec is refused"
		}
	}
	return b
}

func isUnchanged(change dryrun.Change) bool {
	return change.Before != nil && change.After != nil && !change.Replaced &&
		len(differences(change.Before, change.After, nil)) == 0
}

func holdsUnknown(value any) bool { return strings.Contains(compactJSON(value), unknown) }

// subtractFrom returns those of a preview's changes that its request causes. It lists as unseen the owners for which
// that may not be the whole truth.
func (b *baseline) subtractFrom(p *preview, changes []dryrun.Change) (caused []dryrun.Change) {
	edited, deleted := b.noteCallerEdits(changes)
	changes = b.withHiddenObjects(p, changes)
	successors := map[series]string{}
	for _, change := range changes {
		if change.Before == nil {
			successors[b.release.seriesOf(change)] = change.Name
		}
	}
	for _, change := range changes {
		owner := b.release.ownerOf(change)
		if change.ByCaller || deleted.Has(owner) {
			caused = append(caused, change)
			continue
		}
		if why := b.incomparable[owner]; why != "" && !b.isSurelyNew(p, change) {
			if len(edited) > 0 {
				p.cluster.AddUnseen(dryrun.Unseen{
					What: "The changes to the objects of " + owner.String(), Why: why,
					Effect: "they cannot be told from the Platform's settings, so the plan leaves them out; its pods may restart",
				})
			}
			continue
		}
		if rest, remains := b.subtract(change, successors); remains {
			caused = append(caused, rest)
			edited.Insert(owner)
		}
	}
	for owner := range b.inexact.Intersection(edited).Difference(deleted).Difference(sets.KeySet(b.incomparable)) {
		p.cluster.AddUnseen(dryrun.Unseen{
			What:   "The settings behind the objects of " + owner.String(),
			Why:    "those objects differ from what this release gives with no Platform settings",
			Effect: "the plan has only the difference that the files make, and " + unknown + " where a value depends on both",
		})
	}
	return caused
}

// noteCallerEdits returns the objects that the caller has changed, and those that it has deleted. A paused resource
// becomes incomparable, since no controller has rendered it for the baseline.
func (b *baseline) noteCallerEdits(changes []dryrun.Change) (edited, deleted sets.Set[dryrun.Ref]) {
	edited, deleted = sets.New[dryrun.Ref](), sets.New[dryrun.Ref]()
	for _, change := range changes {
		if !change.ByCaller || isUnchanged(change) {
			continue
		}
		edited.Insert(change.Ref)
		switch {
		case change.After == nil:
			deleted.Insert(change.Ref)
		case change.Before != nil && common.IsPaused(change.Before):
			b.incomparable[change.Ref] = "it is paused"
		}
	}
	return edited, deleted
}

// withHiddenObjects lets each object that the baseline creates, because the caller may not see it, stand in for the
// stored one.
func (b *baseline) withHiddenObjects(p *preview, changes []dryrun.Change) []dryrun.Change {
	standIns := map[dryrun.Ref]object{}
	for ref, change := range b.changes {
		if change.Before == nil && p.cluster.IsHidden(ref.GroupKind, ref.Namespace) {
			standIns[ref] = change.After
			delete(b.changes, ref)
			delete(b.created, b.release.seriesOf(change))
		}
	}
	changes = slices.Clone(changes)
	for i, change := range changes {
		changes[i].Before = cmp.Or(change.Before, standIns[change.Ref])
		delete(standIns, change.Ref)
	}
	// The others are no longer rendered, unless their owner has stopped rendering altogether.
	isStopped := sets.New[dryrun.Ref]()
	for _, finding := range p.cluster.Findings() {
		if preventsRender(finding) {
			isStopped.Insert(finding.Ref)
		}
	}
	for _, change := range changes {
		if change.After != nil && common.IsPaused(change.After) {
			isStopped.Insert(change.Ref)
		}
	}
	byName := func(a, b dryrun.Ref) int { return cmp.Compare(a.String(), b.String()) }
	for _, ref := range slices.SortedFunc(maps.Keys(standIns), byName) {
		if change := (dryrun.Change{Ref: ref, Before: standIns[ref]}); !isStopped.Has(b.release.ownerOf(change)) {
			changes = append(changes, change)
		}
	}
	return changes
}

// isSurelyNew reports whether the request creates an object, whatever the real settings are.
func (b *baseline) isSurelyNew(p *preview, change dryrun.Change) bool {
	_, isInBaseline := b.changes[change.Ref]
	return change.Before == nil && !isInBaseline && !hashSuffix.MatchString(change.Name) &&
		!p.cluster.IsHidden(change.GroupKind, change.Namespace)
}

// subtract returns what is left of a controller's change without the baseline's. successors has the name of the new
// object of each series.
func (b *baseline) subtract(change dryrun.Change, successors map[series]string) (rest dryrun.Change, remains bool) {
	s := b.release.seriesOf(change)
	base, isInBaseline := b.changes[change.Ref]
	switch {
	case change.After == nil:
		// The baseline's own successor stands for the stored object, so only another successor replaces that object.
		_, hasSuccessor := b.created[s]
		return change, !isInBaseline || base.After != nil || hasSuccessor && successors[s] != b.created[s].Name
	case change.Before == nil && isInBaseline:
		return change, false
	case change.Before == nil:
		if stored, assumed := b.deleted[s].Before, b.created[s].After; stored != nil && assumed != nil {
			change.After = mergeObjects(stored, assumed, change.After)
			change.Name = change.After.GetName()
		}
		return change, true
	case isInBaseline && base.After != nil:
		change.After = mergeObjects(change.Before, base.After, change.After)
		change.Replaced = change.Replaced && !base.Replaced
		// A hash that differs for no visible cause tells only of the assumed settings.
		isCertain := func(field Field) bool { return !derivedAnnotation.MatchString(field.Path) || field.To != unknown }
		return change, change.Replaced || slices.ContainsFunc(differences(change.Before, change.After, nil), isCertain)
	}
	return change, !isUnchanged(change)
}
