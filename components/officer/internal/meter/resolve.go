package meter

import (
	"bytes"
	"slices"

	"kingpost.io/kingpost/components/officer/internal/accesslog"
	"kingpost.io/kingpost/components/officer/internal/attribution"
)

// These limits bound the memory of Meter.resolved: its number of entries, and the length of a key. Each object adds
// resolvedPerObject entries, for its routers on each entry point.
const (
	maxResolved       = 16 << 10
	resolvedPerObject = 16
	maxResolvedKey    = 512
)

// resolution says what happens to the lines that have one router name. target is nil unless the lines are counted.
type resolution struct {
	target  *target
	outcome Outcome
}

// loggedName is a router name and its entry point, as a log line has them.
type loggedName struct{ router, entryPoint string }

// resolve finds the target of a request. buffer is reused for the cache key, so that a cache hit does not allocate.
func (m *Meter) resolve(e *accesslog.Entry, buffer *[]byte) resolution {
	kind, object := objectNamedIn(e)
	// Zero bytes separate the parts of a key, and keep the three forms of key apart.
	key := e.Router
	if kind != "" {
		key = (*buffer)[:0]
		key = append(key, 0)
		key = append(key, kind...)
		key = append(key, object.Namespace...)
		key = append(key, 0)
		key = append(key, object.Name...)
		*buffer = key
	} else if len(e.EntryPoint) > 0 {
		key = (*buffer)[:0]
		key = append(key, e.Router...)
		key = append(key, 0)
		key = append(key, e.EntryPoint...)
		*buffer = key
	}
	r, ok := m.resolved[string(key)]
	if ok {
		return r
	}

	if kind != "" {
		ref := attribution.Ref{Kind: kind, Namespace: string(object.Namespace), Name: string(object.Name)}
		m.discover(ref)
		r = m.resolveOwners([]attribution.Ref{ref}, loggedName{})
	} else {
		name := loggedName{router: attribution.LastInChain(string(e.Router)), entryPoint: string(e.EntryPoint)}
		r = m.resolveOwners(m.index.Owners(name.router, name.entryPoint), name)
	}
	if len(m.resolved) >= maxResolved+resolvedPerObject*m.index.Len() {
		clear(m.resolved)
	}
	if len(key) <= maxResolvedKey {
		m.resolved[string(key)] = r
	}
	return r
}

// objectNamedIn returns the routing object that a line names explicitly. kind is "" if the line names none. It is also
// "" for a chain of routers, where the line names the first router's object but the last router served the request.
func objectNamedIn(e *accesslog.Entry) (kind string, name *accesslog.ObjectName) {
	switch {
	case len(e.Ingress.Name) > 0 && len(e.Ingress.Namespace) > 0:
		kind, name = attribution.Ingress, &e.Ingress
	case len(e.IngressRoute.Name) > 0 && len(e.IngressRoute.Namespace) > 0:
		kind, name = attribution.IngressRoute, &e.IngressRoute
	}
	if kind != "" && bytes.IndexByte(e.Router, ' ') >= 0 {
		return "", nil
	}
	return kind, name
}

// resolveOwners returns the resolution for a name that fits the given objects. If there are several, it records the
// ambiguous name on each one that is measured.
func (m *Meter) resolveOwners(owners []attribution.Ref, name loggedName) resolution {
	switch {
	case len(owners) == 0:
		return m.resolveRouter(name)
	case len(owners) == 1 && m.targets[owners[0]] == nil:
		return resolution{outcome: Unmeasured}
	case len(owners) == 1:
		return resolution{target: m.targets[owners[0]], outcome: Counted}
	}
	for _, ref := range owners {
		t := m.targets[ref]
		if t == nil {
			continue
		}
		// A recorded name stays for as long as it is ambiguous, so that the status does not flip between names.
		if !isAmbiguousFor(m.index.Owners(t.report.ambiguous.router, t.report.ambiguous.entryPoint), ref) {
			t.report.ambiguous = name
			t.report.newlyAmbiguous = true
		}
	}
	return resolution{outcome: Ambiguous}
}

// resolveRouter returns the resolution for a router name that belongs to no object. The name may be a target itself.
func (m *Meter) resolveRouter(name loggedName) resolution {
	ref := attribution.Ref{Kind: attribution.Router, Name: name.router}
	t := m.targets[ref]
	if t == nil {
		bare := attribution.Ref{Kind: attribution.Router, Name: attribution.WithoutEntryPoint(name.router, name.entryPoint)}
		// Whether a router has been discovered depends on the order of the lines, so that must not decide.
		if t = m.targets[bare]; t == nil || t.discovered {
			t = m.discover(ref)
		}
	}
	if t == nil {
		return resolution{outcome: Unattributed}
	}
	return resolution{target: t, outcome: Counted}
}

// discover starts to measure a target if Options.Discover asks for that. It returns the new target, or nil.
func (m *Meter) discover(ref attribution.Ref) *target {
	if m.options.Discover == nil || ref.Name == "" || m.targets[ref] != nil {
		return nil
	}
	top := m.options.Discover(ref)
	if top == 0 {
		return nil
	}
	t := m.addTarget(ref, top)
	t.discovered = true
	return t
}

// isAmbiguousFor reports whether the owners of a name are ref and at least one other object.
func isAmbiguousFor(owners []attribution.Ref, ref attribution.Ref) bool {
	return len(owners) >= 2 && slices.Contains(owners, ref)
}
