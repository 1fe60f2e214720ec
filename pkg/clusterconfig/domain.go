package clusterconfig

import (
	"cmp"
	"os"
	"regexp"
)

const (
	usualDomain = "cluster.local"
	// domainVariable names the domain for a pod whose DNS settings do not.
	domainVariable = "KUBERNETES_CLUSTER_DOMAIN"
)

// ClusterDomain returns the cluster's DNS domain.
func (s Config) ClusterDomain() string { return cmp.Or(s.Domain, usualDomain) }

// OwnSite returns what this process's environment says, with the domain that the kubelet gave its pod.
func OwnSite() Config {
	s := OwnEnvironment().Config()
	if s.Domain == "" && os.Getenv("KUBERNETES_SERVICE_HOST") != "" {
		resolver, _ := os.ReadFile("/etc/resolv.conf") // A pod with no such file has the usual domain.
		s.Domain = domainIn(string(resolver))
	}
	return s
}

// searchList matches how the kubelet starts that list: NAMESPACE.svc.DOMAIN, and then svc.DOMAIN.
var searchList = regexp.MustCompile(`(?m)^search[ \t]+\S+[ \t]+svc\.(\S+?)\.?(\s|$)`)

func domainIn(resolver string) string {
	if found := searchList.FindStringSubmatch(resolver); found != nil {
		return found[1]
	}
	return ""
}
