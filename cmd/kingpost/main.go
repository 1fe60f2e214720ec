// Command kingpost is the manager, the three component controllers and the admin's command line, in one binary.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/components"
)

func main() {
	klog.SetLogger(logr.Discard()) // The commands that log set their own logger.
	err := execute(signals.SetupSignalHandler(), newRootCommand(), os.Args[1:])
	switch {
	case errors.Is(err, errPlanHasChanges):
		os.Exit(2)
	case err != nil:
		// The error is put on one line, because a status message quotes it when a controller's pod fails.
		fmt.Fprintln(os.Stderr, "kingpost:", strings.Join(strings.Fields(err.Error()), " "))
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "kingpost",
		Short:         "Kingpost installs, upgrades and repairs three operators, as set in one Platform resource",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	target := &cluster.Target{}
	flags := root.PersistentFlags()
	flags.StringVar(&target.Kubeconfig, "kubeconfig", "",
		"path of the kubeconfig file (default: $KUBECONFIG, then ~/.kube/config, then the pod's service account)")
	flags.StringVar(&target.Context, "context", "", "kubeconfig context to use (default: the current context)")
	root.AddCommand(
		newOperatorCommand(target),
		newControllerCommand(target),
		newInstallCommand(target),
		newUninstallCommand(target),
		newStatusCommand(target),
		newRenderCommand(),
		newPlanCommand(target),
		newImagesCommand(),
		newVersionCommand(),
	)
	for _, c := range components.All() {
		if c.Commands != nil {
			root.AddCommand(c.Commands()...)
		}
	}
	registerCompletions(root, target)
	return root
}
