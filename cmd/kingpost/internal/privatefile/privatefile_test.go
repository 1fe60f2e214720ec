package privatefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// writing returns a producer that writes "new" and then does something else.
func writing(then func() error) func(io.Writer) error {
	return func(out io.Writer) error {
		_, err := io.WriteString(out, "new")
		return errors.Join(err, then())
	}
}

func succeed() error { return nil }

// folderOf returns the name and the content of each file beside path.
func folderOf(path string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(filepath.Dir(path), entry.Name()))
		files[entry.Name()] = string(content)
	}
	return files
}

func TestAFileIsPrivateAndIsReplacedOnlyOnRequest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	meanwhile := func() error { return os.WriteFile(path, []byte("old"), 0o644) }
	require.ErrorIs(t, Write(t.Context(), path, false, writing(meanwhile)), ErrExists)
	require.ErrorIs(t, Write(t.Context(), path, false, nil), ErrExists)
	require.ErrorIs(t, Write(t.Context(), path, true, writing(func() error { return io.ErrShortWrite })), io.ErrShortWrite)
	assert.Equal(t, map[string]string{"a": "old"}, folderOf(path))

	require.NoError(t, Write(t.Context(), path, true, writing(succeed)))
	require.NoError(t, Write(t.Context(), path+"b", false, writing(succeed)))
	assert.Equal(t, map[string]string{"a": "new", "ab": "new"}, folderOf(path))
	for _, name := range []string{path, path + "b"} {
		info, err := os.Stat(name)
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o600), info.Mode())
	}
}

func TestAnInterruptedWriteLeavesNothingEvenIfTheProducerHangs(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	ctx, interrupt := context.WithCancel(t.Context())
	err := Write(ctx, path, false, writing(func() error {
		assert.NoFileExists(t, path)
		interrupt()
		assert.Eventually(t, func() bool { return len(folderOf(path)) == 0 }, time.Minute, time.Millisecond)
		return nil
	}))
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, folderOf(path))
}

func TestABadPathIsRefusedBeforeAnyWork(t *testing.T) {
	folder := t.TempDir()
	require.EqualError(t, Write(t.Context(), folder, true, nil), folder+" is not a regular file")
	require.EqualError(t, Write(t.Context(), folder+"/a/b", false, nil), "cannot write "+folder+"/a/b: no such file or directory")
}
