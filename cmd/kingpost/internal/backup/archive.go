// Package backup saves a namespace's resources, Secrets and volumes, and restores them. Start at Take and Restore.
package backup

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

const (
	archiveKind = "KingpostBackup"
	// format is the version of the file that this release writes, and the newest that it reads.
	format = 1
	// maxArchiveBytes limits the file's JSON, before compression.
	maxArchiveBytes = 256 << 20
)

// Archive is what a backup's file holds, as JSON in gzip. It is a stored form.
type Archive struct {
	Header
	ID string `json:"id"`
	// Began is the time before the first snapshot.
	Began time.Time `json:"began"`
	Cold  bool      `json:"cold,omitempty"`

	Namespace Namespace `json:"namespace"`
	// Tenants holds, for each other namespace that uses a cluster in Namespace, the resources that name that cluster.
	Tenants []Namespace `json:"tenants,omitempty"`
	Volumes []Volume    `json:"volumes,omitempty"`
}

// Header is the part of an Archive that every format has.
type Header struct {
	Kind   string `json:"kind"`
	Format int    `json:"format"`
	// Release is the version of the command that wrote the file.
	Release string `json:"release"`
}

// Namespace holds a namespace's objects as the API server returned them.
type Namespace struct {
	Name        string            `json:"name"`
	UID         types.UID         `json:"uid"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`

	Resources []*unstructured.Unstructured `json:"resources,omitempty"`
	// Dependencies are the Secrets and ConfigMaps that the resources need.
	Dependencies []*unstructured.Unstructured `json:"dependencies,omitempty"`
}

// Volume is a claim and the snapshot of its volume.
type Volume struct {
	Claim    corev1.PersistentVolumeClaim `json:"claim"`
	Snapshot Snapshot                     `json:"snapshot"`
}

// Snapshot holds all that another cluster needs to use a snapshot.
type Snapshot struct {
	// Content is the name of the retained VolumeSnapshotContent.
	Content string `json:"content"`
	Driver  string `json:"driver"`
	// Handle is the snapshot's ID in the storage system.
	Handle string `json:"handle"`
	Class  string `json:"class,omitempty"`
	// Bytes is the least size of a volume that is restored from the snapshot, or zero if the driver has not told it.
	Bytes int64 `json:"bytes,omitempty"`
	// Annotations name the Secret with which the driver deletes the snapshot, if it needs one.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Write writes the file's contents.
func (a *Archive) Write(w io.Writer) error {
	text, err := a.encode()
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(w)
	_, err = compressed.Write(text)
	return errors.Join(err, compressed.Close())
}

// encode names the largest namespace if the archive is past the limit.
func (a *Archive) encode() ([]byte, error) {
	text, err := json.MarshalIndent(a, "", " ")
	if err != nil || len(text) <= maxArchiveBytes {
		return text, err
	}
	largest, most := "", 0
	for _, namespace := range a.namespaces() {
		if part, _ := json.Marshal(namespace); len(part) > most {
			largest, most = namespace.Name, len(part)
		}
	}
	return nil, fmt.Errorf("the objects take more than %d MiB, which is the limit of a backup; the namespace %s has the "+
		"most, and --skip-tenant leaves a tenant out", maxArchiveBytes>>20, largest)
}

var errForeign = errors.New("it is not a file from \"kingpost backup\"")

// Read reads a whole file, and returns an error unless it is a complete backup in a known format.
func Read(r io.Reader) (*Archive, error) {
	text, err := decompress(r)
	if err != nil {
		return nil, err
	}
	var header Header
	if err := json.Unmarshal(text, &header); err != nil {
		return nil, fmt.Errorf("%w: its contents are not a JSON object: %w", errForeign, err)
	}
	switch {
	case header.Kind != archiveKind || header.Format < 1:
		return nil, errForeign
	case header.Format > format:
		return nil, fmt.Errorf("it has format %d, and this release reads only up to format %d; restore it with "+
			"Kingpost %q or later", header.Format, format, header.Release)
	}
	archive := &Archive{}
	if err := json.Unmarshal(text, archive); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return archive, nil
}

func decompress(r io.Reader) ([]byte, error) {
	var text []byte
	reader, err := gzip.NewReader(r)
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(reader, maxArchiveBytes+1))
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("it is cut short")
	case errors.Is(err, gzip.ErrHeader) && reader == nil:
		return nil, fmt.Errorf("%w, which is compressed with gzip", errForeign)
	case err != nil:
		return nil, fmt.Errorf("it is damaged or unreadable: %w", err)
	case len(text) > maxArchiveBytes:
		return nil, fmt.Errorf("it holds more than %d MiB, which is the limit of a backup", maxArchiveBytes>>20)
	}
	return text, nil
}

// namespaces returns the backup's own namespace, and then its tenants.
func (a *Archive) namespaces() []Namespace { return append([]Namespace{a.Namespace}, a.Tenants...) }

func (n Namespace) objects() []*unstructured.Unstructured {
	return slices.Concat(n.Dependencies, n.Resources)
}
