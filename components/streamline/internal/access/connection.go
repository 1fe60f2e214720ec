package access

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"
)

// MountPath is where the file for librdkafka expects a connection Secret to be mounted. It cannot hold PEM itself.
const MountPath = "/etc/kafka"

// Connection is all that an application needs to use a cluster.
type Connection struct {
	Address string
	TLS     bool
	// Authorities vouch for the broker. With none, the client's own are used.
	Authorities []byte
	Login       Login
}

// Files returns the keys of a connection Secret: single values, and whole files for Java and for librdkafka.
func (c Connection) Files() map[string][]byte {
	files := map[string][]byte{}
	var java, rdkafka bytes.Buffer
	forJava := func(key, value string) { fmt.Fprintf(&java, "%s=%s\n", key, PropertyValue(value)) }
	forRdkafka := func(key, value string) {
		if breaksLine(value) {
			fmt.Fprintf(&rdkafka, "# This format cannot hold the value of %s.\n", key)
			return
		}
		fmt.Fprintf(&rdkafka, "%s=%s\n", key, value)
	}
	forAll := func(key, value string) {
		files[key] = []byte(value)
		forJava(key, value)
		forRdkafka(key, value)
	}
	pem := func(file, javaKey, rdkafkaKey string, content, inJava []byte) {
		files[file] = content
		forJava(javaKey, string(inJava))
		forRdkafka(rdkafkaKey, MountPath+"/"+file)
	}

	protocol := "PLAINTEXT"
	if c.TLS {
		protocol = "SSL"
	}
	if c.Login.UsesSASL() {
		protocol = "SASL_" + protocol
	}
	forAll("bootstrap.servers", c.Address)
	forAll("security.protocol", protocol)
	if c.Login.UsesSASL() {
		forAll("sasl.mechanism", string(c.Login.Method))
		files["username"], files["password"], files["sasl.jaas.config"] = []byte(c.Login.Name), c.Login.Password, []byte(jaas(c.Login))
		forJava("sasl.jaas.config", jaas(c.Login))
		forRdkafka("sasl.username", c.Login.Name)
		forRdkafka("sasl.password", string(c.Login.Password))
	}
	if len(c.Authorities) > 0 {
		forJava("ssl.truststore.type", "PEM")
		pem("ca.crt", "ssl.truststore.certificates", "ssl.ca.location", c.Authorities, c.Authorities)
	}
	if identity := c.Login.Identity; len(identity.Key) > 0 {
		javaKey := identity.Key
		if converted, err := identity.ForJava(); err == nil { // Java reads only PKCS #8, which cert-manager does not write by default.
			javaKey = converted.Key
		}
		forJava("ssl.keystore.type", "PEM")
		pem("tls.crt", "ssl.keystore.certificate.chain", "ssl.certificate.location", identity.Certificate, identity.Certificate)
		pem("tls.key", "ssl.keystore.key", "ssl.key.location", identity.Key, javaKey)
	}
	files["client.properties"], files["librdkafka.conf"] = java.Bytes(), rdkafka.Bytes()
	return files
}

// breaksLine reports whether a value would not come back whole from a line of librdkafka.conf, which has no escapes.
func breaksLine(value string) bool {
	return strings.ContainsAny(value, "\r\n\x00") || value != strings.TrimSpace(value)
}

// PasswordFlaw says why a password cannot be read back from librdkafka.conf and how to mend that, or returns "". The
// rules are those of kcat, for which the file is written.
func PasswordFlaw(password string) string {
	const longest = 511 - len("sasl.password=") // kcat reads no longer line.
	switch {
	case strings.ContainsAny(password, "\r\n"):
		return "has a line break, which librdkafka.conf cannot hold; store it without one, as printf or echo -n writes it"
	case breaksLine(password):
		return "starts or ends with white space, which librdkafka.conf cannot hold; store it without that"
	case strings.Contains(password, `\:`) || strings.Contains(password, `\=`):
		return "has a backslash before a colon or an equals sign, which kcat drops from librdkafka.conf; choose one without that"
	case len(password) > longest:
		return fmt.Sprintf("is longer than the %d bytes that kcat reads from librdkafka.conf; choose a shorter one", longest)
	}
	return ""
}

// SameCredentials reports whether the Files of two connections have the same mechanism and password.
func SameCredentials(a, b map[string][]byte) bool {
	return bytes.Equal(a["sasl.mechanism"], b["sasl.mechanism"]) && bytes.Equal(a["password"], b["password"])
}

func jaas(login Login) string {
	module := "scram.ScramLoginModule"
	if login.Method == Plain {
		module = "plain.PlainLoginModule"
	}
	return fmt.Sprintf(`org.apache.kafka.common.security.%s required username=%s password=%s;`, module, JAASValue(login.Name), JAASValue(string(login.Password)))
}

// JAASValue quotes text for an option of a login module.
func JAASValue(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(text) + `"`
}

// PropertyValue escapes text for a file that Java reads as Latin-1.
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
