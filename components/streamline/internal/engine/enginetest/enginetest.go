// Package enginetest builds a cluster's objects and credentials through the engine interface, for the engines' tests.
package enginetest

import (
	"errors"
	"flag"
	"maps"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"kingpost.io/kingpost/apis/common"
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/enginechoice"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/apply"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

// Parse reads an object from YAML.
func Parse[T any](t *testing.T, text string) *T {
	var obj T
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &obj))
	return &obj
}

// Cluster returns the cluster shop/orders. spec is the content of a YAML flow mapping.
func Cluster(t *testing.T, spec string) *engine.Cluster {
	return Parse[engine.Cluster](t, `{metadata: {name: orders, namespace: shop}, spec: {`+spec+`}}`)
}

func preview(claims resources.Claims) engine.Plan {
	o := engine.Observed{Cluster: claims.Cluster, Claims: claims}
	if o.Cluster.Spec.Controllers != nil {
		o.Controllers.Claims = resources.Claims{Cluster: resources.ControllersOf(o.Cluster), Finder: claims.Finder}
	}
	return enginechoice.For(o.Cluster).Preview(o)
}

// Build returns the objects of a new cluster, in a namespace that has the existing objects.
func Build(
	t *testing.T, spec string, policy access.Policy, existing ...*unstructured.Unstructured,
) (resources.Result, error) {
	c, finder := Cluster(t, spec), lookuptest.Objects(existing)
	claims := resources.Claims{Cluster: c, Finder: finder}
	config := clusterconfig.Config{
		Namespace: "home", ImageOverrides: map[string]string{"RELATED_IMAGE_STREAMLINE": "example.test/streamline"},
	}
	choice, refusal := enginechoice.Choose(c, enginechoice.Inputs{Config: config, Claims: claims})
	if !refusal.IsReady() {
		return resources.Result{}, errors.New(refusal.Message)
	}
	choice.RecordIn(&c.Status)
	built, err := preview(claims).Build(resources.Inputs{
		Cluster: c, Config: config, Finder: finder, Claims: claims, Policy: &policy, KingpostImage: "example.test/kingpost:1",
	})
	if err == nil { // This annotation differs for any spec, whether or not that spec has an effect.
		delete(built.StatefulSet.Annotations, common.SpecAnnotation)
	}
	return built, err
}

// Only returns the one object of a type.
func Only[T client.Object](t *testing.T, built resources.Result) T {
	found := apply.Find[T](apply.Result{Live: built.Objects})
	require.Len(t, found, 1)
	return found[0]
}

// ExpectPod compares the pod template and the config Secret's files with a golden file.
func ExpectPod(t *testing.T, built resources.Result, golden string) {
	pod := struct {
		Files    map[string]string      `json:"files"`
		Template corev1.PodTemplateSpec `json:"template"`
	}{Files: map[string]string{}, Template: built.StatefulSet.Spec.Template}
	for name, content := range built.ConfigSecret.Data {
		pod.Files[name] = string(content)
	}
	got, err := yaml.Marshal(pod)
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile(golden, got, 0o644))
	}
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got))
}

// Secrets implements credentials.Secrets for a namespace whose Secrets are all Kingpost's.
type Secrets map[string]credentials.Data

// Get implements credentials.Secrets.
func (s Secrets) Get(name string) *corev1.Secret {
	if s[name] == nil {
		return nil
	}
	return &corev1.Secret{Data: s[name]}
}

// GetFor implements credentials.Secrets.
func (s Secrets) GetFor(_ *streamlinev1.StreamlineUser, name string) *corev1.Secret {
	return s.Get(name)
}

// Owns implements credentials.Secrets.
func (Secrets) Owns(apply.Owner, *corev1.Secret) bool { return true }

// Ensure implements credentials.Secrets.
func (s Secrets) Ensure(
	_ apply.Owner, name string, renew func(credentials.Data) (credentials.Data, error),
) (credentials.Data, error) {
	data, err := renew(s[name])
	if s[name] == nil {
		s[name] = credentials.Data{}
	}
	maps.Copy(s[name], data)
	return data, err
}

// CredentialInputs returns the inputs for a new cluster that has no users and no Secrets.
func CredentialInputs(t *testing.T, spec string) credentials.Inputs {
	return credentials.Inputs{Cluster: Cluster(t, spec), Secrets: Secrets{}, Now: time.Unix(2e9, 0)}
}

// EnsureCredentials has the cluster's engine provide the credentials.
func EnsureCredentials(in credentials.Inputs) credentials.Result {
	return preview(resources.Claims{Cluster: in.Cluster, Finder: lookuptest.Objects{}}).EnsureCredentials(in)
}
