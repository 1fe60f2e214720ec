// Command kingpost is the manager, the three component controllers and the users' command line, in one binary.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/printable"
)

// The groups of commands in the help. Every command outside serversGroup is one that users run.
const (
	diagnoseGroup = "diagnose"
	changeGroup   = "change"
	installGroup  = "install"
	serversGroup  = "servers"
)

func main() {
	klog.SetLogger(logr.Discard()) // The commands that log set their own logger.
	root := newRootCommand()
	args := adaptToProgramName(root, os.Args)
	err := execute(signals.SetupSignalHandler(), root, args)
	switch {
	case errors.Is(err, errPlanHasChanges):
		os.Exit(2)
	case err != nil:
		// The error is put on one line, because a status message quotes it when a controller's pod fails.
		message := printable.OneLine(err.Error())
		fmt.Fprintf(os.Stderr, "%s: %s\n", root.DisplayName(), withDisplayName(root, message))
		if errors.Is(err, errPlanHasWarnings) {
			os.Exit(3)
		}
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

	addGroup(root, diagnoseGroup, "Find out what is going on:",
		newStatusCommand(target),
		newLogsCommand(target),
		newReportCommand(target),
		newVersionCommand(target),
	)
	addGroup(root, changeGroup, "Change resources, and keep their data:",
		newPlanCommand(target),
		newRenderCommand(),
		newRestartCommand(target),
		newBackupCommand(target),
		newRestoreCommand(target),
	)
	addGroup(root, installGroup, "Install Kingpost:",
		newInstallCommand(target),
		newUninstallCommand(target),
		newImagesCommand(),
	)
	addGroup(root, serversGroup, "Servers, which run in Kingpost's pods:",
		newOperatorCommand(target),
		newControllerCommand(target),
	)
	addComponentCommands(root)
	registerCompletions(root, target)
	return root
}

// addGroup adds commands under a title of their own in the help.
func addGroup(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = id
	}
	root.AddCommand(commands...)
}

// addComponentCommands adds the components' own commands. A hidden one is a part of a user's pod.
func addComponentCommands(root *cobra.Command) {
	for _, c := range components.All() {
		if c.Commands == nil {
			continue
		}
		for _, cmd := range c.Commands() {
			cmd.GroupID = diagnoseGroup
			if cmd.Hidden {
				cmd.GroupID = serversGroup
			}
			root.AddCommand(cmd)
		}
	}
}

// isUsersCommand reports whether cmd is a command that users run, as opposed to a server or the root.
func isUsersCommand(cmd *cobra.Command) bool { return cmd.GroupID != "" && cmd.GroupID != serversGroup }
