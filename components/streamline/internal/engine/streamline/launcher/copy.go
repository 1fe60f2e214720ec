package launcher

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// ProgramPath is the launcher's path on the data volume. The pod has no other writable volume, because a
// plain kubectl drain refuses to evict a pod that has an emptyDir.
const ProgramPath = volume.KingpostFolder + "/kingpost"

// CopyCommand returns the command that copies this program to the data volume, where the broker's container can run it.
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

// install copies a program to ProgramPath, unless the same program is there already. It removes the old program first,
// so that a nearly full volume only needs room for the difference in size.
func install(data *volume.Volume, program string) error {
	source, err := os.Open(program)
	if err != nil {
		return err
	}
	defer source.Close() //nolint:errcheck // The file was only read.
	hash := sha256.New()
	size, err := io.Copy(hash, source)
	if err != nil || isInstalled(data, hash.Sum(nil)) {
		return err
	}
	if err := data.Remove(ProgramPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = data.MkdirAll(volume.KingpostFolder, 0o775)
	if err == nil {
		err = data.ReplaceFrom(ProgramPath, io.NewSectionReader(source, 0, size), 0o775)
	}
	if isOutOfSpace(err) {
		mebibytes := size>>20 + 1
		return fmt.Errorf("the volume has no room for the launcher's %d MiB; raise spec.storage.size: %w",
			mebibytes, err)
	}
	return err
}

func isInstalled(data *volume.Volume, wantedHash []byte) bool {
	file, err := data.Open(ProgramPath)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // The file was only read.
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return false
	}
	info, err := file.Stat()
	if err != nil {
		return false
	}
	isExecutable := info.Mode()&0o110 != 0 // A restore from a backup may have dropped this permission.
	return isExecutable && bytes.Equal(hash.Sum(nil), wantedHash)
}
