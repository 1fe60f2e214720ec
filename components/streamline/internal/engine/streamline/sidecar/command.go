package sidecar

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/streamline/volume"
)

// Command returns the command that runs the sidecar.
func Command() *cobra.Command {
	cmd := &cobra.Command{Use: "sidecar", Short: "Serve a broker's clients", Args: cobra.NoArgs}
	file := cmd.Flags().String("policy", "", "file that the controller wrote")
	broker := cmd.Flags().String("broker", "", "the broker's address")
	folder := cmd.Flags().String("data", "", "the broker's data folder")
	host := cmd.Flags().String("host", "", "name under which clients reach the sidecar")
	listen := cmd.Flags().String("listen", "", "address for clients")
	status := cmd.Flags().String("status", "", "address for "+ReadyPath+" and /metrics")
	withMetrics := cmd.Flags().Bool("metrics", true, "serve /metrics")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		content, err := os.ReadFile(*file)
		if err != nil {
			return fmt.Errorf("--policy: %w", err)
		}
		var policy *access.Policy
		if json.Unmarshal(content, &policy) != nil || policy == nil || policy.Port == 0 { // The error could quote a secret.
			return fmt.Errorf("--policy: %s is not a file that the controller wrote", *file)
		}
		data, err := volume.Open(*folder)
		if err != nil {
			return fmt.Errorf("--data: %w", err)
		}
		defer data.Close() //nolint:errcheck // Each write was synced.
		server, err := NewServer(policy, data, *broker, *host, slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil)))
		if err != nil {
			return fmt.Errorf("--policy: %w", err)
		}
		clients, err := net.Listen("tcp", *listen)
		if err != nil {
			return fmt.Errorf("--listen: %w", err)
		}
		observers, err := net.Listen("tcp", *status)
		if err != nil {
			return fmt.Errorf("--status: %w", err)
		}
		web := &http.Server{Handler: server.Status(*withMetrics), ReadHeaderTimeout: 10 * time.Second}
		go web.Serve(observers) //nolint:errcheck // It ends with Close; were it to fail sooner, so would the probe.
		server.Serve(cmd.Context(), clients)
		return web.Close()
	}
	return cmd
}
