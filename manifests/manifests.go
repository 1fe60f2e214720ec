// Package manifests embeds one generated kustomize base for each component, and the handwritten base in controller/
// that they all build on.
package manifests

import "embed"

// FS holds the bases, each in a folder named after its component.
//
//go:embed */*.yaml
var FS embed.FS
