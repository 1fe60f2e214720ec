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
	if err := execute(signals.SetupSignalHandler(), newRoot(), os.Args[1:]); errors.Is(err, errChanges) {
		os.Exit(2)
	} else if err != nil {
		// One line: for a pod, it is also what status quotes.
		fmt.Fprintln(os.Stderr, "kingpost:", strings.Join(strings.Fields(err.Error()), " "))
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "kingpost",
		Short:         "One Platform resource installs, upgrades and repairs three operators",
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	target := &cluster.Target{}
	root.PersistentFlags().StringVar(&target.Kubeconfig, "kubeconfig", "", "kubeconfig file (default: $KUBECONFIG, then ~/.kube/config, then the pod's account)")
	root.PersistentFlags().StringVar(&target.Context, "context", "", "kubeconfig context (default: the current one)")
	root.AddCommand(newOperator(target), newController(target), newInstall(target), newUninstall(target), newStatus(target), newRender(), newPlan(target), newImages(), newVersion())
	for _, c := range components.All() {
		if c.Commands != nil {
			root.AddCommand(c.Commands()...)
		}
	}
	completeFlags(root, target)
	return root
}
