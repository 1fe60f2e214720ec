package main

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math/big"
	"os"
	"reflect"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
)

// installerRights are what the account needs with which OLM v1 applies the bundle. It may change the bundle's objects
// by name. It also holds every right that the bundle's roles grant, because Kubernetes lets nobody grant more than
// they have. The verbs escalate and bind would lift that rule, but would let the account grant itself anything.
type installerRights struct {
	clusterWide, namespaced []rbacv1.PolicyRule
}

var clusterScopedKinds = []string{"ClusterRole", "ClusterRoleBinding", "ConsoleYAMLSample", "CustomResourceDefinition"}

// bundleContent is what OLM v1 creates from the bundle.
type bundleContent struct {
	names map[schema.GroupKind][]string
	// granted holds the rules of its roles.
	granted installerRights
}

func readInstallerRights(root string, csv *olm.ClusterServiceVersion) (*installerRights, error) {
	content := bundleContent{names: map[schema.GroupKind][]string{}}
	if err := content.addFiles(root); err != nil {
		return nil, err
	}
	if err := content.addStrategy(csv); err != nil {
		return nil, err
	}
	// Some clusters ask for this before an object may name the ClusterExtension as its owner.
	rights := &installerRights{clusterWide: []rbacv1.PolicyRule{{
		APIGroups:     []string{extensionGroup},
		Resources:     []string{"clusterextensions/finalizers"},
		ResourceNames: []string{packageName},
		Verbs:         []string{"update"},
	}}}
	byKind := func(a, b schema.GroupKind) int { return strings.Compare(a.Kind, b.Kind) }
	for _, kind := range slices.SortedFunc(maps.Keys(content.names), byKind) {
		rights.allowManaging(kind, content.names[kind])
	}
	rights.clusterWide = appendNewRules(rights.clusterWide, content.granted.clusterWide)
	rights.namespaced = appendNewRules(rights.namespaced, content.granted.namespaced)
	return rights, nil
}

func (c *bundleContent) addName(group, kind, name string) {
	key := schema.GroupKind{Group: group, Kind: kind}
	c.names[key] = append(c.names[key], name)
}

func (c *bundleContent) addFiles(root string) error {
	files, err := fs.Glob(os.DirFS(root), manifestsFolder+"*")
	if err != nil {
		return err
	}
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return file == csvFile }) {
		obj, err := readYAML[unstructured.Unstructured](root, file)
		if err != nil {
			return err
		}
		c.addName(obj.GroupVersionKind().Group, obj.GetKind(), obj.GetName())
		var role rbacv1.Role // A ClusterRole keeps its rules in the same field.
		if err := convert(obj, &role); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		if obj.GetKind() == "ClusterRole" {
			c.granted.clusterWide = append(c.granted.clusterWide, role.Rules...)
		} else {
			c.granted.namespaced = append(c.granted.namespaced, role.Rules...)
		}
	}
	return nil
}

// addStrategy adds the objects that OLM derives from the CSV.
func (c *bundleContent) addStrategy(csv *olm.ClusterServiceVersion) error {
	strategy := csv.Spec.InstallStrategy.StrategySpec
	for _, deployment := range strategy.DeploymentSpecs {
		c.addName(appsv1.GroupName, "Deployment", deployment.Name)
	}
	for _, permission := range strategy.ClusterPermissions {
		name, err := generatedRoleName(csv.Name, permission)
		if err != nil {
			return err
		}
		c.addName("", rbacv1.ServiceAccountKind, permission.ServiceAccountName)
		c.addName(rbacv1.GroupName, "ClusterRole", name)
		c.addName(rbacv1.GroupName, "ClusterRoleBinding", name)
		c.granted.clusterWide = append(c.granted.clusterWide, permission.Rules...)
	}
	return nil
}

// generatedRoleName returns the name that OLM v1 gives to the ClusterRole and the binding for an entry of a CSV's
// permissions. It ends in the SHA-224 of that entry's line of JSON, in base 36.
func generatedRoleName(csvName string, permission olm.StrategyDeploymentPermissions) (string, error) {
	encoded, err := json.Marshal(permission)
	if err != nil {
		return "", err
	}
	digest := sha256.Sum224(append(encoded, '\n'))
	suffix := "-" + new(big.Int).SetBytes(digest[:]).Text(36)
	prefix := csvName + "-" + permission.ServiceAccountName
	return prefix[:min(len(prefix), validation.DNS1123LabelMaxLength-len(suffix))] + suffix, nil
}

// allowManaging adds the rules for the objects of one kind. Kubernetes cannot limit create to a name, and OLM watches
// each kind in all namespaces.
func (r *installerRights) allowManaging(kind schema.GroupKind, names []string) {
	resource, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	rule := func(names []string, verbs ...string) rbacv1.PolicyRule {
		return rbacv1.PolicyRule{
			APIGroups: []string{kind.Group}, Resources: []string{resource.Resource}, ResourceNames: names, Verbs: verbs,
		}
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	writes := []rbacv1.PolicyRule{rule(nil, "create"), rule(names, "get", "update", "patch", "delete")}
	r.clusterWide = append(r.clusterWide, rule(nil, "list", "watch"))
	if slices.Contains(clusterScopedKinds, kind.Kind) {
		r.clusterWide = append(r.clusterWide, writes...)
	} else {
		r.namespaced = append(r.namespaced, writes...)
	}
}

func appendNewRules(rules, more []rbacv1.PolicyRule) []rbacv1.PolicyRule {
	for _, rule := range more {
		if !slices.ContainsFunc(rules, func(other rbacv1.PolicyRule) bool { return reflect.DeepEqual(rule, other) }) {
			rules = append(rules, rule)
		}
	}
	return rules
}
