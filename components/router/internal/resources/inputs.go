package resources

import (
	"k8s.io/apimachinery/pkg/types"

	"kingpost.io/kingpost/pkg/workload"
)

// ownInputs is all that a router's pods depend on, other than the Platform's settings and Kingpost's release. If the
// pod template changes and these do not, the change has to wait for its turn.
//
// The hash is stored in status. A later release has to get the same hash from the same inputs, or its upgrade would
// restart all routers at once. So a new field has to be absent from the JSON unless the spec uses a new feature.
type ownInputs struct {
	Generation int64 `json:"generation"`
	// Objects holds the Secrets, ConfigMaps, pool and routes that the pods get values from, by "Kind/name".
	Objects     map[string]objectVersion `json:"objects,omitempty"`
	Backends    []string                 `json:"backends,omitempty"`
	LimitRanges workload.LimitRanges     `json:"limitRanges,omitempty"`
	// MaxReplicas follows an autoscaler that someone else has created.
	MaxReplicas int32 `json:"maxReplicas"`
	// Restart is the last request to restart the pods.
	Restart string `json:"restart,omitempty"`
}

// objectVersion changes with an object's content, and not with its metadata or status. A Secret's UID is known only to
// those who may read the Secret, so the hash lets nobody else test a guess at its data.
type objectVersion struct {
	UID        types.UID         `json:"uid"`
	Generation int64             `json:"generation,omitempty"`
	Data       map[string][]byte `json:"data,omitempty"`
	Text       map[string]string `json:"text,omitempty"`
}

// hashOwnInputs sets the plan's InputsHash. It has to follow every step that reads a Secret or a ConfigMap.
func (b *builder) hashOwnInputs() (err error) {
	for _, secret := range b.GeneratedKeys {
		b.readObjects["Secret/"+secret.Name] = objectVersion{UID: secret.UID, Data: secret.Data}
	}
	if pool := b.Sources.Pool; pool != nil {
		b.readObjects["IntelligentPool/"+pool.Name] = objectVersion{UID: pool.UID, Generation: pool.Generation}
	}
	for name, route := range b.Sources.Routes {
		b.readObjects["IntelligentRoute/"+name] = objectVersion{UID: route.UID, Generation: route.Generation}
	}
	inputs := ownInputs{
		Generation: b.Generation, Objects: b.readObjects, LimitRanges: b.limitRanges, MaxReplicas: b.scale.Max,
		Restart: b.restartRequest(),
	}
	for _, backend := range b.plan.Backends {
		inputs.Backends = append(inputs.Backends, backend.URL)
	}
	b.plan.InputsHash, err = hashOf(inputs)
	return err
}
