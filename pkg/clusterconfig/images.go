package clusterconfig

import (
	"cmp"
	"strings"
)

// relatedImagePrefix starts the names of the environment variables in which OLM's tools look for images to mirror.
const relatedImagePrefix = "RELATED_IMAGE_"

// Image is an image that a pod runs unless the user's resource names another.
type Image struct {
	// Name identifies the image. It is in lower case, with dashes between words.
	Name string
	// Default is the image to run unless the environment variable replaces it. If it is empty, only that variable can
	// supply an image.
	Default string
}

// EnvVar returns the name of the environment variable that replaces the default.
func (i Image) EnvVar() string {
	return relatedImagePrefix + strings.ToUpper(strings.ReplaceAll(i.Name, "-", "_"))
}

// ImageFor returns the image from the environment variable, or else the default. It applies no mirror.
func (c Config) ImageFor(image Image) string {
	return cmp.Or(c.ImageOverrides[image.EnvVar()], image.Default)
}
