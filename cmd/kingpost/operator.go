package main

import (
	"context"
	"os"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/manager"
	"kingpost.io/kingpost/components"
	componentcontroller "kingpost.io/kingpost/controllers/component"
	"kingpost.io/kingpost/controllers/platform"
	"kingpost.io/kingpost/controllers/upgradeable"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// managerGCPercent is used if GOGC is not set. The manager renders all manifests in a burst and then rests, so its
// resident memory is what the heap grew to in that burst. With Go's default, that varies widely and can be too much.
const managerGCPercent = 30

// addManagerFlags adds the flags that "operator" and "controller" share.
func addManagerFlags(flags *pflag.FlagSet) *manager.Options {
	o := &manager.Options{Version: version}
	flags.StringVar(&o.Namespace, "namespace", cluster.HomeNamespace(),
		"namespace that Kingpost is installed in, which holds the controllers and their leases")
	flags.StringVar(&o.Image, "image", clusterconfig.OwnEnvironment().Config().ImageFor(ownImage()),
		"Kingpost's container image, which the components' controllers and the brokers' sidecars run")
	flags.BoolVar(&o.LeaderElect, "leader-elect", false,
		"use leader election, so that one replica works while the others stand by")
	flags.StringVar(&o.MetricsAddress, "metrics-bind-address", ":8080", "address to serve /metrics on; 0 turns it off")
	flags.StringVar(&o.ProbeAddress, "health-probe-bind-address", ":8081",
		"address to serve /healthz and /readyz on; 0 turns them off")
	flags.StringVar(&o.LogLevel, "log-level", "info", "lowest level to log: debug, info, warn or error")
	return o
}

func newOperatorCommand(target *cluster.Target) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "operator",
		Short: "Run the manager, which reconciles the Platform and installs the components",
		Args:  cobra.NoArgs,
	}
	options := addManagerFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(managerGCPercent)
		}
		setup := func(ctx context.Context, mgr ctrl.Manager) error { return setUpOperator(ctx, mgr, *options) }
		return manager.Run(cmd.Context(), *target, cluster.ManagerName, *options, setup)
	}
	return cmd
}

// setUpOperator adds the controllers of the Platform, of OLM's Upgradeable condition and of each component's install.
func setUpOperator(ctx context.Context, mgr ctrl.Manager, options manager.Options) error {
	if err := platform.Register(ctx, mgr, options.Namespace, options.Image, components.All()); err != nil {
		return err
	}
	gate := upgradeable.Gate{
		Condition:  client.ObjectKey{Namespace: options.Namespace, Name: os.Getenv(upgradeable.ConditionNameEnvVar)},
		Image:      options.Image,
		Components: components.All(),
		Timeout:    3 * time.Minute,
	}
	if err := gate.Register(mgr); err != nil {
		return err
	}
	ownTracing, err := manager.OwnTracing(ctx, mgr, options.Namespace)
	if err != nil {
		return err
	}
	release := componentcontroller.Release{
		Namespace: options.Namespace, Image: options.Image, Version: version, Tracing: ownTracing,
	}
	return componentcontroller.Register(ctx, mgr, release, components.All())
}
