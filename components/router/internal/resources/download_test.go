//go:build integration

package resources

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// hfScript stands in for "hf download". The head of the main branch is $MAIN. Each download leaves half a model behind
// before it fails, and like the real program it then takes that folder for the model.
const hfScript = `#!/bin/sh
repository=$2 revision=$MAIN
[ "$3" = --revision ] && revision=$4 && shift 2
[ -d "$4" ] && exit 0
[ "$HF_HUB_OFFLINE" ] && exit 1
mkdir "$NOTES/busy" || { echo "two writers" >>"$NOTES/log"; exit 1; }
echo "$repository@$revision" >>"$NOTES/log"
mkdir -p "$4/.cache/huggingface/download"
rmdir "$NOTES/busy"
case $repository:$FAULT in
  org/b:kill) kill -9 $$ ;;
  org/b:hang) echo waiting; exec sleep 60 ;;
  org/b:other) revision=fffffff ;;
  org/b:empty) ;;
  org/b:?*) echo "$FAULT at https://me:hunter2@hub.test"; exit 1 ;;
esac
echo "${revision}000000000000000000000000000000000" >"$4/.cache/huggingface/download/weights.metadata"
[ "$FAULT" = empty ] || echo "$revision" >"$4/weights"`

// routerScript stands in for the router's downloader, which exits with success after a failed download.
const routerScript = `for model in a b; do
  [ -f models/$model/weights ] && continue
  echo "{\"msg\":\"Downloading model: models/$model\"}"
  hf download org/$model --local-dir models/$model || echo "{\"msg\":\"Skipping model 'models/$model' (repo: x)\"}"
done`

// volume is a volume for models. Its pods load the model a from the main branch, and the model b.
type volume struct {
	*testing.T
	folder, notes string
	// These are what the next pod gets.
	router, counter, access, main, fault string
}

func newVolume(t *testing.T) *volume {
	t.Parallel()
	v := &volume{T: t, folder: t.TempDir(), notes: t.TempDir(), router: "chat", counter: "0", access: accessOwn, main: "1111111"}
	// A parallel test's fork could hold a program open for writing, so another process writes it.
	require.NoError(t, exec.Command("sh", "-c", `printf %s "$0" >"$1" && chmod +x "$1"`, hfScript, v.notes+"/hf").Run())
	return v
}

// download returns a pod's download container, and the folder in which its router would start.
func (v *volume) download(revision string) (cmd *exec.Cmd, view string) {
	view = v.TempDir() + "/app"
	cmd = exec.Command("bash", "-c", downloadScript, DownloadContainer, v.folder, view, view+".report", v.router, v.counter, v.access,
		"a org/a main\nb org/b "+revision, "sh", "-c", routerScript)
	cmd.Dir = v.notes
	cmd.Env = append(os.Environ(), "PATH="+v.notes+":"+os.Getenv("PATH"), "NOTES="+v.notes, "MAIN="+v.main, "FAULT="+v.fault)
	return cmd, view
}

func (v *volume) read(file string) string {
	text, _ := os.ReadFile(file)
	return strings.Join(strings.Fields(string(text)), " ")
}

// expectFetched checks what was downloaded since the last call.
func (v *volume) expectFetched(want string) {
	v.Helper()
	assert.Equal(v, want, v.read(v.notes+"/log"))
	require.NoError(v, os.RemoveAll(v.notes+"/log"))
}

// prepare runs a download container that must succeed, and checks what it fetched.
func (v *volume) prepare(revision, fetched string) (view string) {
	v.Helper()
	cmd, view := v.download(revision)
	output, err := cmd.CombinedOutput()
	require.NoError(v, err, string(output))
	v.expectFetched(fetched)
	return view
}

