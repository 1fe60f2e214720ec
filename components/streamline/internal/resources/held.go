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

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/pkg/apply"
)

// An upgrade of Kingpost restarts no broker. If a new release builds another pod template from the same inputs, the
// StatefulSet holds on to the running template. The hold ends when a broker has another reason to restart: a change to
// the spec, the policy or another input of the pod, "kingpost restart" or "kubectl rollout restart". The same hold
// keeps the template while new mirrors wait for their turn, if the status has no record of the old ones.

// restartAnnotation is what "kubectl rollout restart" writes on a pod template.
const restartAnnotation = "kubectl.kubernetes.io/restartedAt"

// heldTemplate is a pod template that an earlier release built.
type heldTemplate struct {
	Template *corev1.PodTemplateSpec `json:"template"`
	// RestartedAt is the value of restartAnnotation when the hold began.
	RestartedAt string `json:"restartedAt,omitempty"`
}

// holdRunningTemplate puts the running pod template and its config Secret in place of the ones that were just built,
// if the two templates differ although none of their inputs does.
func (b *Builder) holdRunningTemplate(set *appsv1.StatefulSet, replicasInSettings int32) error {
	specHash, err := b.specHash(replicasInSettings)
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&set.ObjectMeta, common.SpecAnnotation, specHash)
	if b.StatefulSet == nil || b.HoldsNoTemplate || !b.runsPresentSpec(specHash) {
		return nil
	}
	liveAnnotations := b.StatefulSet.Spec.Template.Annotations
	builtHash, err := apply.TemplateHash(&set.Spec.Template)
	if err != nil || builtHash == liveAnnotations[common.TemplateAnnotation] {
		return err
	}
	held, err := b.runningTemplate()
	if err != nil || held.Template == nil || held.RestartedAt != liveAnnotations[restartAnnotation] {
		return err
	}
	config := b.configSecretOf(held.Template)
	if config == nil || !hasSameOtherInputs(held.Template, &set.Spec.Template) || b.wouldBeRefused(held.Template) {
		return nil
	}
	if !b.MayKeepImages && !b.hasSameImageSettings(held.Template, &set.Spec.Template) {
		return nil
	}

	record, err := held.encode()
	if err != nil {
		return err
	}
	set.Annotations[streamlinev1.HeldTemplateAnnotation] = record
	set.Spec.Template = *held.Template
	b.result.Objects[slices.Index(b.result.Objects, client.Object(b.result.ConfigSecret))] = config
	b.result.ConfigSecret = config
	b.result.HoldsTemplate = true
	b.result.SidecarImage = b.sidecarImageOf(held.Template)
	return nil
}

// specHash covers the parts of the spec that the pod depends on. It leaves out networkPolicy and the fields that scale
// a cluster, and stays the same when the spec comes to name the engine and the image that already run. A field that a
// later release adds has to be absent from the JSON while it is not set.
func (b *Builder) specHash(replicasInSettings int32) (string, error) {
	spec := b.Cluster.Spec
	spec.Replicas = &replicasInSettings
	spec.Autoscaling = nil
	spec.Controllers = nil
	spec.Engine = ""
	spec.Image = b.Cluster.Status.Image
	spec.NetworkPolicy = streamlinev1.NetworkPolicy{}
	return hashOf(spec)
}

// runsPresentSpec reports whether the live template was built from the present spec.
func (b *Builder) runsPresentSpec(specHash string) bool {
	if stored := b.StatefulSet.Annotations[common.SpecAnnotation]; stored != "" {
		return stored == specHash
	}
	applied := b.Cluster.Status.AppliedGeneration
	return applied > 0 && applied == b.Cluster.Generation
}

