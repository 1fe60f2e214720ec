package clusterconfig

import (
	"cmp"
	"regexp"
)

const (
	defaultDomain = "cluster.local"
	// domainEnvVar names the cluster's domain for a pod whose DNS settings do not show it.
	domainEnvVar = "KUBERNETES_CLUSTER_DOMAIN"
)

// ClusterDomain returns the cluster's DNS domain.
func (c Config) ClusterDomain() string { return cmp.Or(c.Domain, defaultDomain) }

// kubeletSearchList matches the start of the search list that the kubelet writes to a pod's /etc/resolv.conf:
// NAMESPACE.svc.DOMAIN, and then svc.DOMAIN. Its first group is the domain.
var kubeletSearchList = regexp.MustCompile(`(?m)^search[ \t]+\S+[ \t]+svc\.(\S+?)\.?(\s|$)`)

// domainFromResolvConf returns the cluster's domain, or "" if the content is not as the kubelet writes it.
func domainFromResolvConf(content string) string {
	if match := kubeletSearchList.FindStringSubmatch(content); match != nil {
		return match[1]
	}
	return ""
}
