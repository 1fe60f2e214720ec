package engine

import (
	_ "embed" // for the script
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/pki"
	"kingpost.io/kingpost/components/streamline/internal/topics"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/conditions"
)

// Kafka's ports, beside the one for clients and access.PeerPort.
const (
	CertificatePort = 9093
	QuorumPort      = 9095
)

//go:embed kafka_start.sh
var kafkaStart []byte

// kafkaLogging puts the cause of a failed start where status can quote it: Kafka's last line is never the cause.
const kafkaLogging = `appender.out.type=Console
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

// A pod's address changes with each restart.
const javaSecurity = "networkaddress.cache.ttl=2\nnetworkaddress.cache.negative.ttl=1\n"

// kafka is Apache Kafka in KRaft mode. Its first three brokers are also its controllers.
type kafka struct{}

// Brokers stays within the limit even for a spec that is refused for passing it.
func (kafka) Brokers(asked *int32) (int32, conditions.State) {
	return min(ptr.Deref(asked, planner.Voters), planner.MaxBrokers), conditions.State{}
}

func (kafka) DefaultImage() clusterconfig.Image {
	return clusterconfig.Image{Name: "kafka", Default: "docker.io/apache/kafka:4.3.1"}
}

func (kafka) Quirks() topics.Quirks { return topics.Quirks{Replicated: true} }

func (kafka) Rules(asked []access.Rule) (given []access.Rule, unenforced []string) {
	for _, rule := range asked {
		if rule.Resource == "cluster" && rule.Operation == "delete" {
			unenforced = append(unenforced, fmt.Sprintf("%s (Kafka checks that on the topic)", rule))
		}
	}
	return asked, unenforced
}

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

func (kafka) Files(policy *access.Policy) (map[string][]byte, error) {
	var p properties
	peer, err := policy.Peers.Identity.ForJava()
	if err != nil {
		return nil, fmt.Errorf("the brokers' own certificate: %w", err)
	}
	for _, listener := range []string{"controller", "internal"} {
		p.tls(listener, peer, policy.Peers.Trusted, "RULE:^.*$/"+access.Admin+"/")
	}
	// The authorizer is always there, so that a rolling restart can switch authentication on.
	p.set("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
	superUsers, protocol := "User:"+access.Admin+";User:ANONYMOUS", "PLAINTEXT"
	if policy.TLS != nil {
		if protocol, err = "SSL", p.clientTLS(policy); err != nil {
			return nil, err
		}
	}
	if policy.Authentication {
		superUsers, protocol = "User:"+access.Admin, "SASL_"+protocol
		p.sasl(policy)
	}
	p.set("super.users", superUsers)
	p.set("listener.security.protocol.map", "CONTROLLER:SSL,INTERNAL:SSL,CERTIFICATE:SSL,CLIENT:"+protocol)
	p.set("controller.listener.names", "CONTROLLER")
	p.set("inter.broker.listener.name", "INTERNAL")
	p.set("auto.create.topics.enable", fmt.Sprint(policy.AutoCreateTopics))
	return map[string][]byte{
		"server.properties": []byte(p.String()), "start.sh": kafkaStart, "log4j2.properties": []byte(kafkaLogging), "java.security": []byte(javaSecurity),
	}, nil
}

func (p *properties) clientTLS(policy *access.Policy) error {
	server, err := policy.TLS.Server.ForJava()
	if err != nil {
		return fmt.Errorf("spec.tls.secretName: %w", err)
	}
	var trusted []byte
	if policy.TLS.Mutual {
		trusted = policy.TLS.ClientAuthorities
	}
	p.tls("client", server, trusted, "RULE:^.*$/ANONYMOUS/") // With SASL, the name comes from that.
	if policy.CertificatePort != 0 {
		// Either way the principal has an equals sign, so no authority can issue a super user.
		p.tls("certificate", server, policy.TLS.ClientAuthorities, `RULE:^(?:.*[^\\],)?CN=([^,]+)(?:,.*)?$/`+access.Principal("$1", access.Certificate)+"/,DEFAULT")
	}
	return nil
}

func (p *properties) sasl(policy *access.Policy) {
	const prefix, modules = "listener.name.client.", "org.apache.kafka.common.security."
	mechanisms := []string{string(access.Scram256), string(access.Scram512)}
	for _, mechanism := range mechanisms {
		p.set(prefix+strings.ToLower(mechanism)+".sasl.jaas.config", modules+"scram.ScramLoginModule required;")
	}
	if policy.TLS != nil {
		module := []string{modules + "plain.PlainLoginModule required"}
		for _, account := range policy.Accounts {
			module = append(module, "user_"+account.Name+"="+access.JAASValue(string(account.Password)))
		}
		p.set(prefix+"plain.sasl.jaas.config", strings.Join(module, " ")+";")
		mechanisms = slices.Concat(mechanisms, []string{string(access.Plain)})
	}
	p.set(prefix+"sasl.enabled.mechanisms", strings.Join(mechanisms, ","))
}