// failure runs a download container that must fail, and returns the line that status would quote.
func (v *volume) failure(revision string) string {
	v.Helper()
	cmd, _ := v.download(revision)
	output, err := cmd.CombinedOutput()
	require.Error(v, err, string(output))
	assert.NoDirExists(v, v.folder+"/.partial")
	require.NoError(v, os.RemoveAll(v.notes+"/log"))
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	return lines[len(lines)-1]
}

// serve starts a router, and returns the weights of b that it read and a function that stops it.
func (v *volume) serve(view string) (weights string, stop func()) {
	cmd := exec.Command("bash", "-c", startScript, "router", view, "sh", "-c", `echo "$(cat models/b/weights)"; exec cat`)
	input, err := cmd.StdinPipe()
	require.NoError(v, err)
	output, err := cmd.StdoutPipe()
	require.NoError(v, err)
	require.NoError(v, cmd.Start())
	weights, _ = bufio.NewReader(output).ReadString('\n')
	stop = sync.OnceFunc(func() { _, _ = input.Close(), cmd.Wait() })
	v.Cleanup(stop)
	return strings.TrimSpace(weights), stop
}

// copiesOfB returns the revision in each copy of the model b on the volume.
func (v *volume) copiesOfB() (revisions []string) {
	files, err := filepath.Glob(v.folder + "/.revisions/b.*/weights")
	require.NoError(v, err)
	for _, file := range append(files, v.folder+"/b/weights") {
		if revision := v.read(file); revision != "" {
			revisions = append(revisions, revision)
		}
	}
	return revisions
}

// fillAsFirstRelease writes the models as release 0.1 did. Only the folder of b tells its commit.
func (v *volume) fillAsFirstRelease() {
	for file, text := range map[string]string{
		"a/weights": "old", "b/weights": "0000000", "mine/weights": "mine", ".revision": "2\n",
		"b/.cache/huggingface/download/weights.metadata": commit("0000000") + "\netag\n",
	} {
		require.NoError(v, os.MkdirAll(filepath.Dir(v.folder+"/"+file), 0o700))
		require.NoError(v, os.WriteFile(v.folder+"/"+file, []byte(text), 0o600))
	}
}

func commit(start string) string { return start + strings.Repeat("0", 33) }

func TestPodsThatStartTogetherDownloadOnce(t *testing.T) {
	v := newVolume(t)
	var pods sync.WaitGroup
	for range 3 {
		cmd, view := v.download("2222222")
		pods.Go(func() {
			if output, err := cmd.CombinedOutput(); err != nil {
				t.Error(err, string(output))
				return
			}
			assert.Equal(t, "org/a "+commit("1111111")+" org/b "+commit("2222222"), v.read(view+".report"))
			assert.FileExists(t, view+"/hf", "the router finds the other files of its working folder")
		})
	}
	pods.Wait()
	v.expectFetched("org/b@2222222 org/a@1111111")
}

func TestTheVolumeKeepsTheRunningAndThePreviousRevision(t *testing.T) {
	v := newVolume(t)
	first := v.prepare("main", "org/a@1111111 org/b@1111111")
	weights, stop := v.serve(first)
	assert.Equal(t, "1111111", weights)
	v.prepare("1111111", "")

	v.prepare("2222222", "org/b@2222222")
	v.prepare("3333333", "org/b@3333333")
	weights, _ = v.serve(v.prepare("4444444", "org/b@4444444"))
	assert.Equal(t, "4444444", weights)
	assert.ElementsMatch(t, []string{"1111111", "3333333", "4444444"}, v.copiesOfB())

	stop()
	v.prepare("4444444", "")
	assert.ElementsMatch(t, []string{"3333333", "4444444"}, v.copiesOfB())
	v.prepare("3333333", "")
	weights, _ = v.serve(first)
	assert.Contains(t, weights, "models/b is no longer on the volume")
}

