// Package digest makes short hashes of values, for use in names and annotations.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// Of returns the first size bytes of the SHA-256 of a value's JSON, in hex. Stored names and annotations hold the
// result, so a change here would restart every broker.
func Of[T any](value T, size int) (string, error) {
	encoded, err := json.Marshal(value)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:size]), err
}
