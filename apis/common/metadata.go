package common

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The annotations that users set.
const (
	// PausedAnnotation, set to "true", stops all changes. On a user's resource it covers all of the resource's objects.
	// On one managed object it covers only that object.
	PausedAnnotation = "kingpost.io/paused"
	// IgnoreFieldsAnnotation, on a user's resource, lists the fields of its objects that other controllers may set.
	// Each entry has the form Kind:/json/pointer, and commas separate the entries.
	IgnoreFieldsAnnotation = "kingpost.io/ignore-fields"
	// AdoptAnnotation, set to "true" on an existing object, lets Kingpost take that object over.
	AdoptAnnotation = "kingpost.io/adopt"
	// RestartAnnotation, on a resource that has pods, asks for a rolling restart. Each new value, such as the time, does
	// so once. Removing the annotation restarts nothing.
	RestartAnnotation = "kingpost.io/restart"
)

// The label, the annotations and the finalizer that Kingpost writes. Users read them, and do not set them.
const (
	// ManagedByLabel is on every object that Kingpost applies. Its value names the controller, whose cache holds only
	// objects with that value.
	ManagedByLabel = "app.kubernetes.io/managed-by"
	// OwnerAnnotation names the resource that manages an object, as Kind/namespace/name. It holds no UID, so that it
	// stays valid after a restore from backup.
	OwnerAnnotation = "kingpost.io/owner"
	// KeepAnnotation is "true" on the resource of a shared service that has data or keys. Kingpost never deletes it.
	KeepAnnotation = "kingpost.io/keep"
	// RenderAnnotation holds the hash of the rendered object that was last applied, without its owner references.
	RenderAnnotation = "kingpost.io/render"
	// TemplateAnnotation holds the hash of the pod template that a pod was made from.
	TemplateAnnotation = "kingpost.io/template"
	// RestartedForAnnotation, on a pod template, holds the last value of its resource's RestartAnnotation.
	RestartedForAnnotation = "kingpost.io/restarted-for"
	// SpecAnnotation holds the hash of the spec that an internal resource or a broker's pod template was made from.
	SpecAnnotation = "kingpost.io/spec"
	// UpdateStrategyAnnotation holds the update strategy of a StatefulSet whose pods Kingpost replaces itself. The
	// StatefulSet's own strategy is then OnDelete.
	UpdateStrategyAnnotation = "kingpost.io/update-strategy"
	// CleanupFinalizer delays a resource's deletion until Kingpost has cleaned up outside Kubernetes, as when it deletes
	// a topic from its broker.
	CleanupFinalizer = "kingpost.io/cleanup"
)

// The label and the annotations that "kingpost backup" and "kingpost restore" write.
const (
	// BackupLabel holds a backup's ID, on its VolumeSnapshots and VolumeSnapshotContents.
	BackupLabel = "kingpost.io/backup"
	// StoppedAnnotation is on a resource while a cold backup has stopped its pods. It holds a JSON object with the former
	// number of replicas of each StatefulSet.
	StoppedAnnotation = "kingpost.io/stopped-for-backup"
	// RestoredAnnotation holds the ID of the backup from which an object was restored.
	RestoredAnnotation = "kingpost.io/restored-from"
	// RestoringAnnotation is "true" on a resource that a restore keeps paused until the resource has its status back.
	RestoringAnnotation = "kingpost.io/restoring"
)

// IsPaused reports whether obj has PausedAnnotation set to "true".
func IsPaused(obj metav1.Object) bool { return obj.GetAnnotations()[PausedAnnotation] == "true" }
