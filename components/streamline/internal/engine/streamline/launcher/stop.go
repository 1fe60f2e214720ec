package launcher

import (
	"os"
	"time"

	"github.com/spf13/cobra"
)

// StopCommand returns the broker's preStop hook. The broker ignores SIGTERM, and stops cleanly only on SIGINT.
func StopCommand() *cobra.Command {
	return &cobra.Command{Use: "stop", Short: "Stop the broker of this container", Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error {
		if name, err := os.ReadFile("/proc/1/comm"); err != nil || string(name) != "streamline\n" {
			return err // The launcher is still at work, and heeds SIGTERM.
		}
		time.Sleep(time.Second) // The sidecar is finishing the requests that are under way.
		broker, err := os.FindProcess(1)
		if err != nil {
			return err
		}
		return broker.Signal(os.Interrupt)
	}}
}
