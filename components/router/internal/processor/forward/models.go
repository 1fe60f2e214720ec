package forward

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// Endpoint is a model server, with what recent requests have shown of it.
type Endpoint struct {
	processorconfig.Endpoint
	// avoidUntil is the time, in Unix nanoseconds, before which the endpoint is tried only after its healthy twins. It
	// is 0 for a healthy endpoint.
	avoidUntil atomic.Int64
	// isSlowToFail means that a failure has taken long since it last answered, so that a fallback is tried first too.
	isSlowToFail atomic.Bool
}

func (e *Endpoint) avoid(until time.Time, isSlowToFail bool) {
	e.avoidUntil.Store(until.UnixNano())
	e.isSlowToFail.Store(isSlowToFail)
}

func (e *Endpoint) markHealthy() {
	e.avoidUntil.Store(0)
	e.isSlowToFail.Store(false)
}

func (e *Endpoint) isAvoided(now time.Time) bool { return now.UnixNano() < e.avoidUntil.Load() }

// Model is a model or an adapter that clients and the router can name.
type Model struct {
	Name string
	// Base is the model that an adapter belongs to. For a model, it is Name.
	Base string
	// Fallbacks answer in the model's place, in order.
	Fallbacks []*Model
	servers   *serverSet
}

// NameAt returns the name under which an endpoint serves the model.
func (m *Model) NameAt(e *Endpoint) string {
	if m.Name == e.Model {
		return e.ProviderModel
	}
	return m.Name
}

// serverSet shares requests among endpoints by their weights, as evenly in time as the weights allow.
type serverSet struct {
	// endpoints holds only the endpoints whose address is known.
	endpoints []*Endpoint

	mu sync.Mutex
	// credits says how far each endpoint is behind its share.
	credits []int64
}

// next returns the endpoint whose turn it is among those that are eligible, or nil if none is.
func (s *serverSet) next(isEligible func(*Endpoint) bool) *Endpoint {
	s.mu.Lock()
	defer s.mu.Unlock()
	best, totalWeight := -1, int64(0)
	for i, e := range s.endpoints {
		if !isEligible(e) {
			continue
		}
		s.credits[i] += int64(e.Weight)
		totalWeight += int64(e.Weight)
		if best < 0 || s.credits[i] > s.credits[best] {
			best = i
		}
	}
	if best < 0 {
		return nil
	}
	s.credits[best] -= totalWeight
	return s.endpoints[best]
}

// Models returns each model and adapter of a Config, by name.
func Models(config processorconfig.Config) map[string]*Model {
	var endpoints []*Endpoint
	for _, e := range config.Endpoints {
		endpoints = append(endpoints, &Endpoint{Endpoint: e})
	}
	models := map[string]*Model{}
	for _, target := range config.Targets {
		servers := &serverSet{credits: make([]int64, len(target.Endpoints))}
		for _, i := range target.Endpoints {
			servers.endpoints = append(servers.endpoints, endpoints[i])
		}
		base := servers.endpoints[0].Model
		servers.endpoints = slices.DeleteFunc(servers.endpoints, func(e *Endpoint) bool { return e.Cluster == "" })
		for _, name := range target.Names {
			models[name] = &Model{Name: name, Base: base, servers: servers}
		}
	}
	for name, others := range config.Fallbacks {
		for _, other := range others {
			models[name].Fallbacks = append(models[name].Fallbacks, models[other])
		}
	}
	return models
}
