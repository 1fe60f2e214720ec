package resources

import (
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"kingpost.io/kingpost/components/router/internal/routerconfig"
)

// noteNewerImage records that the router's image is, or may become, a newer release than the format of its file.
func (b *builder) noteNewerImage() error {
	image := b.routerImage()
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(path.Base(name), ":")
	if !hasTag && !hasDigest {
		tag = "latest"
	}
	field := "spec.image.tag"
	if b.Spec.Image.Tag == "" || b.Spec.Image.Tag == routerconfig.Release {
		field = "the Platform's replacement for the router's image"
	}
	const effect = ", but the router's file is written for " + routerconfig.Release +
		", and a newer router may refuse or ignore parts of it"
	release, err := version.ParseGeneric(tag)
	switch {
	case tag == "latest" || tag == "main":
		b.noteIdle(field + ": " + tag + " follows the router's newest code" + effect)
	case err == nil && release.GreaterThan(version.MustParseGeneric(routerconfig.Release)):
		b.noteIdle(field + ": " + tag + " is a newer release" + effect)
	}
	return nil
}
