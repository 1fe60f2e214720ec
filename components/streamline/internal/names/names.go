// Package names has the names of a cluster's and a user's objects. Users rely on each of these names.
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

const (
	// InstanceLabel holds the name of the cluster that an object belongs to.
	InstanceLabel = "app.kubernetes.io/instance"
	// ComponentLabel says what an object is for: broker, controller, credentials or connection.
	ComponentLabel = "app.kubernetes.io/component"
)

// Labels returns the labels of one of a cluster's objects. component is the value of ComponentLabel.
func Labels(cluster, component string) map[string]string {
	return map[string]string{"app.kubernetes.io/name": "streamline", InstanceLabel: cluster, ComponentLabel: component}
}

// Selector selects a cluster's pods. It must never change: Kubernetes refuses that on an existing StatefulSet.
func Selector(c *cluster) map[string]string { return Labels(c.Name, "broker") }

// Controllers returns the name of the StatefulSet of spec.controllers. The names of its pods, its claims and its other
// objects follow from that name as the brokers' follow from the cluster's.
func Controllers(c *cluster) string { return c.Name + "-controller" }

// ControllerSelector selects the pods of spec.controllers. It must never change either.
func ControllerSelector(c *cluster) map[string]string { return Labels(c.Name, "controller") }

// Pod returns the name of a broker's pod.
func Pod(c *cluster, broker int32) string { return fmt.Sprintf("%s-%d", c.Name, broker) }

// Claim returns the name of a broker's PersistentVolumeClaim.
func Claim(c *cluster, broker int32) string { return "data-" + Pod(c, broker) }

// Headless returns the name of the Service that gives each pod a host name.
func Headless(c *cluster) string { return c.Name + "-headless" }

// Port returns the port for clients.
func Port(c *cluster) int32 { return int32(cmp.Or(c.Spec.KafkaPort, 9092)) }

// Host returns the host name to which clients connect first.
func Host(c *cluster) string { return fmt.Sprintf("%s.%s.svc", c.Name, c.Namespace) }

// Domain returns the DNS domain of the pods' host names.
func Domain(c *cluster) string { return fmt.Sprintf("%s.%s.svc", Headless(c), c.Namespace) }

// PodHost returns a broker's own host name.
func PodHost(c *cluster, broker int32) string { return Pod(c, broker) + "." + Domain(c) }

// Hosts returns every host name that a client may use. pods is the brokers' own host name or a wildcard for them, and
// domain is the DNS domain of the Kubernetes cluster. localhost is for kubectl port-forward.
func Hosts(c *cluster, pods, domain string) []string {
	return []string{
		Host(c), Host(c) + "." + domain, c.Name + "." + c.Namespace, c.Name, pods, pods + "." + domain, "localhost",
	}
}

// Quorum returns the name of the ConfigMap that tells a broker with an empty volume which cluster to join.
func Quorum(c *cluster) string { return c.Name + "-quorum" }

// Admin returns the name of the Secret with the controller's own credentials.
func Admin(c *cluster) string { return c.Name + "-admin" }

// Authority returns the name of the Secret with the cluster's own certificate authority.
func Authority(c *cluster) string { return c.Name + "-cluster-ca" }

// BrokerCertificate returns the name of the Secret with the certificate that this authority gave the brokers.
func BrokerCertificate(c *cluster) string { return c.Name + "-broker-tls" }

// Trust returns the name of the ConfigMap with the authorities that signed the brokers' certificate.
func Trust(c *cluster) string { return c.Name + "-ca" }

// DefaultCredentials returns the name of the Secret that is generated for a user.
func DefaultCredentials(u *user) string { return u.Name + "-credentials" }

// Credentials returns the name of the Secret with a user's password or certificate.
func Credentials(u *user) string {
	return cmp.Or(string(u.Spec.Authentication.Credentials.SecretRef), DefaultCredentials(u))
}

// Certificate returns the name of the Secret with the certificate of a user who also has a password.
func Certificate(u *user) string { return u.Name + "-certificate" }

// Connection returns the name of the Secret that a user's applications mount.
func Connection(u *user) string { return u.Name + "-connection" }
