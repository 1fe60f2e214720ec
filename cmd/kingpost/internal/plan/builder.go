package plan

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
)

// builder turns a run's writes and remarks into a Plan.
type builder struct {
	*run
	entries map[dryrun.Ref]*Entry
	order   []*Entry
	// deleted has the first object that goes of each series.
	deleted map[series]object
}

func newBuilder(n *run, writes []dryrun.Write) *builder {
	b := &builder{run: n, entries: map[dryrun.Ref]*Entry{}, deleted: map[series]object{}}
	for _, w := range slices.Backward(writes) {
		if w.After == nil {
			b.deleted[b.seriesOf(w)] = w.Before
		}
	}
	return b
}

func (b *builder) entry(ref dryrun.Ref) *Entry {
	if b.entries[ref] == nil {
		e := &Entry{Action: None, Group: ref.Group, Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name, ref: ref}
		if isInternal(ref.GroupKind) {
			b.adopt(e, platformRef)
		}
		b.entries[ref], b.order = e, append(b.order, e)
	}
	return b.entries[ref]
}

func (b *builder) adopt(e *Entry, owner dryrun.Ref) {
	if owner.Kind != "" {
		e.owner, e.Owner, e.depth = owner, owner.String(), b.entry(owner).depth+1
	}
}

// ownerOf returns the resource that an object's marker names, or the zero Ref.
func (r *Release) ownerOf(w dryrun.Write) dryrun.Ref {
	obj := w.After
	if obj == nil {
		obj = w.Before
	}
	kind, name := apply.OwnerOf(obj)
	for _, k := range r.kinds {
		if k.Kind == kind && r.kind(w.GroupKind) == nil {
			return dryrun.Ref{GroupKind: k.GroupKind(), ObjectKey: name}
		}
	}
	return dryrun.Ref{}
}

func (b *builder) addWrite(ctx context.Context, w dryrun.Write) (err error) {
	action, fields := Update, []Field(nil)
	switch {
	case w.Before == nil:
		action = Create
	case w.After == nil:
		action = Delete
	case w.Replaced:
		action, fields = Replace, differences(w.Before, w.After, b.Passed())
	default:
		if fields = differences(w.Before, w.After, b.Passed()); len(fields) == 0 {
			return nil
		}
	}
	e := b.entry(w.Ref)
	if e.Action = action; !isInternal(w.GroupKind) { // Its spec only repeats the Platform's.
		e.Fields = fields
		b.adopt(e, b.release.ownerOf(w))
	}
	if old := b.predecessor(w); old != nil {
		e.Succeeds = old.GetName()
		e.Fields = slices.DeleteFunc(differences(old, w.After, b.Passed()), func(f Field) bool { return !strings.HasPrefix(f.Path, "data") })
	}
	if w.Before != nil && w.After != nil && w.Group == "apps" {
		e.Restart, err = b.restart(ctx, w)
	}
	return err
}

var hashSuffix = regexp.MustCompile(`-([0-9a-f]{8,16}|` + unknown + `)$`)

// series is an owner's objects of one kind whose names differ only in the hash of their content.
type series struct {
	owner dryrun.Ref
	kind  schema.GroupKind
	stem  string
}

func (b *builder) seriesOf(w dryrun.Write) series {
	return series{b.release.ownerOf(w), w.GroupKind, hashSuffix.ReplaceAllString(w.Name, "-")}
}

// predecessor returns the object that goes for a new one of its series, or nil.
func (b *builder) predecessor(w dryrun.Write) object {
	if s := b.seriesOf(w); w.Before == nil && s.owner.Kind != "" {
		return b.deleted[s]
	}
	return nil
}

// addRemark leaves out what is wrong already with a resource that the request has nothing to do with.
func (b *builder) addRemark(remark dryrun.Remark) {
	changed := b.entries[remark.Ref] != nil && b.entries[remark.Ref].Action != None
	_, _, asked := b.given.find(remark.Ref)
	message := censor{secrets: b.Passed()}.text(strings.Join(strings.Fields(remark.Message), " "))
	switch {
	case remark.Known && !changed && !asked:
	case remark.Known && !changed:
		b.entry(remark.Ref).Notes = append(b.entry(remark.Ref).Notes, "already so: "+message)
	case remark.Level == conditions.LevelStalled:
		b.entry(remark.Ref).Refusals = append(b.entry(remark.Ref).Refusals, message)
	default:
		b.entry(remark.Ref).Notes = append(b.entry(remark.Ref).Notes, message)
	}
}

// finish puts each entry after its owner, and counts.
func (b *builder) finish() *Plan {
	owned := map[dryrun.Ref][]*Entry{}
	for _, e := range b.order {
		owned[e.owner] = append(owned[e.owner], e)
	}
	p := &Plan{Objects: []*Entry{}}
	s := &p.Summary
	counts := map[Action]*int{None: new(0), Create: &s.Create, Update: &s.Update, Replace: &s.Replace, Delete: &s.Delete}
	var add func(owner dryrun.Ref)
	add = func(owner dryrun.Ref) {
		for _, e := range owned[owner] {
			p.Objects = append(p.Objects, e)
			*counts[e.Action]++
			if e.Restart != nil && e.Restart.How != "OnDelete" {
				s.Restart++
			}
			s.Refused += min(len(e.Refusals), 1)
			add(e.ref)
		}
	}
	add(dryrun.Ref{})
	return p
}
