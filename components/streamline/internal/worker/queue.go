package worker

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Queue holds the requests of one kind, each under the name that its topic or user has on the broker. A request stays
// until it is withdrawn, so that it can be carried out again.
type Queue[Request, Result any] struct {
	wakeWorker      func()
	enqueueResource func(client.ObjectKey)

	mu    sync.Mutex
	tasks map[string]*Task[Request, Result]
	// due is in the order of arrival, so that no task starves.
	due []*Task[Request, Result]
	// taken counts the tasks that have been taken.
	taken uint64
}

// Task is one request with its last result. A changed request is a new Task.
type Task[Request, Result any] struct {
	Name    string
	Request Request

	resource client.ObjectKey
	result   *Result
	isDue    bool
	// lastTaken orders the tasks by when they were last carried out.
	lastTaken uint64
}

// noResource is the resource of a task that only watches a name.
var noResource client.ObjectKey

// submit returns the result of a request, or nil while there is none.
func (q *Queue[Request, Result]) submit(name string, resource client.ObjectKey, request Request) *Result {
	q.mu.Lock()
	defer q.mu.Unlock()
	if old := q.tasks[name]; old != nil && old.resource == resource && reflect.DeepEqual(old.Request, request) {
		return old.result
	}
	q.addLocked(name, resource, request)
	return nil
}

func (q *Queue[Request, Result]) addLocked(name string, resource client.ObjectKey, request Request) {
	task := &Task[Request, Result]{Name: name, Request: request, resource: resource}
	put(&q.tasks, name, task)
	q.makeDueLocked(task)
	q.wakeWorker()
}

func (q *Queue[Request, Result]) makeDueLocked(task *Task[Request, Result]) {
	if !task.isDue {
		task.isDue = true
		q.due = append(q.due, task)
	}
}

// watch keeps a request for each of the names that no resource has a request for, and returns the results of those
// requests so far. It ends the watch on any other name.
func (q *Queue[Request, Result]) watch(names []string, request Request) map[string]*Result {
	q.mu.Lock()
	defer q.mu.Unlock()
	results := map[string]*Result{}
	for _, name := range names {
		if task := q.tasks[name]; task == nil {
			q.addLocked(name, noResource, request)
			results[name] = nil
		} else if task.resource == noResource {
			results[name] = task.result
		}
	}
	maps.DeleteFunc(q.tasks, func(name string, task *Task[Request, Result]) bool {
		_, isWatched := results[name]
		return task.resource == noResource && !isWatched
	})
	return results
}

// withdraw removes a resource's request, unless that of another resource has replaced it.
func (q *Queue[Request, Result]) withdraw(name string, resource client.ObjectKey) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if old := q.tasks[name]; old != nil && old.resource == resource {
		delete(q.tasks, name)
	}
}

// dropResults forgets all results, and makes all tasks due.
func (q *Queue[Request, Result]) dropResults() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, task := range q.tasks {
		task.result = nil
		q.makeDueLocked(task)
	}
}

// ResultFor returns the result of the present request for a name, or nil.
func (q *Queue[Request, Result]) ResultFor(name string) *Result {
	q.mu.Lock()
	defer q.mu.Unlock()
	if task := q.tasks[name]; task != nil {
		return task.result
	}
	return nil
}

// Each calls visit for every request, with its result or nil.
func (q *Queue[Request, Result]) Each(visit func(name string, request Request, result *Result)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for name, task := range q.tasks {
		visit(name, task.Request, task.result)
	}
}

// Due returns the number of tasks that wait to be taken.
func (q *Queue[Request, Result]) Due() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.due)
}

// RepeatAll makes every task due again.
func (q *Queue[Request, Result]) RepeatAll() { q.Repeat(func(*Result) bool { return true }) }

// Repeat makes the tasks due again that have no result, or whose result matches.
func (q *Queue[Request, Result]) Repeat(matches func(*Result) bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, task := range q.tasks {
		if task.result == nil || matches(task.result) {
			q.makeDueLocked(task)
		}
	}
}

// RepeatNamed makes the tasks of some names due again.
func (q *Queue[Request, Result]) RepeatNamed(names map[string]bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for name, task := range q.tasks {
		if names[name] {
			q.makeDueLocked(task)
		}
	}
}

// RepeatOldest makes at most limit tasks due again. Of the tasks whose request matches, it picks those that were
// carried out longest ago.
func (q *Queue[Request, Result]) RepeatOldest(limit int, matches func(Request) bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	var picked []*Task[Request, Result]
	for _, task := range q.tasks {
		if matches(task.Request) {
			picked = append(picked, task)
		}
	}
	slices.SortFunc(picked, func(a, b *Task[Request, Result]) int { return cmp.Compare(a.lastTaken, b.lastTaken) })
	for _, task := range picked[:min(limit, len(picked))] {
		q.makeDueLocked(task)
	}
}

// Take returns at most limit of the tasks that are due, the oldest first.
func (q *Queue[Request, Result]) Take(limit int) []*Task[Request, Result] {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.due = slices.DeleteFunc(q.due, func(task *Task[Request, Result]) bool { return q.tasks[task.Name] != task })
	batch := slices.Clone(q.due[:min(limit, len(q.due))])
	q.due = slices.Delete(q.due, 0, len(batch))
	for _, task := range batch {
		q.taken++
		task.isDue, task.lastTaken = false, q.taken
	}
	return batch
}

// LastResult returns a task's result or nil, and whether its request has been neither replaced nor withdrawn.
func (q *Queue[Request, Result]) LastResult(task *Task[Request, Result]) (result *Result, isCurrent bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return task.result, q.tasks[task.Name] == task
}

// SetResult stores a task's result. If the result has changed, the task's resource is reconciled.
func (q *Queue[Request, Result]) SetResult(task *Task[Request, Result], result Result) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if reflect.DeepEqual(task.result, &result) {
		return
	}
	task.result = &result
	if task.resource != noResource {
		q.enqueueResource(task.resource)
	}
}

// put sets a key of a map that may still be nil.
func put[T any](all *map[string]T, key string, value T) {
	if *all == nil {
		*all = map[string]T{}
	}
	(*all)[key] = value
}
