package launcher

import (
	"os"
	"time"

	"github.com/spf13/cobra"
)

// StopCommand returns the broker's preStop hook. The broker ignores SIGTERM, and stops cleanly only on SIGINT.
func StopCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "Stop the broker of this container",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return stopBroker() },
	}
}

// stopBroker interrupts the container's main process, if that process is the broker.
func stopBroker() error {
	name, err := os.ReadFile("/proc/1/comm")
	if err != nil {
		return err
	}
	if string(name) != "streamline\n" {
		return nil // The launcher is still repairing files. It stops on the kubelet's SIGTERM.
	}
	time.Sleep(time.Second) // This lets the sidecar finish the requests in progress.
	broker, err := os.FindProcess(1)
	if err != nil {
		return err
	}
	return broker.Signal(os.Interrupt)
}
