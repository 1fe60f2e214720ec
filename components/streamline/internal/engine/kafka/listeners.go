package kafka

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/listeners"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
)

// addListeners gives a broker its Services and routes from the moment that it is asked for until its pod is gone.
func (p plan) addListeners(b *resources.Builder) error {
	if err := listeners.Check(b.Cluster, names.Port(b.Cluster), certificatePort, quorumPort, access.PeerPort); err != nil {
		return err
	}
	brokers := max(p.size.Target, p.size.Pods)
	if pods := p.observed.Pods; len(pods) > 0 && !p.observed.isPreview {
		brokers = max(brokers, pods[len(pods)-1].ID+1)
	}
	return b.AddListeners(brokers)
}

// nameInKafka keeps a listener in spec.listeners apart from the brokers' own listeners.
func nameInKafka(l access.Listener) string { return "CLIENT-" + strings.ToUpper(l.Name) }

// listenerEnv tells start.sh of spec.listeners. Each word is NAME://:POD_PORT=HOST:PORT, where PORT may be a sum.
func listenerEnv(policy *access.Policy) []corev1.EnvVar {
	var words []string
	for _, l := range policy.Listeners {
		word := fmt.Sprintf("%s://:%d=%s:%d", nameInKafka(l), l.PodPort, l.Host, l.BrokerPort(0))
		if l.HasPortPerBroker {
			word += "+" + streamlinev1.BrokerPlaceholder
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return nil
	}
	return []corev1.EnvVar{{Name: "KINGPOST_FURTHER_LISTENERS", Value: strings.Join(words, " ")}}
}

// furtherListeners sets up spec.listeners. It returns their entries for listener.security.protocol.map, each after a
// comma.
func (p *properties) furtherListeners(policy *access.Policy) (protocols string, err error) {
	for _, l := range policy.Listeners {
		name, protocol := strings.ToLower(nameInKafka(l)), "PLAINTEXT"
		if l.TLS != nil {
			server, err := l.TLS.Server.ForJava()
			if err != nil {
				return "", fmt.Errorf("%s.secretName: %w", listeners.Field(l.Name), err)
			}
			principal := anonymousPrincipal
			if l.Takes(access.Certificate) {
				principal = certificatePrincipal
			}
			p.tls(name, server, l.TLS.ClientAuthorities, principal)
			protocol = "SSL"
		}
		if l.Authentication == streamlinev1.AuthenticationPassword {
			p.sasl(name, l.Takes(access.Plain), policy.Accounts)
			protocol = "SASL_" + protocol
		}
		protocols += "," + nameInKafka(l) + ":" + protocol
	}
	return protocols, nil
}
