// Package launcher repairs the Streamline broker's files and then starts the broker. It runs in the broker's own
// container, because an init container would not run again after the broker crashes.
//
// In this package, a file or an entry is "torn" if a crash interrupted its write.
package launcher

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"
)

// Command returns the command that repairs the data folder, and then replaces its own process with the broker.
func Command() *cobra.Command {
	return &cobra.Command{
		Use:   "launch FOLDER -- ARG...",
		Short: "Start the broker",
		Args:  cobra.MinimumNArgs(1),
		RunE:  launch,
	}
}

func launch(cmd *cobra.Command, args []string) error {
	folder, brokerArgs := args[0], args[1:]
	program, err := findBroker()
	if err != nil {
		return err
	}
	err = Repair(folder, cmd.ErrOrStderr())
	if isOutOfSpace(err) {
		return fmt.Errorf("the volume has no room to repair the broker's files; raise spec.storage.size: %w", err)
	}
	if err != nil {
		return fmt.Errorf("the broker would lose data if it started before its files are repaired: %w", err)
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	raiseFileLimit()
	return syscall.Exec(program, append([]string{program, "--data-dir=" + folder}, brokerArgs...), os.Environ())
}

func findBroker() (string, error) {
	for _, name := range []string{"streamline", "/streamline"} {
		if program, err := exec.LookPath(name); err == nil {
			return program, nil
		}
	}
	return "", errors.New("spec.image has no program streamline, on its PATH or at its root")
}

func isOutOfSpace(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
