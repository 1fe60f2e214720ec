package main

import (
	"archive/tar"
	"os"
	"path/filepath"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnyUserCanRunTheProgramWhateverTheUmask(t *testing.T) {
	root, out := t.TempDir(), filepath.Join(t.TempDir(), "image.tar")
	require.NoError(t, os.WriteFile(filepath.Join(root, "app"), []byte("program"), 0o700))
	require.NoError(t, write("localhost/app:1", root, out, &v1.ConfigFile{Config: v1.Config{User: "65532"}}))

	image, err := tarball.ImageFromPath(out, nil)
	require.NoError(t, err)
	config, err := image.ConfigFile()
	require.NoError(t, err)
	assert.Equal(t, "65532", config.Config.User)
	header, err := tar.NewReader(mutate.Extract(image)).Next()
	require.NoError(t, err)
	assert.Equal(t, "app", header.Name)
	assert.EqualValues(t, 0o755, header.Mode)
}
