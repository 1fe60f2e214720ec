// Package component defines the descriptor through which the manager and the command line install and run a component.
package component

import (
	"context"
	"io/fs"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"kingpost.io/kingpost/apis/common"
	componentsv1 "kingpost.io/kingpost/apis/components/v1alpha1"
	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
	"kingpost.io/kingpost/pkg/dryrun"
	"kingpost.io/kingpost/pkg/leasenote"
	"kingpost.io/kingpost/pkg/monitor"
)

// Resource is a component's internal resource, such as a Router. The Platform writes its spec, and the manager installs
// the component from that spec.
type Resource interface {
	client.Object
	Metadata() *metav1.ObjectMeta
	Settings() *platformv1.ComponentSettings
	Shared() *platformv1.SharedSettings
	ComponentStatus() *componentsv1.Status
	CommonStatus() *common.Status
	Inventory() *[]common.InventoryEntry
}

// Component is a component's descriptor: all that the manager and the command line know about the component.
type Component struct {
	// Name is the argument of "kingpost controller", and the folder of the component's base in Manifests.
	Name string
	// Manifests holds the component's kustomize base.
	Manifests fs.FS

	// New returns an empty internal resource.
	New func() Resource
	// Desired returns an internal resource with the spec that a Platform asks for. It returns nil if the Platform has
	// no block for the component.
	Desired func(*platformv1.PlatformSpec) Resource
	// Summary returns the component's field in the Platform's status.
	Summary func(*platformv1.ComponentSummaries) *platformv1.ComponentSummary

	// Extend is optional. It returns what the component needs beyond its base and the common settings.
	Extend func(ctx context.Context, cluster client.Reader, r Resource, namespace string) (Extension, error)
	// ExtendReads lists the kinds that Extend reads. A change to any object of such a kind starts a reconcile.
	ExtendReads []client.Object

	// Shared is optional. It describes the service that a block of the component's settings gives to all teams.
	Shared *SharedService
	// RiskConditions lists the conditions of users' resources that tell of a risk while they are True. The Platform
	// counts those resources.
	RiskConditions []string
	// NoticeConditions lists their other conditions that "kingpost status" points out while they are True. It points out
	// every further condition of the component's own while that is not True.
	NoticeConditions []string
	// ServedBy is optional. For a user's resource that has no pods of its own, it returns an empty object with the kind,
	// the namespace and the name of the resource whose pods serve it. Otherwise it returns nil.
	ServedBy func(client.Object) client.Object
	// PublicSecretKeys lists, by the kind of the owner, the keys of its Secrets that only repeat what its spec and status
	// say, such as an address. "kingpost report" does not hide their values. A key may have a prefix that ends in a dot.
	PublicSecretKeys map[string][]string

	// Rules are alerts and recording rules. They are installed together with the alerts that every component has.
	Rules []monitor.Rule
	// Dashboard is optional. It is the JSON of a Grafana dashboard.
	Dashboard string
	// Commands is optional. It returns subcommands of kingpost that need no cluster.
	Commands func() []*cobra.Command

	// RunsPods means that the component's controllers create pods. The controllers are then given Environment.Config.
	RunsPods bool
	// RunsSidecars means that those pods run Kingpost's image too. The controllers are then given that image, in the
	// flag --image.
	RunsSidecars bool
	// Images are the default images of those pods. The manager passes their RELATED_IMAGE_ variables on to the
	// controllers, and the chart gets a value for each image.
	Images []clusterconfig.Image
	// Finalized lists the kinds on which the controllers put the finalizer. Once the controllers have stopped, the
	// manager or the uninstall removes that finalizer.
	Finalized []schema.GroupVersionKind
	// Backup says how the component's resources are backed up and restored.
	Backup Backup
	// AddToScheme registers the kinds that the component's controllers serve. Their CRDs are generated from the folder
	// of apis/ that defines them, which must have the same name as the component's folder in components/.
	AddToScheme func(*runtime.Scheme) error
	// Controllers declares the component's own flags, if it has any. The Setup that it returns runs in the component's
	// pod, after the flags are parsed.
	Controllers func(*pflag.FlagSet) Setup
	// Preview is optional. It does to a dry-run cluster what the controllers would do to a real one, for the commands
	// "kingpost render" and "kingpost plan".
	Preview func(context.Context, *dryrun.Cluster, dryrun.Process) error
	// Warnings is optional. It warns of the edits in a dry-run cluster that may do harm, for "kingpost plan". It runs
	// after Preview, and also if the component has no controller.
	Warnings func(context.Context, *dryrun.Cluster) error
}

// Setup adds a component's controllers to the controller-runtime manager in the component's pod.
type Setup func(context.Context, manager.Manager, Environment) error

// Environment holds the settings with which the process of a component's controllers was started.
type Environment struct {
	// Config holds the cluster's mirrors, proxy and the like. It has only the namespace unless the descriptor sets
	// RunsPods.
	Config clusterconfig.Config
	// Image is Kingpost's own image.
	Image string
	// Handover is the note on the process's lease, for a leader that has to tell its successor where to go on.
	Handover *leasenote.Note
}

// Extension is what a component adds to its base.
type Extension struct {
	// Validation is ready if the component's settings are valid. Otherwise it says which setting is wrong, and nothing
	// is applied or pruned.
	Validation conditions.State
	// Args are appended to the controller's command line.
	Args []string
	// Volumes are added to the controller's pod.
	Volumes []corev1.Volume
	// Mounts are added to the controller's container.
	Mounts []corev1.VolumeMount
	// Objects are applied after the base, and keep their own namespaces. The Platform's patches do not apply to them.
	Objects []client.Object
	// Conditions are added to the internal resource's status, and do not affect Ready. The Platform copies each one,
	// with the internal kind as a prefix of its type.
	Conditions []ExtraCondition
}

// ExtraCondition is a condition beside the standard ones. It is True when its State is ready.
type ExtraCondition struct {
	Type  string
	State conditions.State
}
