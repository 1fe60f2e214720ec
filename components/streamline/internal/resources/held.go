package resources

import (
	"cmp"
	"encoding/json"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/health"
)

const (
	// SpecAnnotation on a StatefulSet is a hash of the spec that its pod template was drawn from.
	SpecAnnotation = "kingpost.io/spec"
	// heldAnnotation on a StatefulSet is a heldTemplate, as JSON. Drift is repaired from this copy.
	heldAnnotation = "kingpost.io/held-template"
	// restartAnnotation is what "kubectl rollout restart" writes on a pod template.
	restartAnnotation = "kubectl.kubernetes.io/restartedAt"

	brokerContainer, sidecarContainer = "broker", "sidecar"
)

// heldTemplate is a pod template that another release drew, and that stays until a broker has a reason to restart.
type heldTemplate struct {
	Template *corev1.PodTemplateSpec `json:"template"`
	// RestartedAt is the value of restartAnnotation when the hold began.
	RestartedAt string `json:"restartedAt,omitempty"`
}

// hold puts the running pod template and its Secret in place of the drawn ones, if the two differ although nothing
// that they are drawn from does. Such a difference is a release's own, and an upgrade restarts no broker.
func (d *drawing) hold(set *appsv1.StatefulSet) error {
	specHash, err := d.specHash()
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&set.ObjectMeta, SpecAnnotation, specHash)
	if d.Set == nil || !d.hasSpec(specHash) {
		return nil
	}
	drawnHash, err := apply.TemplateHash(&set.Spec.Template)
	if err != nil || drawnHash == d.Set.Spec.Template.Annotations[health.TemplateAnnotation] {
		return err
	}
	held, err := d.running()
	if err != nil || held.Template == nil || held.RestartedAt != d.Set.Spec.Template.Annotations[restartAnnotation] {
		return err
	}
	config := d.configOf(held.Template)
	if config == nil || !d.hasSurroundings(held.Template, &set.Spec.Template) || d.isLockedOut(held.Template) {
		return nil
	}
	record, err := held.encode()
	if err != nil {
		return err
	}
	set.Annotations[heldAnnotation], set.Spec.Template = record, *held.Template
	d.plan.Objects[slices.Index(d.plan.Objects, client.Object(d.plan.Secret))] = config
	d.plan.Secret, d.plan.Config, d.plan.Held = config, config.Name, true
	d.plan.SidecarImage = d.sidecarOf(held.Template)
	return nil
}

// specHash leaves out networkPolicy and the fields that scale a cluster, but for the part of the number that Kafka's
// settings follow. Writing down the engine and the image that already run changes nothing either. A field that a later release adds
// has to be absent from the JSON while it is not set.
func (d *drawing) specHash() (string, error) {
	spec := d.Spec
	spec.Replicas, spec.Autoscaling, spec.Engine, spec.Image = new(min(d.Quorum.Target, planner.Voters)), nil, "", d.Status.Image
	spec.NetworkPolicy = streamlinev1.NetworkPolicy{}
	return hashOf(spec)
}

// hasSpec reports whether the running template was drawn from the present spec.
func (d *drawing) hasSpec(specHash string) bool {
	if stored := d.Set.Annotations[SpecAnnotation]; stored != "" {
		return stored == specHash
	}
	return d.Status.AppliedGeneration > 0 && d.Status.AppliedGeneration == d.Generation
}

// running returns the template that is already held, or else the live one. It has none if that has drifted.
func (d *drawing) running() (heldTemplate, error) {
	live, err := apply.AppliedTemplate(d.Set, d.StreamlineCluster)
	// A program that restored the StatefulSet shares the annotation, which then outlasts its hold.
	held, intact := decodeHeld(d.Set.Annotations[heldAnnotation])
	if intact && (live == nil || live.Annotations[health.TemplateAnnotation] == held.Template.Annotations[health.TemplateAnnotation]) {
		return held, err
	}
	if isAwaitedByAll(d.Set) { // Every broker is about to restart anyway, and should not have to twice.
		return heldTemplate{}, err
	}
	if live != nil {
		delete(live.Annotations, restartAnnotation)
	}
	return heldTemplate{live, d.Set.Spec.Template.Annotations[restartAnnotation]}, err
}

