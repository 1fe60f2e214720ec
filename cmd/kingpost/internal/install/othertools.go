package install

import (
	"cmp"
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// toolAdvice tells the user what to do instead of a command, for each tool that may own the install. Each field is a
// format. helm and olm take a name and a namespace, and olmV1 takes only a name.
type toolAdvice struct{ helm, olm, olmV1 string }

var (
	upgradeAdvice = toolAdvice{
		helm:  `run "helm upgrade %s CHART --namespace %s"`,
		olm:   `upgrade %s through its Subscription in namespace %s`,
		olmV1: `set the version in ClusterExtension %s`,
	}
	uninstallAdvice = toolAdvice{
		helm:  `run "helm uninstall %s --namespace %s"`,
		olm:   `delete the Subscription and ClusterServiceVersion %s in namespace %s, and then run this again`,
		olmV1: `delete ClusterExtension %s, and then run this again`,
	}
)

// checkExistingInstall fails if Helm or OLM owns the install, since that tool and the command would undo each other's
// work. It also fails if the install is in another namespace, which would lose its cluster-wide roles.
func (m Manifests) checkExistingInstall(ctx context.Context, c client.Client, advice toolAdvice) error {
	existing, err := findInstallation(ctx, c)
	if err != nil {
		return err
	}
	if err := existing.checkNotOwnedByTool(advice); err != nil {
		return err
	}
	return m.checkNamespace(existing.namespace)
}

// checkNamespace fails if an existing install is in another namespace than the manifests. "" means that there is none.
func (m Manifests) checkNamespace(namespace string) error {
	if namespace != "" && namespace != m.namespace {
		return fmt.Errorf("--namespace: Kingpost is already installed in namespace %s, "+
			"and a cluster can have only one install", namespace)
	}
	return nil
}

func (i installation) checkNotOwnedByTool(advice toolAdvice) error {
	// OLM v1 is checked first, because it may install through Helm's library, which adds Helm's annotations too.
	if extension := i.manager.Labels["olm.operatorframework.io/owner-name"]; extension != "" {
		return fmt.Errorf("the manager belongs to OLM: "+advice.olmV1, extension)
	}
	for _, obj := range []metav1.ObjectMeta{i.manager, i.binding} {
		if name, namespace := helmRelease(obj); name != "" {
			return fmt.Errorf("the manager belongs to Helm: "+advice.helm, name, namespace)
		}
	}
	if csv := i.manager.Labels["olm.owner"]; csv != "" {
		namespace := cmp.Or(i.manager.Labels["olm.owner.namespace"], i.namespace)
		return fmt.Errorf("the manager belongs to OLM: "+advice.olm, csv, namespace)
	}
	return nil
}

// checkPlatformNotFromHelm fails if the Platform belongs to a Helm release. An uninstall deletes the Platform's CRD,
// and Helm cannot uninstall a release with a kind that is no longer served.
func checkPlatformNotFromHelm(ctx context.Context, c client.Client) error {
	platform, err := readPlatform(ctx, c)
	if name, namespace := helmRelease(platform.ObjectMeta); name != "" {
		return fmt.Errorf("the Platform belongs to Helm: "+uninstallAdvice.helm+" first", name, namespace)
	}
	return err
}

// helmRelease returns the Helm release that an object belongs to, or "". It reads the annotations and not the labels,
// because the output of "helm template", which is no release, has only the labels.
func helmRelease(obj metav1.ObjectMeta) (name, namespace string) {
	return obj.Annotations["meta.helm.sh/release-name"], obj.Annotations["meta.helm.sh/release-namespace"]
}
