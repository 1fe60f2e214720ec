package worker

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// errands are the standing orders of one kind, each under the name that it has on the broker.
type errands[Order, Report any] struct {
	// wake tells the keeper of work, and ring tells a resource of a new report.
	wake func()
	ring func(client.ObjectKey)

	mu  sync.Mutex
	all map[string]*errand[Order, Report]
	// due is in the order of arrival, so that no errand starves.
	due []*errand[Order, Report]
	// taken counts the errands that have been taken.
	taken uint64
}

// An errand's name, resource and order never change. A new order is a new errand.
type errand[Order, Report any] struct {
	name     string
	resource client.ObjectKey
	order    Order

	report *Report
	queued bool
	// lastTaken orders the errands by when they were last carried out.
	lastTaken uint64
}

// nobody is the resource of an errand that only watches a name, and rings no one.
var nobody client.ObjectKey

// ask returns the report on an order, or nil while there is none.
func (e *errands[Order, Report]) ask(name string, resource client.ObjectKey, order Order) *Report {
	e.mu.Lock()
	defer e.mu.Unlock()
	if old := e.all[name]; old != nil && old.resource == resource && reflect.DeepEqual(old.order, order) {
		return old.report
	}
	e.start(name, resource, order)
	return nil
}

// start needs the lock.
func (e *errands[Order, Report]) start(name string, resource client.ObjectKey, order Order) {
	put(&e.all, name, &errand[Order, Report]{name: name, resource: resource, order: order})
	e.queue(e.all[name])
	e.wake()
}

// queue needs the lock.
func (e *errands[Order, Report]) queue(one *errand[Order, Report]) {
	if !one.queued {
		one.queued, e.due = true, append(e.due, one)
	}
}

// watch keeps an order standing for each of some names that no resource has an order for, and returns the reports that
// those have so far. It ends the watch on any other name.
func (e *errands[Order, Report]) watch(names []string, order Order) map[string]*Report {
	e.mu.Lock()
	defer e.mu.Unlock()
	reports := map[string]*Report{}
	for _, name := range names {
		if one := e.all[name]; one == nil {
			e.start(name, nobody, order)
			reports[name] = nil
		} else if one.resource == nobody {
			reports[name] = one.report
		}
	}
	maps.DeleteFunc(e.all, func(name string, one *errand[Order, Report]) bool {
		_, watched := reports[name]
		return one.resource == nobody && !watched
	})
	return reports
}

// reportOn returns the report on the order for a name, or nil.
func (e *errands[Order, Report]) reportOn(name string) *Report {
	e.mu.Lock()
	defer e.mu.Unlock()
	if one := e.all[name]; one != nil {
		return one.report
	}
	return nil
}

// withdraw ends a resource's order, unless another's has taken its place.
func (e *errands[Order, Report]) withdraw(name string, resource client.ObjectKey) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if old := e.all[name]; old != nil && old.resource == resource {
		delete(e.all, name)
	}
}

// each calls visit for every standing order, with its report or nil.
func (e *errands[Order, Report]) each(visit func(name string, order Order, report *Report)) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for name, one := range e.all {
		visit(name, one.order, one.report)
	}
}

// waiting returns how many errands are due.
func (e *errands[Order, Report]) waiting() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.due)
}

// repeat makes errands due again: those with no report, and those whose report again picks.
func (e *errands[Order, Report]) repeat(again func(*Report) bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, one := range e.all {
		if one.report == nil || again(one.report) {
			e.queue(one)
		}
	}
}

// repeatNamed makes those errands due again whose name again picks.
func (e *errands[Order, Report]) repeatNamed(again func(name string) bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for name, one := range e.all {
		if again(name) {
			e.queue(one)
		}
	}
}

// repeatOldest makes some errands due again: of those whose order again picks, the ones that have rested longest.
func (e *errands[Order, Report]) repeatOldest(most int, again func(Order) bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	picked := slices.DeleteFunc(slices.Collect(maps.Values(e.all)), func(one *errand[Order, Report]) bool { return !again(one.order) })
	slices.SortFunc(picked, func(a, b *errand[Order, Report]) int { return cmp.Compare(a.lastTaken, b.lastTaken) })
	for _, one := range picked[:min(most, len(picked))] {
		e.queue(one)
	}
}

// forget drops all reports, and makes all errands due.
func (e *errands[Order, Report]) forget() {
	e.repeat(func(*Report) bool { return true })
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, one := range e.all {
		one.report = nil
	}
}

// take returns the next errands that are due.
func (e *errands[Order, Report]) take(most int) []*errand[Order, Report] {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.due = slices.DeleteFunc(e.due, func(one *errand[Order, Report]) bool { return e.all[one.name] != one })
	batch := slices.Clone(e.due[:min(most, len(e.due))])
	e.due = slices.Delete(e.due, 0, len(batch))
	for _, one := range batch {
		e.taken++
		one.queued, one.lastTaken = false, e.taken
	}
	return batch
}

// last returns the report that an errand has, and whether its order still stands.
func (e *errands[Order, Report]) last(one *errand[Order, Report]) (*Report, bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return one.report, e.all[one.name] == one
}

func (e *errands[Order, Report]) file(one *errand[Order, Report], report Report) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !reflect.DeepEqual(one.report, &report) {
		if one.report = &report; one.resource != nobody {
			e.ring(one.resource)
		}
	}
}