func TestARouterKeepsTheRevisionsOfAnotherOnTheSameClaim(t *testing.T) {
	v := newVolume(t)
	v.prepare("2222222", "org/b@2222222 org/a@1111111")
	v.router = "other"
	for _, revision := range []string{"3333333", "4444444", "5555555"} {
		v.prepare(revision, "org/b@"+revision)
	}
	assert.Equal(t, []string{"2222222", "4444444", "5555555"}, v.copiesOfB())
}

func TestAFailedDownloadSaysWhyAndLeavesTheOldRevision(t *testing.T) {
	v := newVolume(t)
	v.fault = "Connection refused"
	assert.Equal(t, "cannot download models/b: the pod needs a way to Hugging Face or HF_ENDPOINT, and HF_TOKEN for a gated model", v.failure("main"))
	v.fault = ""
	v.prepare("main", "org/b@1111111")
	old := v.prepare("2222222", "org/b@2222222")

	for _, c := range [][2]string{
		{"Client error '404 Not Found'", "org/b at 3333333: the hub has no such model or revision"},
		{"401 Client Error", "org/b at 3333333: the hub refused access"},
		{"other", "org/b at 3333333: the hub sent another commit"},
		{"kill", "the downloader was interrupted by signal 9"},
		{"[Errno 28] No space left on device", "org/b at 3333333: the volume is full"},
		{"empty", "org/b at 3333333: it lacks config.json, the weights"},
	} {
		v.fault = c[0]
		line := v.failure("3333333")
		assert.Contains(t, line, c[1])
		assert.NotContains(t, line, "hunter2")
		assert.Equal(t, "2222222", v.read(old+"/models/b/weights"))
	}
	assert.Equal(t, []string{"2222222"}, v.copiesOfB(), "a full volume gives up the previous revision")
}

func TestAStoppedDownloadEndsAtOnceAndStartsAfresh(t *testing.T) {
	v := newVolume(t)
	v.fault = "hang"
	cmd, _ := v.download("2222222")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	_, err = bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM))
	require.EqualError(t, cmd.Wait(), "exit status 143")
	require.NoError(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)) // A container's other processes end with its first.

	v.fault = ""
	view := v.prepare("2222222", "org/b@2222222 org/b@2222222 org/a@1111111")
	assert.Equal(t, "2222222", v.read(view+"/models/b/weights"))
}

func TestAVolumeOfTheFirstReleaseIsUsedAsItIs(t *testing.T) {
	for access, wantKept := range map[string]bool{accessOwn: false, accessWrite: true} {
		t.Run(access, func(t *testing.T) {
			v := newVolume(t)
			v.fillAsFirstRelease()
			v.access, v.counter = access, "2"
			for _, revision := range []string{"main", "0000000"} {
				view := v.prepare(revision, "")
				assert.Equal(t, "org/a unknown org/b "+commit("0000000"), v.read(view+".report"))
			}

			v.counter = "3"
			view := v.prepare("main", "org/a@1111111 org/b@1111111")
			assert.Equal(t, "1111111", v.read(view+"/models/b/weights"))
			assert.Equal(t, "0000000", v.read(v.folder+"/b/weights"), "the old pod still has its models")

			v.counter, v.main = "4", "2222222"
			view = v.prepare("main", "org/a@2222222 org/b@2222222")
			assert.Equal(t, wantKept, v.read(v.folder+"/b/weights") != "")
			assert.Equal(t, "mine", v.read(view+"/models/mine/weights"))
		})
	}
}

func TestAReadOnlyVolumeMustHoldThePinnedRevision(t *testing.T) {
	v := newVolume(t)
	v.fillAsFirstRelease()
	v.access = accessRead
	weights, _ := v.serve(v.prepare("0000000", ""))
	assert.Equal(t, "0000000", weights)
	assert.Equal(t, "cannot download org/b at 2222222: the volume lacks it, and can only be read", v.failure("2222222"))
	assert.NoFileExists(t, v.folder+"/.lock")
	assert.NoDirExists(t, v.folder+"/.revisions")
}
