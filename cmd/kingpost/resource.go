package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/cmd/kingpost/internal/status"
	"kingpost.io/kingpost/components"
)

// The commands that take a user's resource as their argument share these functions.

func addResourceNamespaceFlag(cmd *cobra.Command, namespace *string) {
	cmd.Flags().StringVarP(namespace, "namespace", "n", "", "the resource's namespace (default: the kubeconfig's)")
}

// findResource connects to the cluster, and returns the one resource that a command's arguments name.
func findResource(
	cmd *cobra.Command, target cluster.Target, namespace string, args []string,
) (*operand.Cluster, operand.Resource, error) {
	if len(args) == 0 {
		return nil, operand.Resource{}, fmt.Errorf(`name a resource, as in "kingpost %s semanticrouter/chat"`, cmd.Name())
	}
	query, err := operand.ParseQuery(cmp.Or(namespace, target.Namespace()), args)
	if err != nil {
		return nil, operand.Resource{}, err
	}
	c, err := operand.Connect(cmd.Context(), target, components.All())
	if err != nil {
		return nil, operand.Resource{}, err
	}
	resource, err := c.FindOne(cmd.Context(), query)
	return c, resource, err
}

func newStatusReader(cmd *cobra.Command, target cluster.Target, c *operand.Cluster) status.Reader {
	return status.Reader{Cluster: c, OwnNamespace: target.Namespace(), Program: cmd.Root().DisplayName()}
}
