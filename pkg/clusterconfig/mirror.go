package clusterconfig

import (
	"strings"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
)

// Mirrored returns the name under which to pull an image. It uses the mirror with the longest matching source, and
// returns the image unchanged if no source matches.
func (c Config) Mirrored(image string) string {
	fullName := fullyQualified(image)
	var best platformv1.Mirror
	for _, m := range c.Images.Mirrors {
		if hasImagePrefix(fullName, m.Source) && len(m.Source) > len(best.Source) {
			best = m
		}
	}
	// A mirror can lie inside its own source, as quay.io/copy does in quay.io. Its images must not be rewritten again.
	alreadyMirrored := len(best.Mirror) > len(best.Source) && hasImagePrefix(fullName, best.Mirror)
	if best.Source == "" || alreadyMirrored {
		return image
	}
	return string(best.Mirror) + fullName[len(best.Source):]
}

// fullyQualified adds the registry and the path that container runtimes assume for a short name.
func fullyQualified(image string) string {
	const dockerHub = "docker.io/"
	first, _, hasPath := strings.Cut(image, "/")
	hasRegistry := hasPath && (strings.ContainsAny(first, ".:") || first == "localhost")
	if image != "" && !hasRegistry {
		image = dockerHub + image
	}
	if name, onHub := strings.CutPrefix(image, dockerHub); onHub && !strings.Contains(name, "/") {
		return dockerHub + "library/" + name
	}
	return image
}

// hasImagePrefix matches only whole parts of a name: ghcr.io is no prefix of ghcr.io.example.com or of ghcr.io:5000.
func hasImagePrefix(image string, prefix platformv1.ImagePrefix) bool {
	rest, found := strings.CutPrefix(image, string(prefix))
	if !found {
		return false
	}
	if strings.HasPrefix(rest, "/") {
		return true
	}
	// A prefix with a path may be the whole repository, which only a tag or a digest follows.
	hasPath := strings.Contains(string(prefix), "/")
	return hasPath && (rest == "" || rest[0] == ':' || rest[0] == '@')
}
