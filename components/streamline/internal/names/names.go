// Package names says what the objects of a cluster and its users are called. Users rely on each of these.
package names

import (
	"cmp"
	"fmt"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
)

type (
	cluster = streamlinev1.StreamlineCluster
	user    = streamlinev1.StreamlineUser
)

// ComponentLabel tells the kinds of Secret apart.
const ComponentLabel = "app.kubernetes.io/component"

// Labels are those of an object that plays a part in the cluster of a name.
func Labels(cluster, part string) map[string]string {
	return map[string]string{"app.kubernetes.io/name": "streamline", "app.kubernetes.io/instance": cluster, ComponentLabel: part}
}

// Pod is a broker's.
func Pod(c *cluster, broker int32) string { return fmt.Sprintf("%s-%d", c.Name, broker) }

// Claim is a broker's.
func Claim(c *cluster, broker int32) string { return "data-" + Pod(c, broker) }

// Headless is the Service that gives each pod a name.
func Headless(c *cluster) string { return c.Name + "-headless" }

// Port is the one for clients.
func Port(c *cluster) int32 { return int32(cmp.Or(c.Spec.KafkaPort, 9092)) }

// Host is the name to which clients are sent.
func Host(c *cluster) string { return fmt.Sprintf("%s.%s.svc", c.Name, c.Namespace) }

// Domain is the one in which each pod has a name.
func Domain(c *cluster) string { return fmt.Sprintf("%s.%s.svc", Headless(c), c.Namespace) }

// PodHost is a broker's own name.
func PodHost(c *cluster, broker int32) string { return Pod(c, broker) + "." + Domain(c) }

// Hosts are all names that a client may use, once the engine is chosen. domain is that of the Kubernetes cluster, and
// localhost is for kubectl port-forward.
func Hosts(c *cluster, domain string) []string {
	pods := PodHost(c, 0)
	if cmp.Or(c.Status.Engine, c.Spec.Engine) == streamlinev1.EngineKafka {
		pods = "*." + Domain(c)
	}
	return []string{Host(c), Host(c) + "." + domain, c.Name + "." + c.Namespace, c.Name, pods, pods + "." + domain, "localhost"}
}

// Quorum is the ConfigMap that tells a Kafka broker with an empty disk what to join.
func Quorum(c *cluster) string { return c.Name + "-quorum" }

// Admin is the Secret with the controller's login.
func Admin(c *cluster) string { return c.Name + "-admin" }

// Authority is the Secret with the cluster's own certificate authority.
func Authority(c *cluster) string { return c.Name + "-cluster-ca" }

// BrokerCertificate is the Secret with the certificate that this authority gave the brokers.
func BrokerCertificate(c *cluster) string { return c.Name + "-broker-tls" }

// Trust is the ConfigMap with the authorities that vouch for the brokers.
func Trust(c *cluster) string { return c.Name + "-ca" }

// DefaultCredentials is the Secret that is generated for a user.
func DefaultCredentials(u *user) string { return u.Name + "-credentials" }

// Credentials is the Secret with a user's password or certificate.
func Credentials(u *user) string {
	return cmp.Or(string(u.Spec.Authentication.Credentials.SecretRef), DefaultCredentials(u))
}

// Certificate is the Secret with the certificate of a user who has a password too.
func Certificate(u *user) string { return u.Name + "-certificate" }

// Connection is the Secret for an application to mount.
func Connection(u *user) string { return u.Name + "-connection" }
