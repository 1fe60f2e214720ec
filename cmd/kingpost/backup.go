package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	snapshotv1 "github.com/kubernetes-csi/external-snapshotter/client/v8/apis/volumesnapshot/v1"
	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"kingpost.io/kingpost/cmd/kingpost/internal/backup"
	"kingpost.io/kingpost/cmd/kingpost/internal/cluster"
	"kingpost.io/kingpost/cmd/kingpost/internal/privatefile"
	"kingpost.io/kingpost/components"
)

// volumeTimeout is the default --timeout of the commands that wait for a storage system to copy volumes.
const volumeTimeout = time.Hour

type backupOptions struct {
	backup.TakeOptions
	file    string
	timeout time.Duration
}

func newBackupCommand(target *cluster.Target) *cobra.Command {
	var o backupOptions
	cmd := &cobra.Command{
		Use:   "backup -o FILE",
		Short: "Save a namespace's resources and Secrets in a file, and take snapshots of its volumes",
		Example: `  # Back up the namespace shop while it serves.
  kingpost backup -n shop -o shop.json.gz

  # Back up the shared Kafka and its tenants exactly. The brokers are stopped meanwhile.
  kingpost backup -n kingpost-services -o services.json.gz --cold`,
		Args:        cobra.NoArgs,
		Annotations: map[string]string{cleansUpAnnotation: "true"},
		RunE:        func(cmd *cobra.Command, _ []string) error { return o.run(cmd.Context(), *target, cmd.OutOrStdout()) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.Namespace, "namespace", "n", "", "namespace to back up (default: the context's)")
	flags.StringVarP(&o.file, "output", "o", "", "the file to write, which must not exist; it holds Secrets")
	flags.BoolVar(&o.Cold, "cold", false, "stop the brokers until the snapshots are taken, which makes the backup exact")
	flags.DurationVar(&o.MaxDowntime, "max-downtime", 10*time.Minute,
		"with --cold, the time after which the backup gives up and starts the brokers again")
	flags.StringSliceVar(&o.SkippedTenants, "skip-tenant", nil, "a tenant's namespace that is not to be backed up")
	flags.StringVar(&o.SnapshotClass, "snapshot-class", "",
		"the VolumeSnapshotClass (default: the only class of each volume's driver, or its default class)")
	flags.DurationVar(&o.timeout, "timeout", volumeTimeout, "how long to wait for the backup to finish")
	completeAsPath(cmd, "output")
	return cmd
}

func (o *backupOptions) run(ctx context.Context, target cluster.Target, out io.Writer) error {
	if o.file == "" || o.file == "-" {
		return errors.New("--output: name a file; a backup holds Secrets, and so is never printed")
	}
	if err := checkWritable(ctx, o.file); err != nil {
		return fmt.Errorf("--output: %w", err)
	}
	c, err := backupCluster(ctx, target, out)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, o.timeout)
	defer cancel()
	o.Namespace, o.Release = cmp.Or(o.Namespace, target.Namespace()), version
	o.Save = func(archive *backup.Archive) error {
		if err := privatefile.Write(ctx, o.file, false, archive.Write); err != nil {
			return err
		}
		fmt.Fprintf(out, "Wrote the backup %s to %s. %s\n", archive.ID, o.file, archive.Promise())
		return nil
	}
	return c.Take(ctx, o.TakeOptions)
}

// checkWritable begins a file and gives it up, so that a wrong path costs no snapshot and stops no broker.
func checkWritable(ctx context.Context, path string) error {
	errBegun := errors.New("the file can be written")
	if err := privatefile.Write(ctx, path, false, func(io.Writer) error { return errBegun }); !errors.Is(err, errBegun) {
		return err
	}
	return nil
}

func backupCluster(ctx context.Context, target cluster.Target, progress io.Writer) (backup.Cluster, error) {
	scheme, err := cluster.NewScheme()
	if err == nil {
		err = snapshotv1.AddToScheme(scheme)
	}
	if err != nil {
		return backup.Cluster{}, err
	}
	c, err := target.ClientFor(ctx, scheme)
	if err != nil {
		return backup.Cluster{}, err
	}
	// The default field manager is the program's name, under which the controllers would take these writes for their own.
	c = client.WithFieldOwner(c, "kingpost-backup")
	return backup.Cluster{Client: c, Components: components.All(), Progress: progress}, nil
}
