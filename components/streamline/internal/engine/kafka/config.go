package kafka

import (
	_ "embed" // for the script
	"fmt"
	"slices"
	"strings"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/pki"
)

//go:embed start.sh
var startScript []byte

// loggingConfig writes the cause of a failed start to the termination log, from which the status quotes it. The last
// line that Kafka prints is never the cause.
const loggingConfig = `appender.out.type=Console
appender.out.name=out
appender.out.layout.type=PatternLayout
appender.out.layout.pattern=[%d] %p %m (%c)%n
appender.cause.type=File
appender.cause.name=cause
appender.cause.fileName=/dev/termination-log
appender.cause.layout.type=PatternLayout
appender.cause.layout.pattern=%m: %throwable{short.message}%n
rootLogger.level=${env:KINGPOST_LOG_LEVEL}
rootLogger.appenderRef.out.ref=out
logger.start.name=kafka.Kafka$
logger.start.level=error
logger.start.appenderRef.cause.ref=cause
logger.fault.name=org.apache.kafka.server.fault.ProcessTerminatingFaultHandler
logger.fault.level=error
logger.fault.appenderRef.cause.ref=cause
`

// javaSecurity keeps Java from caching a pod's address, which changes with each restart.
const javaSecurity = "networkaddress.cache.ttl=2\nnetworkaddress.cache.negative.ttl=1\n"

// properties is a file that Java reads.
type properties struct{ strings.Builder }

func (p *properties) set(key, value string) {
	fmt.Fprintf(p, "%s=%s\n", key, access.PropertyValue(value))
}

// tls sets up a listener. principal is the rule that names a client by its certificate.
func (p *properties) tls(listener string, identity pki.Pair, trusted []byte, principal string) {
	prefix := "listener.name." + listener + ".ssl."
	p.set(prefix+"keystore.type", "PEM")
	p.set(prefix+"keystore.key", string(identity.Key))
	p.set(prefix+"keystore.certificate.chain", string(identity.Certificate))
	if len(trusted) > 0 {
		p.set(prefix+"client.auth", "required")
		p.set(prefix+"truststore.type", "PEM")
		p.set(prefix+"truststore.certificates", string(trusted))
		p.set(prefix+"principal.mapping.rules", principal)
	}
}

// configFiles returns the files that a broker needs in its config Secret.
func configFiles(policy *access.Policy) (map[string][]byte, error) {
	var p properties
	peer, err := policy.Peers.Identity.ForJava()
	if err != nil {
		return nil, fmt.Errorf("the brokers' own certificate: %w", err)
	}
	for _, listener := range []string{"controller", "internal"} {
		p.tls(listener, peer, policy.Peers.Trusted, "RULE:^.*$/"+access.AdminUser+"/")
	}
	// The authorizer is always there, so that a rolling restart can switch authentication on.
	p.set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
	superUsers, protocol := "User:"+access.AdminUser+";User:ANONYMOUS", "PLAINTEXT"
	if policy.TLS != nil {
		protocol = "SSL"
		if err := p.clientTLS(policy); err != nil {
			return nil, err
		}
	}
	if policy.Authentication {
		superUsers, protocol = "User:"+access.AdminUser, "SASL_"+protocol
		p.sasl("client", policy.TLS != nil, policy.Accounts)
	}
	further, err := p.furtherListeners(policy)
	if err != nil {
		return nil, err
	}
	p.set("super.users", superUsers)
	p.set("listener.security.protocol.map", "CONTROLLER:SSL,INTERNAL:SSL,CERTIFICATE:SSL,CLIENT:"+protocol+further)
	p.set("controller.listener.names", "CONTROLLER")
	p.set("inter.broker.listener.name", "INTERNAL")
	p.set("auto.create.topics.enable", fmt.Sprint(policy.AutoCreateTopics))
	return map[string][]byte{
		"server.properties": []byte(p.String()),
		"start.sh":          startScript,
		"log4j2.properties": []byte(loggingConfig),
		"java.security":     []byte(javaSecurity),
	}, nil
}

// These rules name a client by its certificate.
var (
	// With SASL, the principal comes from the login.
	anonymousPrincipal = "RULE:^.*$/ANONYMOUS/"
	// Under this rule and under DEFAULT the principal has an equals sign, so no authority can issue a super user.
	certificatePrincipal = `RULE:^(?:.*[^\\],)?CN=([^,]+)(?:,.*)?$/` + access.Principal("$1", access.Certificate) +
		"/,DEFAULT"
)

func (p *properties) clientTLS(policy *access.Policy) error {
	server, err := policy.TLS.Server.ForJava()
	if err != nil {
		return fmt.Errorf("spec.tls.secretName: %w", err)
	}
	var trusted []byte
	if policy.TLS.Mutual {
		trusted = policy.TLS.ClientAuthorities
	}
	p.tls("client", server, trusted, anonymousPrincipal)
	if policy.CertificatePort != 0 {
		p.tls("certificate", server, policy.TLS.ClientAuthorities, certificatePrincipal)
	}
	return nil
}

func (p *properties) sasl(listener string, takesPlain bool, accounts []access.Account) {
	const modules = "org.apache.kafka.common.security."
	prefix := "listener.name." + listener + "."
	mechanisms := []string{string(access.Scram256), string(access.Scram512)}
	for _, mechanism := range mechanisms {
		p.set(prefix+strings.ToLower(mechanism)+".sasl.jaas.config", modules+"scram.ScramLoginModule required;")
	}
	if takesPlain {
		module := []string{modules + "plain.PlainLoginModule required"}
		for _, account := range accounts {
			module = append(module, "user_"+account.Name+"="+access.JAASValue(string(account.Password)))
		}
		p.set(prefix+"plain.sasl.jaas.config", strings.Join(module, " ")+";")
		mechanisms = slices.Concat(mechanisms, []string{string(access.Plain)})
	}
	p.set(prefix+"sasl.enabled.mechanisms", strings.Join(mechanisms, ","))
}
