package main

import (
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	"github.com/google/go-containerregistry/pkg/v1/random"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components"
)

const checkout = "../.."

// release returns the options for a copy of config/.
func release(t *testing.T) options {
	root := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(root, "config"), os.DirFS(checkout+"/config")))
	return options{
		root: root, version: "0.9.0", catalogNamespace: "olm", arch: "amd64", consoleSamples: true,
		image: "example.test/kingpost:1", bundleImage: "example.test/bundle:1", catalogImage: "example.test/catalog:1",
	}
}

func edit(t *testing.T, o options, path, old, replacement string) {
	content, err := os.ReadFile(filepath.Join(o.root, path))
	require.NoError(t, err)
	require.Contains(t, string(content), old)
	require.NoError(t, os.WriteFile(filepath.Join(o.root, path), []byte(strings.Replace(string(content), old, replacement, 1)), 0o600))
}

func TestCheckFindsWhatIsOutOfDate(t *testing.T) {
	o := release(t)
	check := o
	check.check = true
	require.ErrorContains(t, check.run("bundle"), "is out of date: run make bundle")
	require.NoError(t, o.run("bundle", "catalog"))
	require.NoError(t, check.run("bundle", "catalog"))

	edit(t, o, "config/rbac/router.yaml", "[storageclasses]", "[storageclasses, csidrivers]")
	require.ErrorContains(t, check.run("bundle"), csvFile+" is out of date")
	require.NoError(t, o.run("bundle"))

	edit(t, o, "config/rbac/kustomization.yaml", "  - users.yaml\n", "")
	require.ErrorContains(t, check.run("bundle"), "kingpost-operands-edit.clusterrole.yaml has no source")
	require.NoError(t, o.run("bundle"))
	require.ErrorContains(t, check.run("catalog"), extensionFile+" is out of date")
	require.NoError(t, o.run("catalog"))
	require.NoError(t, check.run("bundle", "catalog"))
}

func TestTheConsoleIsToldTheImagesArchitecture(t *testing.T) {
	o := release(t)
	o.arch = "arm64"
	require.NoError(t, o.run("bundle", "catalog"))
	for _, path := range []string{csvFile, catalogFolder + "/v0.9.0.yaml"} {
		content, err := os.ReadFile(filepath.Join(o.root, path))
		require.NoError(t, err)
		assert.Contains(t, string(content), "operatorframework.io/arch.arm64: supported", path)
		assert.NotContains(t, string(content), "arch.amd64", path)
	}
}

func TestALaterReleaseGetsAnEdgeFromTheEarlierOnes(t *testing.T) {
	o := release(t)
	entries := func() []channelEntry {
		content, err := os.ReadFile(filepath.Join(o.root, catalogFolder, "package.yaml"))
		require.NoError(t, err)
		_, second, _ := strings.Cut(string(content), "\n---\n")
		require.NoError(t, os.WriteFile(filepath.Join(o.root, "channel.yaml"), []byte(second), 0o600))
		return mustRead[catalogChannel](t, o.root, "channel.yaml").Entries
	}
	require.NoError(t, o.run("bundle", "catalog"))
	assert.Equal(t, []channelEntry{{Name: "kingpost.v0.9.0"}}, entries())

	o.version, o.bundleImage = "0.10.0", "example.test/bundle:2"
	require.ErrorContains(t, o.run("catalog"), "bundle/ holds 0.9.0: run make bundle")
	require.NoError(t, o.run("bundle", "catalog", "catalog"))
	assert.Equal(t, []channelEntry{{Name: "kingpost.v0.9.0"}, {Name: "kingpost.v0.10.0", Replaces: "kingpost.v0.9.0", SkipRange: "<0.10.0"}}, entries())
	assert.Equal(t, "example.test/bundle:1", mustRead[catalogBundle](t, o.root, catalogFolder+"v0.9.0.yaml").Image)
	assert.Equal(t, "example.test/bundle:2", mustRead[catalogBundle](t, o.root, catalogFolder+"v0.10.0.yaml").Image)

	// A fix for the older release leaves the channel with one head.
	o.version = "0.9.1"
	require.NoError(t, o.run("bundle", "catalog"))
	assert.Equal(t, []channelEntry{
		{Name: "kingpost.v0.9.0"}, {"kingpost.v0.9.1", "kingpost.v0.9.0", "<0.9.1"}, {"kingpost.v0.10.0", "kingpost.v0.9.1", "<0.10.0"},
	}, entries())
}

