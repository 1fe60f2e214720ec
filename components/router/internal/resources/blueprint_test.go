package resources

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

var update = flag.Bool("update", false, `rewrite testdata/golden; check it with "make test-router" afterwards`)

// parse reads YAML documents into the namespace "models".
func parse(t testing.TB, stream string) (objects lookuptest.Objects) {
	for document := range strings.SplitSeq(strings.ReplaceAll(stream, "\t", " "), "\n---\n") {
		if strings.TrimSpace(document) == "" {
			continue
		}
		obj := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(document), obj))
		if obj.GetNamespace() == "" && obj.GetKind() != "Namespace" {
			obj.SetNamespace("models")
		}
		objects = append(objects, obj)
	}
	return objects
}

func load(t testing.TB, name string) lookuptest.Objects {
	text, err := os.ReadFile("testdata/specs/" + name + ".yaml")
	require.NoError(t, err)
	return parse(t, string(text))
}

func typed(t testing.TB, obj *unstructured.Unstructured) *routerv1.SemanticRouter {
	text, err := obj.MarshalJSON()
	require.NoError(t, err)
	r := &routerv1.SemanticRouter{}
	require.NoError(t, yaml.UnmarshalStrict(text, r))
	return r
}

func router(t testing.TB, spec string) *routerv1.SemanticRouter {
	return typed(t, parse(t, `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: chat, uid: chat}, spec: {`+spec+`}}`)[0])
}

// draw returns the plan for a spec, among other objects.
func draw(t testing.TB, spec string, others ...string) Plan {
	t.Helper()
	plan, err := Draw(router(t, spec), Surroundings{Finder: parse(t, strings.Join(others, "\n---\n"))})
	require.NoError(t, err)
	return plan
}

func all[T any](plan Plan) (found []*T) {
	for _, obj := range plan.Objects {
		if typed, ok := any(obj).(*T); ok {
			found = append(found, typed)
		}
	}
	return found
}

func podOf(plan Plan) corev1.PodSpec { return all[appsv1.Deployment](plan)[0].Spec.Template.Spec }

// filesOf returns the files of all ConfigMaps and Secrets.
func filesOf(plan Plan) map[string]string {
	files := map[string]string{}
	for _, c := range all[corev1.ConfigMap](plan) {
		for name, content := range c.Data {
			files[name] = content
		}
	}
	for _, s := range all[corev1.Secret](plan) {
		for name, content := range s.Data {
			files[name] = string(content)
		}
	}
	return files
}

func specs(t testing.TB) (names []string) {
	paths, err := filepath.Glob("testdata/specs/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		names = append(names, strings.TrimSuffix(filepath.Base(path), ".yaml"))
	}
	return names
}

func TestGoldenConfigs(t *testing.T) {
	for _, name := range specs(t) {
		objects := load(t, name)
		plan, err := Draw(typed(t, objects[0]), Surroundings{Finder: objects})
		require.NoError(t, err, name)
		path, got := "testdata/golden/"+name+".yaml", filesOf(plan)[configFile]
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
		}
		want, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, name)
	}
}
