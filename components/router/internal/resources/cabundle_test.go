//go:build integration

package resources

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kingpost.io/kingpost/pkg/clusterconfig"
)

func TestMergeScriptKeepsTheImagesOwnCAs(t *testing.T) {
	for own, want := range map[string]string{
		"/etc/pki/tls/certs/ca-bundle.crt": "own\nadded", "/etc/ssl/certs/ca-certificates.crt": "own\nadded", "/elsewhere": "\nadded",
	} {
		root := t.TempDir()
		for name, content := range map[string]string{own: "own", clusterconfig.BundleFolder + "/ca-bundle.crt": "added", mergedBundle: "from an earlier start"} {
			require.NoError(t, os.MkdirAll(filepath.Dir(root+name), 0o700))
			require.NoError(t, os.WriteFile(root+name, []byte(content), 0o600))
		}
		script := strings.NewReplacer("/etc/", root+"/etc/", scratchFolder, root+scratchFolder).Replace(mergeScript)
		output, err := exec.Command("sh", "-c", script).CombinedOutput()
		require.NoError(t, err, "%s", output)
		merged, err := os.ReadFile(root + mergedBundle)
		require.NoError(t, err)
		assert.Equal(t, want, string(merged), own)
	}
}
