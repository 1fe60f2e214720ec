package clusterconfig

import (
	"strings"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// Mirrored returns the name under which to pull an image.
func (s Config) Mirrored(image string) string {
	full := qualified(image)
	var best platformv1.Mirror
	for _, m := range s.Images.Mirrors {
		if isBelow(full, m.Source) && len(m.Source) > len(best.Source) {
			best = m
		}
	}
	// A mirror can lie inside its own source. An image that is already there stays.
	if best.Source == "" || len(best.Mirror) > len(best.Source) && isBelow(full, best.Mirror) {
		return image
	}
	return string(best.Mirror) + full[len(best.Source):]
}

// qualified spells out the registry and the path that container runtimes assume for a short name.
func qualified(image string) string {
	const hub = "docker.io/"
	first, _, hasPath := strings.Cut(image, "/")
	if image != "" && (!hasPath || !strings.ContainsAny(first, ".:") && first != "localhost") {
		image = hub + image
	}
	if name, onHub := strings.CutPrefix(image, hub); onHub && !strings.Contains(name, "/") {
		return hub + "library/" + name
	}
	return image
}

// isBelow matches whole parts of a name, so that ghcr.io is no prefix of ghcr.io.example.com or of ghcr.io:5000.
func isBelow(image string, prefix platformv1.ImagePrefix) bool {
	rest, ok := strings.CutPrefix(image, string(prefix))
	if !ok || strings.HasPrefix(rest, "/") {
		return ok
	}
	return strings.Contains(string(prefix), "/") && (rest == "" || rest[0] == ':' || rest[0] == '@')
}
