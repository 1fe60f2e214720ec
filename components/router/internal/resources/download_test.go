//go:build integration

package resources

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// downloader stands in for the router's downloader. Like the real one, it treats any folder as a complete model, and
// exits with success after a failed download.
const downloader = `
mkdir "$0/busy" || { echo "two writers" >>"$0/log"; exit 1; }
for model in a b; do
  [ -d models/$model ] && continue
  mkdir models/$model && echo $model >>"$0/log"
  sleep 0.05
  case $FAULT in
    kill-$model) rmdir "$0/busy"; kill -9 $$ ;;
    skip-$model) echo "{\"msg\":\"Skipping model 'models/$model' (repo: x)\"}" ;;
    *) touch models/$model/weights ;;
  esac
done
rmdir "$0/busy"`

func TestDownloadContainer(t *testing.T) {
	t.Parallel()
	folder, notes := t.TempDir(), t.TempDir()
	shared := "true"
	run := func(revision, fault string) (string, error) {
		cmd := exec.Command("bash", "-c", downloadScript, DownloadContainer, folder, revision, shared, "sh", "-c", downloader, notes)
		cmd.Env = append(os.Environ(), "FAULT="+fault)
		output, err := cmd.CombinedOutput()
		return string(output), err
	}
	// expect checks which models are visible, that each is complete, and which were fetched since the last call.
	expect := func(visible []string, fetched string) {
		t.Helper()
		models, err := filepath.Glob(folder + "/[a-z]")
		require.NoError(t, err)
		for i, model := range models {
			assert.FileExists(t, model+"/weights")
			models[i] = filepath.Base(model)
		}
		assert.Equal(t, visible, models)
		log, _ := os.ReadFile(notes + "/log")
		assert.Equal(t, fetched, strings.Join(strings.Fields(string(log)), " "))
		require.NoError(t, os.RemoveAll(notes+"/log"))
	}
	require.NoError(t, os.Mkdir(folder+"/lost+found", 0o700))

	_, err := run("0", "kill-b")
	require.Error(t, err)
	expect(nil, "a b")

	output, err := run("0", "skip-b")
	require.Error(t, err)
	assert.True(t, strings.HasSuffix(output, "\ncannot download models/b: the pod needs a way to Hugging Face or HF_ENDPOINT, and HF_TOKEN for a gated model\n"), output)
	expect([]string{"a"}, "a b")

	for _, c := range [][2]string{{"0", "b"}, {"0", ""}, {"2", "a b"}, {"1", ""}, {"2", ""}} {
		var pods sync.WaitGroup
		for range 4 {
			pods.Go(func() {
				output, err := run(c[0], "")
				assert.NoError(t, err, output)
			})
		}
		pods.Wait()
		expect([]string{"a", "b"}, c[1])
	}

	_, err = run("3", "skip-b")
	require.Error(t, err)
	expect([]string{"a", "b"}, "a b")
	shared = "false" // No other pod needs the old ones, and a full volume has to be emptied first.
	_, err = run("3", "skip-b")
	require.Error(t, err)
	expect([]string{"a"}, "a b")
	assert.DirExists(t, folder+"/lost+found")
	assert.NoDirExists(t, folder+"/.partial")
}
