//go:build integration

package scripts

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImagesAreBuiltForTheClusterAndNotForThisMachine(t *testing.T) {
	for setting, arch := range map[string]string{
		"": "amd64", "ARCH=arm64": "arm64", "ARCH=s390x": "s390x", "ARCH=aarch64": "arm64", "ARCH=x86_64": "amd64",
	} {
		t.Run(setting, func(t *testing.T) {
			m := newMachine(t)
			m.mustRun("make docker-build bundle-build catalog-build image " + setting)
			assert.Len(t, m.calls("docker build"), 3)
			m.requireEach("docker build", " --platform linux/"+arch+" ")
			m.requireEach("./hack/bundle", " -arch "+arch+" ")
			m.requireEach("./hack/mkimage", " -arch "+arch+" ")
			m.requireEach("-o bin/image/kingpost", "GOARCH="+arch+" ")
		})
	}
}

func TestAnUnknownArchitectureIsRefused(t *testing.T) {
	m := newMachine(t)
	for _, arch := range []string{"", "arm", "linux/amd64", "amd64,arm64", "amd64 arm64"} {
		for _, target := range []string{"docker-build", "catalog-build", "image"} {
			output, err := m.run("make " + target + " ARCH='" + arch + "'")
			require.Error(t, err)
			assert.Contains(t, output, `ARCH is "`+arch+`"; set it to one of: amd64 arm64`)
		}
	}
	assert.Empty(t, m.calls(""))
}

func TestNoDockerfileNeedsAnEmulator(t *testing.T) {
	for _, file := range []string{"Dockerfile", "bundle/Dockerfile", "catalog/Dockerfile"} {
		stages := regexp.MustCompile(`(?m)^FROM `).Split(read(t, checkout+"/"+file), -1)[1:]
		for _, stage := range stages {
			if regexp.MustCompile(`(?m)^RUN `).MatchString(stage) {
				assert.Regexp(t, `^--platform=\$BUILDPLATFORM `, stage, file)
			}
		}
		assert.Regexp(t, `^(--platform=\$TARGETPLATFORM |scratch\n)`, stages[len(stages)-1], file)
	}
	assert.Regexp(t, `ARG TARGETARCH\nRUN .*GOARCH=\$\{TARGETARCH\} go build`, read(t, checkout+"/Dockerfile"))
}