// isAwaitedByAll reports whether a StatefulSet was told to restart, and none of its pods has done so yet.
func isAwaitedByAll(set *appsv1.StatefulSet) bool {
	s := set.Status
	return s.ObservedGeneration >= set.Generation && s.UpdateRevision != s.CurrentRevision && s.Replicas > 0 && s.UpdatedReplicas == 0 &&
		set.Spec.Template.Annotations[restartAnnotation] != ""
}

// configOf returns the Secret that a template names, or nil if it is lost or has another policy than the present one.
func (d *drawing) configOf(template *corev1.PodTemplateSpec) *corev1.Secret {
	name := template.Annotations[ConfigAnnotation]
	switch name {
	case d.plan.Config:
		return d.plan.Secret
	case "":
		return nil
	}
	live := d.Secret(name)
	if !equality.Semantic.DeepEqual(PolicyIn(live), d.Policy) {
		return nil
	}
	return &corev1.Secret{ObjectMeta: d.metadata(name), Data: live.Data}
}

// hasSurroundings reports whether a template agrees with the drawn one in all that comes neither from the spec nor
// from the policy: the values that spec.env refers to, the mirrors and pull secrets, and the namespace's user IDs.
func (d *drawing) hasSurroundings(held, drawn *corev1.PodTemplateSpec) bool {
	choosesUser := func(t *corev1.PodTemplateSpec) bool {
		return t.Spec.SecurityContext != nil && t.Spec.SecurityContext.RunAsUser != nil
	}
	return held.Annotations[envAnnotation] == drawn.Annotations[envAnnotation] &&
		imageOf(held, brokerContainer) == imageOf(drawn, brokerContainer) &&
		imageOf(held, sidecarContainer) == d.Site.Mirrored(d.sidecarOf(held)) &&
		slices.Equal(held.Spec.ImagePullSecrets, drawn.Spec.ImagePullSecrets) &&
		choosesUser(held) == choosesUser(drawn)
}

// isLockedOut reports whether a pod is missing, and a LimitRange would refuse one from a template.
func (d *drawing) isLockedOut(template *corev1.PodTemplateSpec) bool {
	return d.Set.Status.Replicas < ptr.Deref(d.Set.Spec.Replicas, 1) && !d.limitRanges.Admit(template.Spec)
}

// sidecarOf returns the sidecar's image in a held template, before any mirror if status still knows that.
// Kafka has none.
func (d *drawing) sidecarOf(held *corev1.PodTemplateSpec) string {
	return cmp.Or(d.Status.SidecarImage, imageOf(held, sidecarContainer))
}

func imageOf(template *corev1.PodTemplateSpec, container string) string {
	for _, c := range template.Spec.Containers {
		if c.Name == container {
			return c.Image
		}
	}
	return ""
}

// sealed is JSON with its hash, so that an edit of the copy is not taken for the template.
type sealed struct {
	Hash string          `json:"hash"`
	Held json.RawMessage `json:"held"`
}

func (h heldTemplate) encode() (string, error) {
	content, err := json.Marshal(h)
	if err != nil {
		return "", err
	}
	hash, err := hashOf(json.RawMessage(content))
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(sealed{hash, content})
	return string(encoded), err
}

func decodeHeld(text string) (held heldTemplate, intact bool) {
	var stored sealed
	if json.Unmarshal([]byte(text), &stored) != nil {
		return held, false
	}
	hash, err := hashOf(stored.Held)
	intact = err == nil && hash == stored.Hash && json.Unmarshal(stored.Held, &held) == nil && held.Template != nil
	return held, intact
}
