// Package digest names a value after its content.
package digest

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// Of returns, in hex, the first bytes of a hash of a value's JSON. Stored names and annotations hold the result, so a
// change here would restart every broker.
func Of[T any](value T, bytes int) (string, error) {
	encoded, err := json.Marshal(value)
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:bytes]), err
}
