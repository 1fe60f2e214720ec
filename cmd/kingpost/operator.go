package main

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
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
	"kingpost.io/kingpost/pkg/component"
)

// managerGCPercent stands in for an unset GOGC. The manager renders in bursts and then rests, so what its heap grew to
// in a burst stays resident (ADR 38).
const managerGCPercent = 50

func serveFlags(flags *pflag.FlagSet) *manager.Options {
	o := &manager.Options{}
	flags.StringVar(&o.Namespace, "namespace", cluster.HomeNamespace(), "Kingpost's namespace, which holds the controllers and their leases")
	flags.StringVar(&o.Image, "image", clusterconfig.OwnEnvironment().Config().Chosen(ownImage()), "Kingpost's image, for the component controllers and the brokers' sidecars")
	flags.BoolVar(&o.LeaderElect, "leader-elect", false, "work only while holding a lease, so that replicas can stand by")
	flags.StringVar(&o.MetricsAddress, "metrics-bind-address", ":8080", "address for /metrics; 0 turns it off")
	flags.StringVar(&o.ProbeAddress, "health-probe-bind-address", ":8081", "address for /healthz and /readyz; 0 turns them off")
	flags.StringVar(&o.LogLevel, "log-level", "info", "debug, info, warn or error")
	return o
}

func newOperator(target *cluster.Target) *cobra.Command {
	cmd := &cobra.Command{Use: "operator", Short: "Run the manager, which serves the Platform", Args: cobra.NoArgs}
	options := serveFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if os.Getenv("GOGC") == "" {
			debug.SetGCPercent(managerGCPercent)
		}
		return manager.Run(cmd.Context(), *target, "kingpost-operator", *options, func(ctx context.Context, mgr ctrl.Manager) error {
			if err := platform.Register(ctx, mgr, options.Namespace, options.Image, components.All()); err != nil {
				return err
			}
			condition := client.ObjectKey{Namespace: options.Namespace, Name: os.Getenv(upgradeable.Variable)}
			gate := upgradeable.Gate{Condition: condition, Image: options.Image, Components: components.All(), Patience: 3 * time.Minute}
			if err := gate.Register(mgr); err != nil {
				return err
			}
			return componentcontroller.Register(ctx, mgr, componentcontroller.Release{Namespace: options.Namespace, Image: options.Image, Version: version}, components.All())
		})
	}
	return cmd
}

func newController(target *cluster.Target) *cobra.Command {
	var names []string
	parent := &cobra.Command{Use: "controller NAME", Short: "Run one component's controllers", Args: cobra.ArbitraryArgs}
	parent.RunE = func(*cobra.Command, []string) error {
		return fmt.Errorf("controller: name one of %s", strings.Join(names, ", "))
	}
	options := serveFlags(parent.PersistentFlags())
	for _, c := range components.All() {
		names = append(names, c.Name)
		cmd := &cobra.Command{Use: c.Name, Short: "Run the controllers of the " + c.Name + " component", Args: cobra.NoArgs}
		setup := c.Controllers(cmd.Flags())
		readConfig := func() (clusterconfig.Config, error) { return clusterconfig.Config{}, nil }
		if c.RunsPods {
			readConfig = clusterconfig.Flags(cmd.Flags())
		}
		cmd.RunE = func(cmd *cobra.Command, _ []string) error {
			return manager.Run(cmd.Context(), *target, "kingpost-"+c.Name, *options, func(ctx context.Context, mgr ctrl.Manager) error {
				if err := c.AddToScheme(mgr.GetScheme()); err != nil {
					return err
				}
				config, err := readConfig()
				if err != nil {
					return err
				}
				config.Namespace = options.Namespace
				return setup(ctx, mgr, component.Environment{Config: config, Image: options.Image})
			})
		}
		parent.AddCommand(cmd)
	}
	return parent
}
