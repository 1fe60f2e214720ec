package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/cmd/kingpost/internal/status"
	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/printable"
)

// The Makefile sets these at link time.
var (
	version = "0.2.0"
	commit  string
	image   string
)

// defaultImage returns the image that was built with this binary.
func defaultImage() string { return cmp.Or(image, "localhost/kingpost:"+version) }

// ownVersion returns the line that names this program's version and commit.
func ownVersion() string {
	return fmt.Sprintf("kingpost %s (commit %s)", version, cmp.Or(commit, vcsRevision(), "unknown"))
}

func newVersionCommand(target *cluster.Target) *cobra.Command {
	var clientOnly bool
	cmd := &cobra.Command{
		Use:   "version",
		Short: "Print the version of this program, and of Kingpost in the cluster",
		Example: `  kingpost version
  kingpost version --client`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), ownVersion())
			if err != nil || clientOnly {
				return err
			}
			if err := printClusterVersions(cmd.Context(), *target, cmd.OutOrStdout()); err != nil {
				cause := withDisplayName(cmd.Root(), printable.OneLine(err.Error()))
				fmt.Fprintln(cmd.ErrOrStderr(), "Kingpost's version in the cluster is not known:", cause)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&clientOnly, "client", false, "print only this program's version, and contact no cluster")
	return cmd
}

// printClusterVersions prints the versions that the user may read. The error says why it has stopped.
func printClusterVersions(ctx context.Context, target cluster.Target, out io.Writer) error {
	c, err := operand.Connect(ctx, target, components.All())
	if err != nil {
		return err
	}
	kubernetes, err := c.Discovery.ServerVersion()
	if err != nil {
		return fmt.Errorf("read the version of Kubernetes: %w", err)
	}
	printVersion := func(of, text string) { fmt.Fprintf(out, "%s: %s\n", of, printable.OneLine(text)) }
	printVersion("Kubernetes", kubernetes.GitVersion)

	platform, err := status.ReadPlatform(ctx, c)
	if apierrors.IsForbidden(err) {
		return errors.New("you may not read the Platform, which holds it; ask the cluster's admin")
	}
	if err != nil {
		return err
	}
	printVersion("Manager's image", cmp.Or(platform.Status.ObservedImage, "not reported yet"))
	for _, component := range c.Components {
		summary := component.Summary(&platform.Status.Components)
		printVersion("Component "+component.Name,
			fmt.Sprintf("%s (%s)", cmp.Or(summary.Version, "none"), cmp.Or(string(summary.Phase), "not reported yet")))
	}
	return nil
}

// vcsRevision returns the commit that a plain "go build" recorded in the binary, or "".
func vcsRevision() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return ""
}
