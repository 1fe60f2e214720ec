package resources

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup"
	"kingpost.io/kingpost/pkg/workload"
)

// The checks in this file find what would keep a new pod from starting, before a lone old one is stopped for it.

// find returns an object of the core group in the router's namespace, or nil.
func find[T any, Name ~string](d *drawing, kind string, name Name) *T {
	return lookup.Get[T](d.Finder, corev1.SchemeGroupVersion.WithKind(kind), d.Namespace, name)
}

// secret returns a value, and the UID of its Secret, which only those who may read the Secret know.
func (d *drawing) secret(ref routerv1.SecretKey) (value, uid string, err error) {
	secret := find[corev1.Secret](d, "Secret", ref.Name)
	if secret == nil {
		return "", "", fmt.Errorf("there is no Secret %s", ref.Name)
	}
	content, ok := secret.Data[ref.Key]
	if !ok {
		return "", "", fmt.Errorf("the Secret %s has no key %s", ref.Name, ref.Key)
	}
	return string(content), string(secret.UID), nil
}

func (d *drawing) checkEnv() error {
	seen := sets.New[string]()
	for i, v := range d.Spec.Env {
		switch field := fmt.Sprintf("spec.env[%d]", i); {
		case v.Name == "CONFIG_FILE":
			return fmt.Errorf("%s: the router's file comes from spec.config only", field)
		case seen.Has(v.Name):
			return fmt.Errorf("%s.name: %s is given twice", field, v.Name)
		}
		seen.Insert(v.Name)
	}
	_, err := workload.ReferredEnv(d.Finder, d.Namespace, d.Spec.Env)
	return err
}

// ownFlags are those of the router that follow from another field.
var ownFlags = map[string]string{
	"config": "spec.config", "port": "spec.service.grpc", "metrics-port": "spec.service.metrics", "api-port": "spec.service.api",
	"enable-api": "spec.service.api", "download-only": "spec.persistence",
}

func (d *drawing) checkArgs() (err error) {
	for i, arg := range d.Spec.Args {
		name, value, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case !strings.HasPrefix(arg, "-"):
		case ownFlags[name] != "":
			return fmt.Errorf("spec.args[%d]: --%s follows from %s", i, name, ownFlags[name])
		case name == "secure":
			if d.routerTLS, err = strconv.ParseBool(cmp.Or(value, "true")); err != nil {
				return fmt.Errorf("spec.args[%d]: --secure takes true or false", i)
			}
		}
	}
	return nil
}

func (d *drawing) serviceAccount() error {
	asked := d.Spec.ServiceAccount
	d.account = string(asked.Name)
	if !ptr.Deref(asked.Create, true) {
		if asked.Name != "" && find[corev1.ServiceAccount](d, "ServiceAccount", asked.Name) == nil {
			return fmt.Errorf("spec.serviceAccount.name: there is no ServiceAccount %s, and create is false", asked.Name)
		}
		return nil
	}
	switch {
	case d.account != "":
	case d.Name == "default" || d.Name == "builder" || d.Name == "deployer": // Kubernetes and OpenShift make these in every namespace.
		d.account = d.Name + "-router"
	default:
		d.account = d.Name
	}
	account := &corev1.ServiceAccount{ObjectMeta: d.metadata(d.account), AutomountServiceAccountToken: new(false)}
	account.Annotations = asked.Annotations
	d.add(account)
	return nil
}
