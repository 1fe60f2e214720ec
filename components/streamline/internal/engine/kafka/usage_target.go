package kafka

import (
	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/access"
	"kingpost.io/kingpost/components/streamline/internal/credentials"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/usage"
	"kingpost.io/kingpost/components/streamline/internal/resources"
)

// These are the values of the label role in the metric on the ends of certificates.
const (
	brokersRole   = "brokers"
	peersRole     = "peers"
	authorityRole = "authority"
	userRole      = "user"
)

// usageTarget returns what the metrics on lag, records, disks and certificates are to cover.
func usageTarget(o observed, provided credentials.Result) usage.Target {
	if !resources.HasMetrics(o.Cluster) {
		return usage.Target{}
	}
	target := usage.Target{Enabled: true, Brokers: o.readyBrokersByID(), Certificates: usage.CertificateEnds{}}
	for _, tenant := range o.Cluster.Status.Tenants {
		if tenant.State == streamlinev1.TenantAdmitted || tenant.State == streamlinev1.TenantWithdrawn {
			target.Tenants = append(target.Tenants, tenant.Namespace)
		}
	}
	// A renewed certificate is of no use until the pods have it, so these are the certificates that they started with.
	isAdded := map[*access.Policy]bool{nil: true}
	for _, policy := range o.PodPolicies() {
		if !isAdded[policy] {
			addCertificates(target.Certificates, policy)
		}
		isAdded[policy] = true
	}
	for _, user := range provided.Users {
		target.Certificates.AddChain(userRole, user.Login.Name, user.Login.Identity.Certificate)
	}
	return target
}

// addCertificates has a line for each certificate in a pod's policy.
func addCertificates(ends usage.CertificateEnds, policy *access.Policy) {
	if policy.Peers != nil {
		ends.AddChain(peersRole, "", policy.Peers.Identity.Certificate)
	}
	if policy.TLS != nil {
		ends.AddChain(brokersRole, "", policy.TLS.Server.Certificate)
		ends.AddAuthorities(authorityRole, policy.TLS.Authorities)
		ends.AddAuthorities(authorityRole, policy.TLS.ClientAuthorities)
	}
}
