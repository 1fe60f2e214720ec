// Package config embeds the install: the CRDs of the Platform and the internal kinds, every account
// and role, and the manager.
package config

import "embed"

// FS holds the kustomize bases. The folder default builds on the others.
//
//go:embed crd default manager rbac
var FS embed.FS
