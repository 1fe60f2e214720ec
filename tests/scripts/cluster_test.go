//go:build integration

package scripts

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKindAndItsNodeImageArePinnedTogether(t *testing.T) {
	m := newMachine(t)
	m.install("kind") // An older release, which could not start the image.
	m.mustRun("hack/cluster up .demo && hack/cluster up .demo")
	// pkg/apis/config/defaults/image.go in kind's source names the image of each release.
	assert.Equal(t, []string{"go install sigs.k8s.io/kind@v0.33.0"}, m.calls("go install sigs.k8s.io/kind"))
	m.requireEach("kind create cluster",
		" --image kindest/node:v1.37.0@sha256:a1ed56cfb0e7b93589bdf97c8cd566405a265939e3620fc4f5de89adff580ae5 ")

	m.mustRun("KIND_NODE_IMAGE=example.test/node:1 hack/cluster up .e2e")
	assert.Len(t, m.calls(" --image example.test/node:1 "), 1)
}

func TestTheTestsOnPodsBuildForTheEnginesArchitecture(t *testing.T) {
	m := newMachine(t)
	m.mustRun("DOCKER_DEFAULT_PLATFORM=linux/amd64 make test-e2e ARCH=amd64")
	for _, built := range []string{"-o bin/image/kingpost", "-o bin/e2e/"} {
		m.requireEach(built, "GOARCH=arm64 ")
	}
	m.requireEach("./hack/mkimage", " -arch arm64 ")
	assert.NotRegexp(t, `PLATFORM=\S+ (kind|docker build)`, read(t, m.home+"/calls"))
	assert.Len(t, m.calls("./tests/e2e"), 1)
	assert.NotEmpty(t, m.calls("kind delete cluster"))
	assert.NoDirExists(t, m.repo+"/.e2e")
}

func TestEachPartOfTheTestsOnPodsHasItsOwnClusterAndCanShareABuild(t *testing.T) {
	m := newMachine(t)
	m.mustRun("hack/e2e-build")
	builds := len(m.calls("go build"))
	m.mustRun("export PREBUILT=1; make test-e2e PART=platform && make test-e2e PART=workloads")
	assert.Len(t, m.calls("go build"), builds)
	for part, filter := range map[string]string{"platform": "!workloads", "workloads": "workloads"} {
		assert.NotEmpty(t, m.calls("/.e2e-"+part+"/kubeconfig"))
		assert.Len(t, m.calls("-ginkgo.label-filter "+filter+" && (!zones && ("), 1)
		assert.NoDirExists(t, m.repo+"/.e2e-"+part)
	}

	output, err := m.run("make test-e2e PART=half")
	require.Error(t, err)
	assert.Contains(t, output, "PART is neither workloads nor platform: half")
}

func TestAnImageArchiveIsKnownByItsFirstName(t *testing.T) {
	m := newMachine(t)
	m.write("manifest.json", "[{\n  \"RepoTags\": [\"example.test/router:1\", \"b:2\"]\n}, {\"RepoTags\": [\"c:3\"]}]")
	m.mustRun("tar -cf router.tar manifest.json && make test-router ROUTER_IMAGE=router.tar")
	assert.Equal(t, "example.test/router:1\n", read(t, m.home+"/router-image"))
}

func TestTheDemoBuildsForTheEnginesArchitectureAndCleanRemovesAllOfIt(t *testing.T) {
	m := newMachine(t)
	output, err := m.run("make demo")
	require.Error(t, err)
	require.Contains(t, output, "there is no cluster", "the demo has to get as far as its first call of kubectl")
	m.requireEach("./hack/mkimage", " -arch arm64 ")
	assert.NotEmpty(t, m.calls("kind load image-archive"))

	require.DirExists(t, m.repo+"/.tools/envtest/k8s")
	m.mustRun("make clean")
	assert.Len(t, m.calls("kind delete cluster"), 1)
	for _, folder := range []string{".demo", ".tools", "bin"} {
		assert.NoDirExists(t, m.repo+"/"+folder)
	}
}

func TestWithoutDockerTheWayOutIsNamedBeforeAnyWork(t *testing.T) {
	for failure, advice := range map[string]string{
		"":                                 "Docker is not installed: install it",
		"Cannot connect to the daemon":     "no Docker engine answers: start one",
		"permission denied while dialling": "join the group docker",
	} {
		m := newMachine(t)
		m.env = append(m.env, "FAKE_DOCKER_ERROR="+failure)
		if failure == "" {
			require.NoError(t, os.Remove(m.home+"/bin/docker"))
		}
		for _, target := range []string{"demo", "test-e2e", "test-zones"} {
			output, err := m.run("make " + target)
			require.Error(t, err)
			assert.Contains(t, output, advice)
			assert.Contains(t, output, "without Docker lacks: root")
		}
		assert.Empty(t, m.calls("go "))
		m.mustRun("make clean")
	}
}

func TestAClusterThatIsOutOfReachIsKeptAndTheWayOutIsNamed(t *testing.T) {
	for file, advice := range map[string]string{"lab": "sudo hack/cluster down ", "kind": "remove that folder"} {
		m := newMachine(t)
		m.env = append(m.env, "FAKE_DOCKER_ERROR=Cannot connect to the daemon")
		m.write(".demo/"+file, m.repo+"/pkg")
		for _, target := range []string{"demo", "clean"} {
			output, err := m.run("make " + target)
			require.Error(t, err)
			assert.Contains(t, output, advice)
		}
		assert.FileExists(t, m.repo+"/.demo/"+file)
	}
}
