package resources

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// builtInAccounts are the ServiceAccounts that Kubernetes and OpenShift create in every namespace.
var builtInAccounts = []string{"default", "builder", "deployer"}

// addServiceAccount chooses the pods' ServiceAccount, and adds it to the plan unless spec.serviceAccount.create is
// false.
func (b *builder) addServiceAccount() error {
	spec := b.Spec.ServiceAccount
	if !ptr.Deref(spec.Create, true) {
		if spec.Name != "" && find[corev1.ServiceAccount](b, "ServiceAccount", spec.Name) == nil {
			return fmt.Errorf("spec.serviceAccount.name: there is no ServiceAccount %s, and create is false", spec.Name)
		}
		b.serviceAccount = string(spec.Name)
		return nil
	}

	defaultName := b.Name
	if slices.Contains(builtInAccounts, defaultName) {
		defaultName += "-router"
	}
	b.serviceAccount = cmp.Or(string(spec.Name), defaultName)
	account := &corev1.ServiceAccount{
		ObjectMeta:                   b.objectMeta(b.serviceAccount),
		AutomountServiceAccountToken: new(false),
	}
	account.Annotations = spec.Annotations
	b.add(account)
	return nil
}
