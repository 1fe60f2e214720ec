package processor

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/spf13/cobra"

	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

// options say where the processor's file, its ports and its neighbours are.
type options struct {
	configFile, address, certificateFolder, envoySocket string
	port, tlsPort, statusPort, callbackPort, routerPort int
	routerTLS, metrics                                  bool
}

// Command returns the command that runs in a router's pod.
func Command() *cobra.Command {
	var o options
	cmd := &cobra.Command{
		Use:    processorconfig.Command,
		Short:  "Receive the requests of a SemanticRouter, in its pod",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return run(cmd.Context(), o, slog.New(slog.NewJSONHandler(cmd.OutOrStdout(), nil)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.configFile, "config", "", "path of the file that the controller has written")
	flags.StringVar(&o.address, "address", "", "IP address to listen on (default: all)")
	flags.IntVar(&o.port, "port", 0, "port for requests")
	flags.IntVar(&o.tlsPort, "tls-port", 0, "port for requests over TLS")
	flags.StringVar(&o.certificateFolder, "certificate", "", "folder with tls.crt and tls.key for --tls-port")
	flags.IntVar(&o.statusPort, "status-port", 0, "port for /ready and /metrics")
	flags.BoolVar(&o.metrics, "metrics", true, "serve /metrics")
	flags.IntVar(&o.callbackPort, "callback-port", 0, "port on loopback for the prompts that the router sends itself")
	flags.IntVar(&o.routerPort, "router-port", 0, "the router's gRPC port on loopback")
	flags.BoolVar(&o.routerTLS, "router-tls", false, "connect to the router over TLS")
	flags.StringVar(&o.envoySocket, "envoy-socket", "", "Unix socket on which Envoy takes requests for backends")
	return cmd
}

// run serves until ctx has ended and the open requests have too.
func run(ctx context.Context, o options, log *slog.Logger) error {
	text, err := os.ReadFile(o.configFile)
	if err != nil {
		return fmt.Errorf("--config: %w", err)
	}
	var config processorconfig.Config
	if err := json.Unmarshal(text, &config); err != nil {
		return fmt.Errorf("--config: %w", err)
	}

	// The work that the open requests need goes on after the signal to stop.
	background, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	p, err := newProcessor(background, config, o, registry, log)
	if err != nil {
		return err
	}
	defer p.close()
	p.startAtZero()
	unmapUnusedCode()

	s := &servers{options: o, log: log, failed: make(chan error, 1)}
	defer s.close()
	if err := s.start(background, p, registry); err != nil {
		return err
	}
	select {
	case err := <-s.failed:
		return err
	case <-ctx.Done():
		s.drain()
		return nil
	}
}
