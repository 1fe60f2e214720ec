package access

// Kafka 4.2 and 4.3 drop all of a mechanism's passwords from a broker that replays one user's removal before any other
// user's creation, as a broker may when it starts. A rotation or a deleted user would thus fail everybody's logins at
// the next restart. The broker replays the users in the order of a Java HashMap, which starts with the names whose
// String.hashCode is zero. So each mechanism has one user with such a name, which has no rights and is never removed.
var placeholders = map[string]Method{
	"kingpost_placeholder_256_aetepdne": Scram256,
	"kingpost_placeholder_512_aabdthbo": Scram512,
}

// AddPlaceholders adds those users, with a password that is derived from a secret.
func (d DesiredUsers) AddPlaceholders(secret []byte) {
	for name, method := range placeholders {
		derived := hmacOf(hashFor(Scram512), secret, name)
		d[name] = DesiredUser{Method: method, Salt: derived[:saltBytes], Password: derived[saltBytes:]}
	}
}

// IsPlaceholder reports whether a name is that of such a user. Its password has to be written before the others.
func IsPlaceholder(name string) bool { return placeholders[name] != "" }
