package access

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"fmt"
	"hash"

	"k8s.io/utils/lru"
)

// ScramIterations is the number of times that a password is hashed. It is Kafka's default, and the lowest number that
// clients accept.
const ScramIterations = 4096

const saltBytes = 16

// Keys holds what a SCRAM server stores in place of a password. RFC 5802 defines the keys.
type Keys struct {
	Salt   []byte `json:"salt"`
	Stored []byte `json:"stored"`
	Server []byte `json:"server"`
}

// keyCache saves every reconcile of a cluster a few milliseconds of hashing for each user.
var keyCache = lru.New(10_000)

func hashFor(method Method) func() hash.Hash {
	if method == Scram256 {
		return sha256.New
	}
	return sha512.New
}

// SaltedPassword returns the salted hash from which SCRAM derives a password's keys.
func SaltedPassword(method Method, password, salt []byte) ([]byte, error) {
	newHash := hashFor(method)
	return pbkdf2.Key(newHash, string(password), salt, ScramIterations, newHash().Size())
}

// KeysFor returns the SCRAM keys of a password, for an account with the given method.
func KeysFor(method Method, password, salt []byte) (Keys, error) {
	cacheKey := sha256.Sum256(fmt.Appendf(nil, "%s %x %x", method, salt, password))
	if cached, ok := keyCache.Get(cacheKey); ok {
		keys, _ := cached.(Keys)
		return keys, nil
	}
	salted, err := SaltedPassword(method, password, salt)
	if err != nil {
		return Keys{}, err
	}
	newHash := hashFor(method)
	storedKey := newHash()
	storedKey.Write(hmacOf(newHash, salted, "Client Key"))
	keys := Keys{Salt: salt, Stored: storedKey.Sum(nil), Server: hmacOf(newHash, salted, "Server Key")}
	keyCache.Add(cacheKey, keys)
	return keys, nil
}

// NewAccount returns the account that accepts a login. It derives the salt and the proxy password from the secret seed,
// and not at random. So the same inputs always give the same files, and no broker restarts without need.
func NewAccount(login Login, seed []byte) (Account, error) {
	account := Account{Name: login.Name, Method: login.Method}
	password := login.Password
	if login.Method == Certificate {
		account.ProxyPassword = hex.EncodeToString(hmacOf(sha256.New, seed, "proxy "+login.Name))
		password = []byte(account.ProxyPassword)
	}
	salt := hmacOf(sha256.New, seed, "salt "+login.Name)[:saltBytes]
	var err error
	account.Keys, err = KeysFor(login.Method, password, salt)
	return account, err
}

func hmacOf(newHash func() hash.Hash, key []byte, text string) []byte {
	mac := hmac.New(newHash, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}