func TestDigestsReplaceEveryTag(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	t.Setenv("HOME", t.TempDir()) // With no credentials, and no program that would fetch them.
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	var pinned []olm.RelatedImage
	push := func(name string) string {
		repository := server.Listener.Addr().String() + "/" + name
		index, err := random.Index(1, 1, 2)
		require.NoError(t, err)
		ref, err := parseImage(name, repository+":1")
		require.NoError(t, err)
		require.NoError(t, remote.WriteIndex(ref, index))
		digest, err := index.Digest()
		require.NoError(t, err)
		pinned = append(pinned, olm.RelatedImage{Name: name, Image: repository + "@" + digest.String()})
		return repository + ":1"
	}
	o := release(t)
	o.image = push("kingpost")
	for _, c := range components.All() {
		for _, image := range c.Images {
			t.Setenv(image.EnvVar(), push(image.Name))
		}
	}
	o.bundleImage = push("bundle")
	const disconnected = "features.operators.openshift.io/disconnected"
	require.NoError(t, o.run("bundle"))
	assert.Equal(t, "false", mustRead[olm.ClusterServiceVersion](t, o.root, csvFile).Annotations[disconnected])

	o.digests = true
	require.NoError(t, o.run("bundle", "catalog"))
	csv := mustRead[olm.ClusterServiceVersion](t, o.root, csvFile)
	assert.Equal(t, "true", csv.Annotations[disconnected])
	assert.Equal(t, pinned[:len(pinned)-1], csv.Spec.RelatedImages)
	assert.Equal(t, pinned, mustRead[catalogBundle](t, o.root, catalogFolder+"v0.9.0.yaml").RelatedImages)
	manager := csv.Spec.InstallStrategy.StrategySpec.DeploymentSpecs[0].Spec.Template.Spec.Containers[0]
	assert.Equal(t, pinned[0].Image, manager.Image)
	for _, image := range csv.Spec.RelatedImages {
		assert.Contains(t, manager.Env, corev1.EnvVar{Name: "RELATED_IMAGE_" + strings.ToUpper(strings.ReplaceAll(image.Name, "-", "_")), Value: image.Image})
	}
	expectValid(t, o.root)

	o.image += "-absent"
	require.ErrorContains(t, o.run("bundle"), "-image: find the digest of "+o.image)
}

func TestBadInputIsNamed(t *testing.T) {
	for want, breakInput := range map[string]func(*options){
		`-version: "v1" is not a version`:                 func(o *options) { o.version = "v1" },
		`-version: "kingpost.v1.0.0+a" is not a valid`:    func(o *options) { o.version = "1.0.0+a" },
		`-image: "" is not an image's name`:               func(o *options) { o.image = "" },
		`-bundle-image: "a b" is not an image's name`:     func(o *options) { o.bundleImage = "a b" },
		`-catalog-image: "a@b" is not an image's name`:    func(o *options) { o.catalogImage = "a@b" },
		`-catalog-namespace: "A" is not a namespace's`:    func(o *options) { o.catalogNamespace = "A" },
		`config/olm/descriptors.yaml: error unmarshal`:    func(o *options) { edit(t, *o, "config/olm/descriptors.yaml", "displayName:", "label:") },
		`Secret kingpost-router: the bundle has no place`: func(o *options) { edit(t, *o, "config/rbac/router.yaml", "kind: ServiceAccount\n", "kind: Secret\n") },
	} {
		o := release(t)
		breakInput(&o)
		assert.ErrorContains(t, o.run("bundle", "catalog"), want)
	}
}
