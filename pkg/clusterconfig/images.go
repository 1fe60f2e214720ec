package clusterconfig

import (
	"cmp"
	"strings"
)

// imagePrefix is the convention by which OLM's tools find the images to mirror.
const imagePrefix = "RELATED_IMAGE_"

// Image is one that a pod runs unless its resource names another.
type Image struct {
	// Name is in lower case, with dashes.
	Name string
	// Default is empty if there is no image but the one that the variable names.
	Default string
}

// Variable returns the name of the environment variable that replaces the default.
func (i Image) Variable() string {
	return imagePrefix + strings.ToUpper(strings.ReplaceAll(i.Name, "-", "_"))
}

// Chosen returns what to run for an image, before any mirror.
func (s Config) Chosen(i Image) string { return cmp.Or(s.Replacements[i.Variable()], i.Default) }

func replacementsIn(env Environment) (found map[string]string) {
	for name, value := range env {
		if value = strings.TrimSpace(value); value != "" && strings.HasPrefix(name, imagePrefix) {
			if found == nil {
				found = map[string]string{}
			}
			found[name] = value
		}
	}
	return found
}
