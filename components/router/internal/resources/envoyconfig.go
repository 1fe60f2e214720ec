package resources

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/backends"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	// envoyFolder is where Envoy's files are mounted.
	envoyFolder = "/etc/kingpost/envoy"
	// envoyImageCAFile holds the CA certificates that come with Envoy's image.
	envoyImageCAFile = "/etc/ssl/certs/ca-certificates.crt"
)

// timeoutSeconds returns spec.envoy.timeoutSeconds or its default.
func (b *builder) timeoutSeconds() int32 { return ptr.Deref(b.Spec.Envoy.TimeoutSeconds, 600) }

// addEnvoyConfig renders Envoy's file into a ConfigMap, together with the CA certificates for the backends.
func (b *builder) addEnvoyConfig() error {
	in := envoyconfig.Input{Address: "0.0.0.0", Metrics: b.ports.metrics != nil, TimeoutSeconds: b.timeoutSeconds()}
	if b.IPv6 {
		in.Address = "::"
	}
	files := map[string]string{}
	for i, resolved := range b.plan.Backends {
		if resolved.Address == nil {
			continue
		}
		backend, err := b.envoyBackend(b.Spec.VLLMEndpoints[i], resolved, files)
		if err == nil {
			err = workload.CheckDataSize(files)
		}
		if err != nil {
			return fmt.Errorf("%s.tls.caSecretRef: %w", resolved.Field, err)
		}
		in.Backends = append(in.Backends, backend)
	}
	var err error
	files[envoyconfig.File], err = envoyconfig.Render(in)
	if err != nil {
		return err
	}
	b.envoyFiles, err = b.addFilesAsConfigMap("envoy-config", files)
	if err != nil {
		return fmt.Errorf("spec.vllmEndpoints: %w", err)
	}
	return nil
}

// envoyBackend describes one endpoint to Envoy. It adds the CA certificates that the endpoint needs to caFiles.
func (b *builder) envoyBackend(
	endpoint routerv1.Endpoint, resolved backends.Backend, caFiles map[string]string,
) (envoyconfig.Backend, error) {
	tls, address := ptr.Deref(endpoint.Backend.TLS, routerv1.BackendTLS{}), resolved.Address
	port, _ := strconv.Atoi(address.Port()) // A resolved address always has a numeric port.
	backend := envoyconfig.Backend{
		Endpoint: endpoint.Name,
		Host:     address.Hostname(),
		Port:     port,
		Name:     cmp.Or(string(tls.ServerName), address.Hostname()),
		TLS:      address.Scheme == "https",
		Proxy:    b.proxyFor(resolved),
	}
	if !backend.TLS || tls.InsecureSkipVerify {
		return backend, nil
	}

	certificates, err := b.backendCAs(tls.CASecretRef, backend.Name)
	switch {
	case err != nil:
		return envoyconfig.Backend{}, err
	case certificates != "":
		sum := sha256.Sum256([]byte(certificates))
		file := fmt.Sprintf("ca-%x.crt", sum[:5])
		caFiles[file] = certificates
		backend.CAFile = envoyFolder + "/" + file
	case b.ClusterConfig.CABundle != "":
		backend.CAFile = mergedBundle
	default:
		backend.CAFile = envoyImageCAFile
	}
	return backend, nil
}

// backendCAs returns the CA certificates to trust for one backend, or "" if the default ones apply. It copies only
// certificates, so that a private key in the same file never reaches a ConfigMap.
func (b *builder) backendCAs(ref *routerv1.SecretKey, serverName string) (string, error) {
	if ref == nil {
		return b.openShiftServiceCAs(serverName), nil
	}
	value, _, err := b.secretValue(*ref)
	if err != nil && ref.Optional {
		return b.openShiftServiceCAs(serverName), nil
	}
	if err != nil {
		return "", err
	}
	certificates, err := clusterconfig.CleanBundle(value)
	if err == nil && certificates == "" {
		return "", errors.New("holds no certificate")
	}
	return certificates, err
}

// openShiftServiceCAs returns OpenShift's service CA and the Platform's CA bundle, if the server is a Service on
// OpenShift. Otherwise it returns "".
func (b *builder) openShiftServiceCAs(serverName string) string {
	if !strings.Contains(serverName+".", ".svc.") {
		return ""
	}
	configMap := b.readConfigMap("openshift-service-ca.crt")
	if configMap == nil {
		return ""
	}
	serviceCA, _ := clusterconfig.CleanBundle(configMap.Data["service-ca.crt"])
	if serviceCA == "" {
		return ""
	}
	return serviceCA + b.ClusterConfig.CABundle
}
