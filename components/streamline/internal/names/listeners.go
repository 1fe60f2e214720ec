package names

// ListenerService returns the name of a listener's Service, and of its route. target is a broker's number, or
// "bootstrap".
func ListenerService(c *cluster, listener, target string) string {
	return c.Name + "-" + listener + "-" + target
}

// ListenerCertificate returns the name of the Secret with the certificate that the cluster's authority gave a listener.
func ListenerCertificate(c *cluster, listener string) string {
	return c.Name + "-" + listener + "-listener-tls"
}
