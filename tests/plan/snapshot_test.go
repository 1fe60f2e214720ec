//go:build integration

package plan

import (
	"encoding/base64"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// watched are all kinds that an install, a controller or a spec here writes, each before those of its owners.
var watched = strings.Fields(`
	v1:Pod v1:Namespace v1:ConfigMap v1:Secret v1:Service v1:ServiceAccount v1:PersistentVolumeClaim apps/v1:Deployment apps/v1:StatefulSet
	autoscaling/v2:HorizontalPodAutoscaler policy/v1:PodDisruptionBudget networking.k8s.io/v1:NetworkPolicy networking.k8s.io/v1:Ingress
	rbac.authorization.k8s.io/v1:RoleBinding rbac.authorization.k8s.io/v1:Role rbac.authorization.k8s.io/v1:ClusterRole rbac.authorization.k8s.io/v1:ClusterRoleBinding
	monitoring.coreos.com/v1:ServiceMonitor monitoring.coreos.com/v1:PrometheusRule apiextensions.k8s.io/v1:CustomResourceDefinition
	components.kingpost.io/v1alpha1:Router components.kingpost.io/v1alpha1:TraefikOfficer components.kingpost.io/v1alpha1:Streamline
	platform.kingpost.io/v1alpha1:Platform vllm.ai/v1alpha1:SemanticRouter traefikofficer.io/v1alpha1:UrlPerformance
	vllm.ai/v1alpha1:IntelligentPool vllm.ai/v1alpha1:IntelligentRoute
	streaming.streamlinelabs.dev/v1alpha1:StreamlineCluster streaming.streamlinelabs.dev/v1alpha1:StreamlineTopic streaming.streamlinelabs.dev/v1alpha1:StreamlineUser`)

// snapshot holds every object of those kinds.
type snapshot map[string]*unstructured.Unstructured

func keyOf(kind string, obj metav1.Object) string {
	return kind + " " + obj.GetNamespace() + "/" + obj.GetName()
}

// latest spares take the reading of objects that have not changed.
var latest = snapshot{}

func take() snapshot {
	GinkgoHelper()
	now := snapshot{}
	for _, name := range watched {
		version, kind, _ := strings.Cut(name, ":")
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(schema.FromAPIVersionAndKind(version, kind+"List"))
		if err := plane.List(ctx, list); !meta.IsNoMatchError(err) && !apierrors.IsNotFound(err) {
			Expect(err).NotTo(HaveOccurred())
		}
		for _, item := range list.Items {
			obj := latest[keyOf(kind, &item)]
			if obj == nil || obj.GetResourceVersion() != item.ResourceVersion {
				obj = &unstructured.Unstructured{}
				obj.SetGroupVersionKind(schema.FromAPIVersionAndKind(version, kind))
				if err := plane.Get(ctx, client.ObjectKeyFromObject(&item), obj); err != nil {
					Expect(client.IgnoreNotFound(err)).To(Succeed())
					continue
				}
			}
			now[keyOf(kind, obj)] = obj
		}
	}
	latest = now
	return now
}

var (
	plainKey = regexp.MustCompile(`^\w+$`)
	// unplanned are the fields that the server, kubectl and finalizers write.
	unplanned = regexp.MustCompile(`^(status|metadata\.(uid|resourceVersion|generation|creationTimestamp|managedFields|finalizers|annotations\[kubectl.kubernetes.io/last-applied-configuration))\b`)
	hashes    = regexp.MustCompile(`annotations\[kingpost.io/(render|template|held-template|pods|spec)\]$`)
)

// leaves returns each plain value in an object, under its path as plan writes that.
func leaves(obj *unstructured.Unstructured) map[string]string {
	found := map[string]string{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		if unplanned.MatchString(path) {
			return
		}
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				if plainKey.MatchString(key) {
					walk(strings.TrimPrefix(path+"."+key, "."), child)
				} else {
					walk(path+"["+key+"]", child)
				}
			}
		case []any:
			names := make([]string, len(value))
			for i, item := range value {
				fields, _ := item.(map[string]any)
				names[i], _ = fields["name"].(string)
			}
			named := !slices.Contains(names, "") && len(slices.Compact(slices.Sorted(slices.Values(names)))) == len(names)
			for i, item := range value {
				walk(path+"["+map[bool]string{true: names[i], false: fmt.Sprint(i)}[named]+"]", item)
			}
		case nil:
		default:
			found[path] = fmt.Sprint(value)
		}
	}
	walk("", obj.Object)
	return found
}

