// Package launch starts the Streamline broker in its own container. An init container would not run again after a crash.
package launch

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"
)

// CopyCommand returns the command that puts this program where the broker's container can run it.
func CopyCommand() *cobra.Command {
	return &cobra.Command{Use: "copy FILE", Short: "Copy this program", Args: cobra.ExactArgs(1), RunE: func(_ *cobra.Command, args []string) error {
		path, err := os.Executable()
		if err != nil {
			return err
		}
		self, err := os.Open(path)
		if err != nil {
			return err
		}
		defer self.Close() //nolint:errcheck // It was only read.
		out, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
		if err != nil {
			return err
		}
		_, err = io.Copy(out, self)
		return errors.Join(err, out.Close())
	}}
}

// Command returns the command that mends the data folder and then becomes the broker.
func Command() *cobra.Command {
	return &cobra.Command{Use: "launch FOLDER -- ARG...", Short: "Start the broker", Args: cobra.MinimumNArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		program, err := exec.LookPath("streamline")
		if err != nil {
			if program, err = exec.LookPath("/streamline"); err != nil {
				return errors.New("spec.image has no program streamline, on its PATH or at its root")
			}
		}
		if err := Mend(args[0]); err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "kingpost: left as it is:", err)
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		raiseFileLimit()
		return syscall.Exec(program, append([]string{program, "--data-dir=" + args[0]}, args[1:]...), os.Environ())
	}}
}
