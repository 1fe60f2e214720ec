package sidecar

import (
	"context"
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

// options holds the command's flags.
type options struct {
	policyFile     string
	brokerAddress  string
	dataFolder     string
	advertisedHost string
	listenAddress  string
	statusAddress  string
	withMetrics    bool
}

// Command returns the command that runs the sidecar.
func Command() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:   "sidecar",
		Short: "Serve a broker's clients",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd.Context(), o, slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.policyFile, "policy", "", "path of the policy.json that the controller wrote")
	flags.StringVar(&o.brokerAddress, "broker", "", "the broker's address")
	flags.StringVar(&o.dataFolder, "data", "", "the broker's data folder")
	flags.StringVar(&o.advertisedHost, "host", "", "host name under which clients reach the sidecar")
	flags.StringVar(&o.listenAddress, "listen", "", "address on which to listen for clients")
	flags.StringVar(&o.statusAddress, "status", "", "address on which to serve "+ReadyPath+" and /metrics")
	flags.BoolVar(&o.withMetrics, "metrics", true, "serve /metrics")
	return cmd
}

func run(ctx context.Context, o options, log *slog.Logger) error {
	policy, err := readPolicy(o.policyFile)
	if err != nil {
		return fmt.Errorf("--policy: %w", err)
	}
	data, err := volume.Open(o.dataFolder)
	if err != nil {
		return fmt.Errorf("--data: %w", err)
	}
	defer data.Close() //nolint:errcheck // Each write was synced.
	server, err := NewServer(policy, data, o.brokerAddress, o.advertisedHost, log)
	if err != nil {
		return fmt.Errorf("--policy: %w", err)
	}
	clientListener, err := net.Listen("tcp", o.listenAddress)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	statusListener, err := net.Listen("tcp", o.statusAddress)
	if err != nil {
		return fmt.Errorf("--status: %w", err)
	}
	statusServer := &http.Server{Handler: server.StatusHandler(o.withMetrics), ReadHeaderTimeout: 10 * time.Second}
	go statusServer.Serve(statusListener) //nolint:errcheck // If it fails before Close, the pod's probes fail too.
	server.Serve(ctx, clientListener)
	return statusServer.Close()
}

func readPolicy(file string) (*access.Policy, error) {
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var policy *access.Policy
	// The JSON error could quote a secret, so it is not passed on.
	if json.Unmarshal(content, &policy) != nil || policy == nil || policy.Port == 0 {
		return nil, fmt.Errorf("%s is not a file that the controller wrote", file)
	}
	return policy, nil
}
