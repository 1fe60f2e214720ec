// Package report collects the objects, Events, logs and versions of an incident in an archive, without credentials.
package report

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"kingpost.io/kingpost/cmd/kingpost/internal/operand"
	"kingpost.io/kingpost/cmd/kingpost/internal/redact"
)

// Request says what a report covers, and how the cluster is read.
type Request struct {
	*operand.Cluster
	// Namespace limits users' resources to one namespace, unless it is empty.
	Namespace string
	// LogLines is the most lines that are read from the end of a log. With 0, the report has no logs.
	LogLines int64
	// LogAge leaves out the lines that are older, unless it is 0.
	LogAge time.Duration
	// PrintVersions prints what "kingpost version" does, as far as the user may read it.
	PrintVersions func(io.Writer) error
	// Progress gets a line at the start of each step.
	Progress io.Writer
}

// reporter holds what has been read for one report.
type reporter struct {
	Request
	// objects are written whole. Events, Secrets and nodes are written in brief.
	objects []object
	// namespaces are those with users' resources or with controllers.
	namespaces []*namespace
	// clusterEvents are the Events about the Platform, the internal resources and the nodes.
	clusterEvents []event
	nodes         []node
	// unknownSecrets are the namespaces whose Secrets could not be read, so that their values cannot be found in a text.
	unknownSecrets sets.Set[string]
	silentNodes    silentNodes

	redactor *redact.Redactor
	archive  *archive
	summary  *Summary
}

// Write writes a report as a gzipped tar archive, with its files in a folder. Whatever cannot be read is listed in the
// summary, and is no error unless the user may read none of the resources.
func Write(ctx context.Context, request Request, folder string, out io.Writer) (*Summary, error) {
	now := time.Now().UTC().Truncate(time.Second)
	r := &reporter{Request: request, archive: newArchive(out, folder, now), summary: &Summary{taken: now}}
	fmt.Fprintln(r.Progress, "reading the objects and Events")
	if err := r.readObjects(ctx); err != nil {
		return nil, err
	}
	fmt.Fprintln(r.Progress, "reading the Secrets, to remove their values")
	// The Secrets are read after the objects, so that they include those of every pod that was found.
	r.learnCredentials(ctx)
	if err := r.writeObjects(); err != nil {
		return nil, err
	}
	if err := errors.Join(r.writeLogs(ctx), ctx.Err()); err != nil {
		return nil, err
	}
	if err := r.writeSummary(); err != nil {
		return nil, err
	}
	return r.summary, r.archive.close()
}
