// Package privatefile writes a file that only its owner can read, and that is either whole or absent.
package privatefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrExists is the error for a file that Write may not replace.
var ErrExists = errors.New("already exists")

// Write gives what produce writes to a temporary file beside path, and names that file path once it is complete. Unless
// replace is true, it refuses a path that exists, both before produce runs and afterwards.
func Write(ctx context.Context, path string, replace bool, produce func(io.Writer) error) error {
	if err := checkTarget(path, replace); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".partial-*") // Its mode is 0600.
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // The temporary name means nothing to the user.
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	discard := func() {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}
	defer discard()
	// After a signal, the process may exit before produce has returned.
	defer context.AfterFunc(ctx, discard)()

	if err := produce(file); err != nil {
		return err
	}
	if err := errors.Join(ctx.Err(), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	// Unlike a rename, a link never replaces a file. Some file systems have no links.
	if !replace && os.Link(file.Name(), path) == nil {
		return nil
	}
	if err := checkTarget(path, replace); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func checkTarget(path string, replace bool) error {
	switch info, err := os.Lstat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	case !replace:
		return fmt.Errorf("%s %w", path, ErrExists)
	}
	return nil
}