// fits reports whether a value is as it was predicted, where parts may be unknown or hidden.
func fits(predicted, actual string) bool {
	if !strings.Contains(predicted, "<") {
		return predicted == actual
	}
	return regexp.MustCompile("(?s)^" + strings.NewReplacer("<unknown>", ".+", "<hidden>", ".+").Replace(regexp.QuoteMeta(predicted)) + "$").MatchString(actual)
}

// find returns the key among some that fits a predicted one, or that itself.
func find[T any](predicted string, among map[string]T) string {
	for key := range among {
		if fits(predicted, key) {
			return key
		}
	}
	return predicted
}

// actions returns what became of each object that differs in a later snapshot.
func (before snapshot) actions(after snapshot) map[string]string {
	done := map[string]string{}
	for key, obj := range after {
		switch old := before[key]; {
		case old == nil:
			done[key] = "create"
		case old.GetUID() != obj.GetUID():
			done[key] = "replace"
		case old != obj && !maps.Equal(leaves(old), leaves(obj)):
			done[key] = "update"
		}
	}
	for key := range before {
		if after[key] == nil {
			done[key] = "delete"
		}
	}
	maps.DeleteFunc(done, func(key, _ string) bool { return strings.HasPrefix(key, "Pod ") })
	return done
}

// planErrors lists all that a plan had wrong about what happened between two snapshots.
func planErrors(plan []entry, before, after snapshot) (wrong []string) {
	happened := before.actions(after)
	created := maps.Clone(happened)
	maps.DeleteFunc(created, func(_, action string) bool { return action != "create" })
	for _, e := range plan {
		key := find(e.key(), created)
		if action := happened[key]; action != strings.TrimPrefix(e.Action, "none") {
			wrong = append(wrong, fmt.Sprintf("%s: planned %s, got %q", key, e.Action, action))
		} else if action == "update" && !strings.HasPrefix(after[key].GetAPIVersion(), "components.") {
			wrong = append(wrong, fieldErrors(e, before[key], after[key])...)
		}
		delete(happened, key)
	}
	for key, action := range happened {
		wrong = append(wrong, fmt.Sprintf("%s: planned nothing, got %s", key, action))
	}
	return wrong
}

func fieldErrors(e entry, before, after *unstructured.Unstructured) (wrong []string) {
	from, to, differing := leaves(before), leaves(after), map[string]bool{}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(from)), slices.Collect(maps.Keys(to))) {
		if from[path] != to[path] {
			differing[path] = false
		}
	}
	for _, f := range e.Fields {
		covers := fmt.Sprint(f.From) == "map[]" || fmt.Sprint(f.To) == "map[]" // An empty object has no leaves.
		for path := range differing {
			if rest, below := strings.CutPrefix(path, f.Path); below && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				differing[path], covers = true, true
			}
		}
		value, isLeaf := to[f.Path]
		if number, ok := f.To.(float64); ok {
			f.To = int64(number)
		}
		if !covers || isLeaf && !fits(fmt.Sprint(f.To), value) {
			wrong = append(wrong, fmt.Sprintf("%s: %s was to go from %v to %v, and is %q", e.key(), f.Path, f.From, f.To, value))
		}
	}
	for path, covered := range differing {
		if !covered && !hashes.MatchString(path) {
			wrong = append(wrong, fmt.Sprintf("%s: %s went from %q to %q unplanned", e.key(), path, from[path], to[path]))
		}
	}
	old, _, _ := unstructured.NestedFieldNoCopy(before.Object, "spec", "template")
	now, _, _ := unstructured.NestedFieldNoCopy(after.Object, "spec", "template")
	stopped := from["spec.replicas"] == "0" || to["spec.replicas"] == "0"
	if restarted := !reflect.DeepEqual(old, now) && !stopped; restarted != (e.Restart != nil) {
		wrong = append(wrong, fmt.Sprintf("%s: restarted is %t, against the plan", e.key(), restarted))
	}
	return wrong
}

// expectNoSecret looks for each password, key and seed in the cluster, and for those that the specs write.
func expectNoSecret(output string) {
	GinkgoHelper()
	var secrets corev1.SecretList
	Expect(plane.List(ctx, &secrets)).To(Succeed())
	values := []string{"hunter2", "PRIVATE KEY"}
	for _, secret := range secrets.Items {
		for key, value := range secret.Data {
			if values = append(values, base64.StdEncoding.EncodeToString(value)); key == "password" || key == "seed" {
				values = append(values, string(value))
			}
		}
	}
	for _, value := range append(values, "aHVudGVyM") {
		Expect(len(value) > 6 && strings.Contains(output, value)).To(BeFalse(), "the output holds %q", value)
	}
}
