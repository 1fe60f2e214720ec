package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"kingpost.io/kingpost/cmd/kingpost/internal/backup"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
)

type restoreOptions struct {
	backup.RestoreOptions
	file    string
	timeout time.Duration
}

func newRestoreCommand(target *cluster.Target) *cobra.Command {
	var o restoreOptions
	cmd := &cobra.Command{
		Use:   "restore -f FILE",
		Short: "Bring a namespace back from a backup, and wait until its resources are Ready",
		Example: `  # Restore a backup, or go on with a restore that was interrupted.
  kingpost restore -f shop.json.gz

  # Restore a backup that is stored encrypted.
  gpg --decrypt shop.json.gz.gpg | kingpost restore -f -`,
		Args:        cobra.NoArgs,
		Annotations: map[string]string{cleansUpAnnotation: "true"},
		RunE:        func(cmd *cobra.Command, _ []string) error { return o.run(cmd, *target) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.file, "filename", "f", "", "the file from \"kingpost backup\", or - for standard input")
	flags.StringSliceVar(&o.AssignedTenants, "assign-tenant", nil,
		"a tenant's namespace that was created anew for the same team, and is to get its old topics and passwords")
	flags.StringSliceVar(&o.SkippedTenants, "skip-tenant", nil, "a tenant's namespace that is not to be restored")
	flags.DurationVar(&o.timeout, "timeout", volumeTimeout, "how long to wait for the restore to finish")
	completeAsPath(cmd, "filename")
	return cmd
}

func (o *restoreOptions) run(cmd *cobra.Command, target cluster.Target) error {
	if o.file == "" {
		return errors.New("--filename: name the file from \"kingpost backup\"")
	}
	var archive *backup.Archive
	if err := runWithGrace(cmd.Context(), 0, func() (err error) {
		archive, err = o.read(cmd.InOrStdin())
		return err
	}); err != nil {
		return fmt.Errorf("cannot restore %s: %w", o.file, err)
	}
	c, err := backupCluster(cmd.Context(), target, cmd.OutOrStdout())
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), o.timeout)
	defer cancel()
	if err := c.Restore(ctx, archive, o.RestoreOptions); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "The namespace %s is restored.\n", archive.Namespace.Name)
	return nil
}

func (o *restoreOptions) read(stdin io.Reader) (*backup.Archive, error) {
	if o.file == "-" {
		return backup.Read(stdin)
	}
	file, err := os.Open(o.file)
	if err != nil {
		return nil, errors.Unwrap(err) // The wrapper only repeats the path.
	}
	defer func() { _ = file.Close() }()
	return backup.Read(file)
}
