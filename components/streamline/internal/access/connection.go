package access

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"

	"kingpost.io/kingpost/components/streamline/internal/pki"
)

// MountPath is where librdkafka.conf expects the connection Secret to be mounted. That file cannot hold PEM, so it
// refers to the certificates by their paths.
const MountPath = "/etc/kafka"

// Connection is everything that an application needs to connect to a cluster.
type Connection struct {
	// keyPrefix starts the keys under which the files are stored.
	keyPrefix string

	Address string
	TLS     bool
	// Authorities holds the CA certificates that verify the broker. If it is empty, the client uses its own CAs.
	Authorities []byte
	Login       Login
	// Prefix starts the names of a tenant's topics, groups and transactional IDs. It is empty for any other user.
	Prefix string
}

// Files returns the data of a connection Secret: single values, and whole configuration files for Java clients and for
// librdkafka.
func (c Connection) Files() map[string][]byte {
	secret := &connectionSecret{files: map[string][]byte{}, pathPrefix: MountPath + "/" + c.keyPrefix}
	secret.setEverywhere("bootstrap.servers", c.Address)
	secret.setEverywhere("security.protocol", c.securityProtocol())
	if c.Login.UsesSASL() {
		secret.addSASL(c.Login)
	}
	if len(c.Authorities) > 0 {
		secret.addAuthorities(c.Authorities)
	}
	if len(c.Login.Identity.Key) > 0 {
		secret.addClientCertificate(c.Login.Identity)
	}
	if c.Prefix != "" {
		secret.files["prefix"] = []byte(c.Prefix)
	}
	secret.files["client.properties"] = secret.java.Bytes()
	secret.files["librdkafka.conf"] = secret.librdkafka.Bytes()
	return secret.files
}

func (c Connection) securityProtocol() string {
	protocol := "PLAINTEXT"
	if c.TLS {
		protocol = "SSL"
	}
	if c.Login.UsesSASL() {
		return "SASL_" + protocol
	}
	return protocol
}

// connectionSecret collects the data of a connection Secret.
type connectionSecret struct {
	files            map[string][]byte
	java, librdkafka bytes.Buffer
	// pathPrefix makes a key into the path of its mounted file.
	pathPrefix string
}

func (s *connectionSecret) setForJava(key, value string) {
	fmt.Fprintf(&s.java, "%s=%s\n", key, PropertyValue(value))
}

func (s *connectionSecret) setForLibrdkafka(key, value string) {
	if !fitsLibrdkafkaLine(value) {
		fmt.Fprintf(&s.librdkafka, "# This format cannot hold the value of %s.\n", key)
		return
	}
	fmt.Fprintf(&s.librdkafka, "%s=%s\n", key, value)
}

// setEverywhere stores a setting under its own key, and in both configuration files.
func (s *connectionSecret) setEverywhere(key, value string) {
	s.files[key] = []byte(value)
	s.setForJava(key, value)
	s.setForLibrdkafka(key, value)
}

func (s *connectionSecret) addSASL(login Login) {
	s.setEverywhere("sasl.mechanism", string(login.Method))
	s.files["username"] = []byte(login.Name)
	s.files["password"] = login.Password
	s.files["sasl.jaas.config"] = []byte(jaasConfig(login))
	s.setForJava("sasl.jaas.config", jaasConfig(login))
	s.setForLibrdkafka("sasl.username", login.Name)
	s.setForLibrdkafka("sasl.password", string(login.Password))
}

func (s *connectionSecret) addAuthorities(authorities []byte) {
	s.files["ca.crt"] = authorities
	s.setForJava("ssl.truststore.type", "PEM")
	s.setForJava("ssl.truststore.certificates", string(authorities))
	s.setForLibrdkafka("ssl.ca.location", s.pathPrefix+"ca.crt")
}

func (s *connectionSecret) addClientCertificate(identity pki.Pair) {
	// Java reads keys only in PKCS #8, which cert-manager does not write by default.
	javaKey := identity.Key
	if converted, err := identity.ForJava(); err == nil {
		javaKey = converted.Key
	}
	s.files["tls.crt"] = identity.Certificate
	s.files["tls.key"] = identity.Key
	s.setForJava("ssl.keystore.type", "PEM")
	s.setForJava("ssl.keystore.certificate.chain", string(identity.Certificate))
	s.setForJava("ssl.keystore.key", string(javaKey))
	s.setForLibrdkafka("ssl.certificate.location", s.pathPrefix+"tls.crt")
	s.setForLibrdkafka("ssl.key.location", s.pathPrefix+"tls.key")
}

// fitsLibrdkafkaLine reports whether a value can be read back unchanged from librdkafka.conf, which has no escapes.
func fitsLibrdkafkaLine(value string) bool {
	return !strings.ContainsAny(value, "\r\n\x00") && value == strings.TrimSpace(value)
}

// PasswordProblem says why a password cannot be read back from librdkafka.conf, and what to do about it. The text
// continues a sentence that starts with "the password". It is empty if there is no problem.
//
// The limits are those of kcat, for which the file is written.
func PasswordProblem(password string) string {
	const maxKcatLine = 511
	const maxLength = maxKcatLine - len("sasl.password=")
	switch {
	case strings.ContainsAny(password, "\r\n"):
		return "has a line break, which librdkafka.conf cannot hold; " +
			"store it without one, as printf or echo -n writes it"
	case !fitsLibrdkafkaLine(password):
		return "starts or ends with white space, which librdkafka.conf cannot hold; store it without that"
	case strings.Contains(password, `\:`) || strings.Contains(password, `\=`):
		return "has a backslash before a colon or an equals sign, which kcat drops from librdkafka.conf; " +
			"choose one without that"
	case len(password) > maxLength:
		return fmt.Sprintf("is longer than the %d bytes that kcat reads from librdkafka.conf; choose a shorter one",
			maxLength)
	}
	return ""
}

// SameCredentials reports whether two results of Connection.Files have the same SASL mechanism and password.
func SameCredentials(a, b map[string][]byte) bool {
	return secretValue(a, "sasl.mechanism") == secretValue(b, "sasl.mechanism") &&
		secretValue(a, "password") == secretValue(b, "password")
}

func jaasConfig(login Login) string {
	module := "scram.ScramLoginModule"
	if login.Method == Plain {
		module = "plain.PlainLoginModule"
	}
	return fmt.Sprintf(`org.apache.kafka.common.security.%s required username=%s password=%s;`,
		module, JAASValue(login.Name), JAASValue(string(login.Password)))
}

// JAASValue quotes text for use as an option of a Java login module.
func JAASValue(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(text) + `"`
}

// PropertyValue escapes text for use as a value in a properties file, which Java reads as Latin-1.
func PropertyValue(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '\\':
			out.WriteString(`\\`)
		case unit == '\n':
			out.WriteString(`\n`)
		case unit < ' ' || unit > '~':
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteByte(byte(unit))
		}
	}
	return out.String()
}
