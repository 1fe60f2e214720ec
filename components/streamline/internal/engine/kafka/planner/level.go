package planner

import (
	"fmt"
	"regexp"
)

// MetadataVersion is a metadata version, as Kafka numbers them. Zero is unknown.
type MetadataVersion int16

// levels has the last level of each release that Kingpost can run. The first is the first whose voters join by themselves.
var levels = map[string]MetadataVersion{"4.2": 29, "4.3": 30}

func (l MetadataVersion) String() string {
	for name, level := range levels {
		if l == level {
			return name
		}
	}
	return fmt.Sprintf("level %d", int(l))
}

// ParseMetadataVersion undoes String.
func ParseMetadataVersion(name string) MetadataVersion {
	level := levels[name]
	_, _ = fmt.Sscanf(name, "level %d", &level)
	return level
}

var (
	// release matches a tag in Kafka's own numbering. Of any other image, only the broker can tell.
	release    = regexp.MustCompile(`^[^@]*:([234]\.\d+)\.\d+[^/@]*(@|$)`)
	oldRelease = regexp.MustCompile(`^([23]\.|4\.[01]$)`)
)

// CheckVersions refuses an image or a metadata version that the cluster cannot take. asked may be empty.
func CheckVersions(image, asked string, has MetadataVersion) error {
	var version string
	if match := release.FindStringSubmatch(image); match != nil {
		version = match[1]
	}
	switch newest := levels[version]; {
	case oldRelease.MatchString(version):
		return fmt.Errorf("spec.image is Kafka %s, and the oldest metadata version that Kingpost runs is 4.2", version)
	case newest != 0 && newest < has:
		return fmt.Errorf("spec.image is Kafka %s, which cannot read the cluster's metadata version, %s; that cannot be lowered", version, has)
	case asked != "" && ParseMetadataVersion(asked) < has:
		return fmt.Errorf("spec.metadataVersion is %s, but the cluster's metadata version is %s, and cannot be lowered", asked, has)
	case newest != 0 && newest < ParseMetadataVersion(asked):
		return fmt.Errorf("spec.metadataVersion is %s, but spec.image is only Kafka %s", asked, version)
	}
	return nil
}
