// Package launcher starts the Streamline broker in its own container. An init container would not run again after a crash.
package launcher

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"
)

// Command returns the command that mends the data folder and then becomes the broker.
func Command() *cobra.Command {
	return &cobra.Command{Use: "launch FOLDER -- ARG...", Short: "Start the broker", Args: cobra.MinimumNArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		program, err := exec.LookPath("streamline")
		if err != nil {
			if program, err = exec.LookPath("/streamline"); err != nil {
				return errors.New("spec.image has no program streamline, on its PATH or at its root")
			}
		}
		if err := Mend(args[0], cmd.ErrOrStderr()); errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
			return fmt.Errorf("the volume has no room to repair the broker's files; raise spec.storage.size: %w", err)
		} else if err != nil {
			return fmt.Errorf("the broker would lose data if it started before its files are repaired: %w", err)
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		raiseFileLimit()
		return syscall.Exec(program, append([]string{program, "--data-dir=" + args[0]}, args[1:]...), os.Environ())
	}}
}
