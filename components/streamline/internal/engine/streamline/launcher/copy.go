package launcher

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// Program is the launcher's path on the data volume. The pod has no other volume that can be written to, because a
// plain kubectl drain refuses a pod that has an emptyDir.
const Program = volume.OwnFolder + "/kingpost"

// CopyCommand returns the command that puts this program where the broker's container can run it.
func CopyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "copy FOLDER", Short: "Copy this program to the broker's volume", Args: cobra.ExactArgs(1)}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		data, err := volume.Open(args[0])
		if err != nil {
			return err
		}
		return errors.Join(install(data, self), data.Close())
	}
	return cmd
}

// install writes nothing if the program is there already, and otherwise needs room only for what it has grown by.
func install(data *volume.Volume, program string) error {
	source, err := os.Open(program)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // It was only read.
	wanted := sha256.New()
	size, err := io.Copy(wanted, source)
	if err != nil || isInstalled(data, wanted.Sum(nil)) {
		return err
	}
	if err := data.Remove(Program); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err = data.MkdirAll(volume.OwnFolder, 0o775); err == nil {
		err = data.ReplaceFrom(Program, io.NewSectionReader(source, 0, size), 0o775)
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fmt.Errorf("the volume has no room for the launcher's %d MiB; raise spec.storage.size: %w", size>>20+1, err)
	}
	return err
}

func isInstalled(data *volume.Volume, hash []byte) bool {
	file, err := data.Open(Program)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // It was only read.
	found := sha256.New()
	_, readErr := io.Copy(found, file)
	info, err := file.Stat()
	// A restore from a backup may have dropped the right to run it.
	return readErr == nil && err == nil && info.Mode()&0o110 != 0 && string(found.Sum(nil)) == string(hash)
}
