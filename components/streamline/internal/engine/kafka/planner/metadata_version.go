package planner

import (
	"fmt"
	"regexp"
)

// MetadataVersion is the level of Kafka's feature metadata.version. Zero means that the version is unknown.
type MetadataVersion int16

// releaseVersions holds the highest metadata version of each Kafka release that Kingpost can run. The oldest is 4.2,
// because that is the first release whose voters join the quorum by themselves.
var releaseVersions = map[string]MetadataVersion{"4.2": 29, "4.3": 30}

// String returns the name of the version's release, such as "4.3", or "level 31" if the release is unknown.
func (v MetadataVersion) String() string {
	for release, version := range releaseVersions {
		if v == version {
			return release
		}
	}
	return fmt.Sprintf("level %d", int(v))
}

// ParseMetadataVersion is the inverse of String. It returns zero for any other text.
func ParseMetadataVersion(name string) MetadataVersion {
	version := releaseVersions[name]
	_, _ = fmt.Sscanf(name, "level %d", &version) // Any other name leaves the version unchanged.
	return version
}

var (
	// releaseInImage finds the release in an image whose tag follows Kafka's own numbering. For any other image, only
	// the running broker can tell its release.
	releaseInImage     = regexp.MustCompile(`^[^@]*:([234]\.\d+)\.\d+[^/@]*(@|$)`)
	unsupportedRelease = regexp.MustCompile(`^([23]\.|4\.[01]$)`)
)

// CheckVersions returns an error if a cluster whose metadata is at the current version cannot run spec.image or
// spec.metadataVersion. specVersion may be empty.
func CheckVersions(image, specVersion string, current MetadataVersion) error {
	var release string
	if match := releaseInImage.FindStringSubmatch(image); match != nil {
		release = match[1]
	}
	imageMax, isKnownRelease := releaseVersions[release]
	switch {
	case unsupportedRelease.MatchString(release):
		return fmt.Errorf("spec.image is Kafka %s, and the oldest metadata version that Kingpost runs is 4.2", release)
	case isKnownRelease && imageMax < current:
		return fmt.Errorf("spec.image is Kafka %s, which cannot read the cluster's metadata version, %s; "+
			"that cannot be lowered", release, current)
	case specVersion != "" && ParseMetadataVersion(specVersion) < current:
		return fmt.Errorf("spec.metadataVersion is %s, but the cluster's metadata version is %s, and cannot be lowered",
			specVersion, current)
	case isKnownRelease && imageMax < ParseMetadataVersion(specVersion):
		return fmt.Errorf("spec.metadataVersion is %s, but spec.image is only Kafka %s", specVersion, release)
	}
	return nil
}
