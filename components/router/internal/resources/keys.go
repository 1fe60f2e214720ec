package resources

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/processorconfig"
)

const (
	// GeneratedKeyEntry is the entry of a client's generated Secret that holds the key.
	GeneratedKeyEntry = "key"
	// secondarySuffix ends the name of the entry that holds a client's second key.
	secondarySuffix = ".secondary"
	maxKeyBytes     = 8 << 10
)

// GeneratedKeySecret returns the Secret for a client whose key Kingpost generates. It has no data: the controller
// writes the key once, outside the plan, so that neither a repair nor a change of the spec can replace it.
func GeneratedKeySecret(r *routerv1.SemanticRouter, client routerv1.Label) *corev1.Secret {
	b := builder{SemanticRouter: r}
	return &corev1.Secret{ObjectMeta: b.objectMeta(r.Name + "-client-" + string(client))}
}

// KeyRef returns the Secret's entry that holds a client's key, whether Kingpost generates that or not.
func KeyRef(r *routerv1.SemanticRouter, client routerv1.Client) routerv1.RequiredSecretKey {
	if client.KeySecretRef != nil {
		return *client.KeySecretRef
	}
	name := routerv1.ObjectName(GeneratedKeySecret(r, client.Name).Name)
	return routerv1.RequiredSecretKey{Name: name, Key: GeneratedKeyEntry}
}

// keyEntries returns the entries of a Secret that hold a client's first and second key.
func keyEntries(entry string) []string { return []string{entry, entry + secondarySuffix} }

// KeysIn returns the usable keys that a Secret holds for a client's entry. secret may be nil.
func KeysIn(secret *corev1.Secret, entry string) (keys []string) {
	if secret == nil {
		return nil
	}
	for _, name := range keyEntries(entry) {
		if key, err := keyIn(secret, name); err == nil {
			keys = append(keys, key)
		}
	}
	return keys
}

// clientKeyDigests returns the digests of a client's keys. An error starts with the name of the client's field.
func (b *builder) clientKeyDigests(client routerv1.Client) ([]string, error) {
	field, entry, secret := "name", GeneratedKeyEntry, b.GeneratedKeys[client.Name]
	if ref := client.KeySecretRef; ref != nil {
		field, entry = "keySecretRef", ref.Key
		var err error
		if secret, err = b.secretWith(*ref); err != nil {
			return nil, fmt.Errorf("%s: %w", field, err)
		}
		// A client that was renamed can name the Secret of its old name, which must then not be pruned.
		oldName, hasPrefix := strings.CutPrefix(secret.Name, b.Name+"-client-")
		if hasPrefix && metav1.IsControlledBy(secret, b.SemanticRouter) {
			b.addKeySecret(routerv1.Label(oldName))
		}
	} else {
		b.addKeySecret(client.Name)
	}
	if secret == nil { // The key has not been generated yet.
		return nil, nil
	}

	var digests []string
	for _, name := range keyEntries(entry) {
		if name != entry && strings.TrimSpace(string(secret.Data[name])) == "" {
			continue
		}
		key, err := keyIn(secret, name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", field, err)
		}
		digests = append(digests, processorconfig.KeyDigest(key))
	}
	slices.Sort(digests) // Swapping the two keys rolls no pod.
	return slices.Compact(digests), nil
}

// addKeySecret adds a client's generated Secret to the plan, unless it is there.
func (b *builder) addKeySecret(client routerv1.Label) {
	if secret := GeneratedKeySecret(b.SemanticRouter, client); !slices.Contains(b.plan.KeySecrets, secret.Name) {
		b.plan.KeySecrets = append(b.plan.KeySecrets, secret.Name)
		b.add(secret)
	}
}

// secretWith returns the Secret that a reference names, if it has the entry, and salts the processor's file with it.
func (b *builder) secretWith(ref routerv1.RequiredSecretKey) (*corev1.Secret, error) {
	secret := b.readSecret(ref.Name)
	if secret == nil {
		return nil, fmt.Errorf("there is no Secret %s", ref.Name)
	}
	if _, exists := secret.Data[ref.Key]; !exists {
		return nil, fmt.Errorf("the Secret %s has no key %s", ref.Name, ref.Key)
	}
	if salt := string(secret.UID); !slices.Contains(b.processor.Salts, salt) {
		b.processor.Salts = append(b.processor.Salts, salt)
	}
	return secret, nil
}

// apiKey returns the key that a reference names.
func (b *builder) apiKey(ref routerv1.RequiredSecretKey) (string, error) {
	secret, err := b.secretWith(ref)
	if err != nil {
		return "", err
	}
	return keyIn(secret, ref.Key)
}

// keyIn returns an API key from a Secret, without what an editor or a shell puts around it. No error quotes the key.
func keyIn(secret *corev1.Secret, entry string) (string, error) {
	key := strings.TrimSpace(strings.TrimPrefix(string(secret.Data[entry]), "\ufeff"))
	var problem string
	switch {
	case key == "":
		problem = "is empty"
	case len(key) > maxKeyBytes:
		problem = fmt.Sprintf("is longer than %d bytes", maxKeyBytes)
	case !utf8.ValidString(key) || strings.Contains(key, "\x00"):
		problem = "is not text in UTF-8; save it without UTF-16"
	case strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }):
		problem = `must be one word of printable ASCII, with no "Bearer" before it`
	default:
		return key, nil
	}
	return "", fmt.Errorf("the entry %s of the Secret %s %s", entry, secret.Name, problem)
}

// password returns the password that a reference names, without a line break at its end.
func (b *builder) password(ref routerv1.RequiredSecretKey) (string, error) {
	secret, err := b.secretWith(ref)
	if err != nil {
		return "", err
	}
	password := strings.TrimRight(strings.TrimPrefix(string(secret.Data[ref.Key]), "\ufeff"), "\r\n")
	if password == "" || !utf8.ValidString(password) {
		return "", errors.New("the password must be text in UTF-8, and not empty")
	}
	return password, nil
}
