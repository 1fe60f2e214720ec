// Package component is the contract between a component and the machinery that installs and runs it.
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
	"kingpost.io/kingpost/pkg/monitor"
)

// Resource is a component's internal resource.
type Resource interface {
	client.Object
	Metadata() *metav1.ObjectMeta
	Settings() *platformv1.ComponentSettings
	Shared() *platformv1.SharedSettings
	ComponentStatus() *componentsv1.Status
	CommonStatus() *common.Status
	Inventory() *[]common.InventoryEntry
}

// Component tells the manager and the command line all that they know about one component.
type Component struct {
	// Name is the argument of "kingpost controller", and the folder of the component's base in Manifests.
	Name string
	// Manifests holds the component's kustomize base.
	Manifests fs.FS

	// New returns an empty internal resource.
	New func() Resource
	// Desired returns an internal resource with the spec that a Platform asks for, or nil if it leaves the component out.
	Desired func(*platformv1.PlatformSpec) Resource
	// Summary returns the component's place in the Platform's status.
	Summary func(*platformv1.ComponentSummaries) *platformv1.ComponentSummary

	// Extend is optional. It returns what the component needs beyond its base and the common settings.
	Extend func(ctx context.Context, cluster client.Reader, r Resource, namespace string) (Extension, error)
	// Reads lists the kinds that Extend reads. A change to any object of such a kind causes a pass.
	Reads []client.Object

	// Alerts join those that every component has, and Dashboard, if any, is the JSON of one for Grafana.
	Alerts    []monitor.Alert
	Dashboard string
	// Commands is optional. It returns subcommands of kingpost that need no cluster.
	Commands func() []*cobra.Command

	// RunsPods means that the component's controllers create pods. They are then given Environment.Config.
	RunsPods bool
	// RunsSidecars means that those pods run Kingpost's image too. The controllers are then given it, in --image.
	RunsSidecars bool
	// Images are those that its controllers give to pods by default. The manager hands on their variables.
	Images []clusterconfig.Image
	// Finalized lists the kinds that the controllers put the finalizer on. It is released when they have stopped.
	Finalized []schema.GroupVersionKind
	// AddToScheme registers the kinds that the component's controllers serve.
	AddToScheme func(*runtime.Scheme) error
	// Controllers declares the component's own flags, if any, and returns what runs in its pod once they are parsed.
	Controllers func(*pflag.FlagSet) Setup
	// Preview is optional. For "kingpost render" and "plan", it does in a preview what those controllers would do.
	Preview func(context.Context, *dryrun.Cluster, dryrun.Process) error
}

// Setup adds a component's controllers to the manager in its pod.
type Setup func(context.Context, manager.Manager, Environment) error

// Environment is what the process of a component's controllers was started with.
type Environment struct {
	// Config holds the cluster's mirrors, proxy and the like. It is the zero Config unless the component RunsPods.
	Config clusterconfig.Config
	// Image is Kingpost's own image.
	Image string
}

// Extension is what a component adds to its base.
type Extension struct {
	// Refusal, unless it is ready, says which setting is wrong. Nothing is then applied or pruned.
	Refusal conditions.State
	// Args are appended to the controller's command line.
	Args []string
	// Volumes are given to the controller's pod, and Mounts to its container.
	Volumes []corev1.Volume
	Mounts  []corev1.VolumeMount
	// Objects are applied after the base, and keep their own namespaces. Patches do not reach them.
	Objects []client.Object
	// Notes become conditions that do not hold Ready back. The Platform repeats them, prefixed with the kind.
	Notes []Note
}

// Note is a condition that is True when its State is ready.
type Note struct {
	Type  string
	State conditions.State
}