// runningTemplate returns the template that is already held, or else the live one. The result has no Template if the
// live one has drifted.
func (b *Builder) runningTemplate() (heldTemplate, error) {
	set := b.StatefulSet
	live, err := apply.AppliedTemplate(set, b.Cluster)
	// A program that restored the StatefulSet shares ownership of the annotation, which then outlasts its hold.
	if held, isIntact := decodeHeld(set.Annotations[streamlinev1.HeldTemplateAnnotation]); isIntact {
		hash := held.Template.Annotations[common.TemplateAnnotation]
		if live == nil || live.Annotations[common.TemplateAnnotation] == hash {
			return held, err
		}
	}
	if isAboutToRestart(set) { // The brokers should not have to restart a second time for the new template.
		return heldTemplate{}, err
	}
	if live != nil {
		delete(live.Annotations, restartAnnotation)
	}
	return heldTemplate{Template: live, RestartedAt: set.Spec.Template.Annotations[restartAnnotation]}, err
}

// isAboutToRestart reports whether a StatefulSet was told to restart, and none of its pods has done so yet.
func isAboutToRestart(set *appsv1.StatefulSet) bool {
	s := set.Status
	return s.ObservedGeneration >= set.Generation && s.UpdateRevision != s.CurrentRevision &&
		s.Replicas > 0 && s.UpdatedReplicas == 0 && set.Spec.Template.Annotations[restartAnnotation] != ""
}

// configSecretOf returns the Secret that a template names, or nil if that Secret is lost or has another policy than
// the present one.
func (b *Builder) configSecretOf(template *corev1.PodTemplateSpec) *corev1.Secret {
	name := template.Annotations[streamlinev1.ConfigAnnotation]
	switch name {
	case b.result.ConfigSecret.Name:
		return b.result.ConfigSecret
	case "":
		return nil
	}
	live := b.ConfigSecret(name)
	if !equality.Semantic.DeepEqual(PolicyIn(live), b.Policy) {
		return nil
	}
	return &corev1.Secret{ObjectMeta: b.Metadata(name), Data: live.Data}
}

// hasSameOtherInputs reports whether two templates agree in what comes from the cluster's namespace: the values that
// spec.env refers to, the last request to restart, and the namespace's user IDs.
func hasSameOtherInputs(held, built *corev1.PodTemplateSpec) bool {
	choosesUser := func(t *corev1.PodTemplateSpec) bool {
		return t.Spec.SecurityContext != nil && t.Spec.SecurityContext.RunAsUser != nil
	}
	agree := func(annotation string) bool { return held.Annotations[annotation] == built.Annotations[annotation] }
	return agree(streamlinev1.EnvAnnotation) && agree(common.RestartedForAnnotation) &&
		choosesUser(held) == choosesUser(built)
}

// hasSameImageSettings reports whether two templates agree in what comes from the Platform's mirrors and pull secrets.
func (b *Builder) hasSameImageSettings(held, built *corev1.PodTemplateSpec) bool {
	return ImageOf(held, b.role.container) == ImageOf(built, b.role.container) &&
		ImageOf(held, SidecarContainer) == b.Config.Mirrored(b.sidecarImageOf(held)) &&
		slices.Equal(held.Spec.ImagePullSecrets, built.Spec.ImagePullSecrets)
}

// wouldBeRefused reports whether a pod is missing, and a LimitRange would refuse a new pod from a template.
func (b *Builder) wouldBeRefused(template *corev1.PodTemplateSpec) bool {
	set := b.StatefulSet
	return set.Status.Replicas < ptr.Deref(set.Spec.Replicas, 1) && !b.LimitRanges.Admit(template.Spec)
}

// sidecarImageOf returns the sidecar's image in a held template, before any mirror if the status still knows that name.
func (b *Builder) sidecarImageOf(held *corev1.PodTemplateSpec) string {
	return cmp.Or(b.Cluster.Status.SidecarImage, ImageOf(held, SidecarContainer))
}

// heldRecord is the stored form of a heldTemplate. The hash keeps an edited copy from being taken for the template.
type heldRecord struct {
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
	encoded, err := json.Marshal(heldRecord{Hash: hash, Held: content})
	return string(encoded), err
}

func decodeHeld(text string) (held heldTemplate, isIntact bool) {
	var record heldRecord
	if json.Unmarshal([]byte(text), &record) != nil {
		return held, false
	}
	hash, err := hashOf(record.Held)
	isIntact = err == nil && hash == record.Hash && json.Unmarshal(record.Held, &held) == nil && held.Template != nil
	return held, isIntact
}
