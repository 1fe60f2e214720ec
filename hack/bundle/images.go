package main

import (
	"fmt"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"

	"kingpost.io/kingpost/components"
	"kingpost.io/kingpost/pkg/clusterconfig"
)

// images returns every image that the release runs by default, Kingpost's own first.
func (o options) images() ([]olm.RelatedImage, error) {
	own, err := o.resolveImage("-image", o.image)
	if err != nil {
		return nil, err
	}
	images := []olm.RelatedImage{{Name: packageName, Image: own}}
	environment := clusterconfig.OwnEnvironment().Config()
	for _, c := range components.All() {
		for _, image := range c.Images {
			if environment.ImageFor(image) == "" {
				continue
			}
			pinned, err := o.resolveImage(image.EnvVar(), environment.ImageFor(image))
			if err != nil {
				return nil, err
			}
			images = append(images, olm.RelatedImage{Name: image.Name, Image: pinned})
		}
	}
	return images, nil
}

func hasDigest(image string) bool { return strings.Contains(image, "@") }

func parseImage(source, image string) (name.Reference, error) {
	ref, err := name.ParseReference(image)
	if err != nil {
		return nil, fmt.Errorf("%s: %q is not an image's name", source, image)
	}
	return ref, nil
}

// resolveImage checks an image's name and, with -digests, puts the image's digest in place of its tag. For an image
// with several architectures, that digest covers them all. source is the flag or variable to name in an error.
func (o options) resolveImage(source, image string) (string, error) {
	ref, err := parseImage(source, image)
	if err != nil || !o.digests || hasDigest(image) {
		return image, err
	}
	found, err := remote.Get(ref, remote.WithAuthFromKeychain(authn.DefaultKeychain))
	if err != nil {
		return "", fmt.Errorf("%s: find the digest of %s: %w", source, image, err)
	}
	return strings.TrimSuffix(image, ":"+ref.Identifier()) + "@" + found.Digest.String(), nil
}
