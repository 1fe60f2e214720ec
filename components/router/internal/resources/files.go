package resources

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/components/router/internal/envoyconfig"
	"kingpost.io/kingpost/components/router/internal/routerconfig"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/workload"
)

const (
	configFile        = "config.yaml"
	envoyFolder       = "/etc/kingpost/envoy"
	certificateFolder = "/etc/kingpost/certificate"
	// envoyAuthorities is where Envoy's image keeps its own.
	envoyAuthorities = "/etc/ssl/certs/ca-certificates.crt"
)

var toolsFile = path.Base(routerconfig.ToolsPath)

func (d *drawing) routerConfig() (err error) {
	addresses := map[string]*url.URL{}
	for _, b := range d.plan.Backends {
		addresses[b.Name] = b.Address
	}
	d.router, err = routerconfig.Render(routerconfig.Input{Name: d.Name, Spec: &d.Spec, Addresses: addresses, Secret: d.secret, SeveralPods: d.scale.Most > 1})
	if err != nil {
		return err
	}
	if d.router.Confidential && d.Spec.Service.API != nil {
		return errors.New("spec.service.api: the API has no authentication, and would show the cache's password to anyone")
	}
	d.plan.Idle = append(d.plan.Idle, d.router.Idle...)
	d.routerFiles, err = d.addFiles("config", map[string]string{configFile: string(d.router.Config), toolsFile: string(d.router.Tools)}, d.router.Confidential)
	if err != nil {
		return fmt.Errorf("spec.config, spec.toolsDb and spec.vllmEndpoints: %w", err)
	}
	return nil
}

func (d *drawing) envoyConfig() error {
	in := envoyconfig.Input{
		Folder: envoyFolder, Address: "0.0.0.0", Port: d.ports.http.target, RouterPort: d.ports.grpc.target, RouterTLS: d.routerTLS,
		Callback: d.router.CallsModels, TrustIdentity: d.Spec.Envoy.TrustIdentityHeaders, Metrics: d.ports.metrics != nil,
		TimeoutSeconds: d.timeout(), MaxBody: routerconfig.MaxBodyMiB << 20,
	}
	if d.IPv6 {
		in.Address = "::"
	}
	if d.ports.https != nil {
		in.CertificateFolder = certificateFolder
	}
	authorities, found := map[string]string{}, map[string]envoyconfig.Backend{}
	for i, b := range d.plan.Backends {
		if b.Address == nil {
			continue
		}
		var err error
		if found[b.Name], err = d.backend(d.Spec.VLLMEndpoints[i], b.Address, authorities); err == nil {
			err = workload.CheckFiles(authorities)
		}
		if err != nil {
			return fmt.Errorf("%s.tls.caSecretRef: %w", b.Field, err)
		}
	}
	for _, target := range d.router.Targets {
		routed := envoyconfig.Target{Name: target.Name, Adapters: target.Adapters}
		for _, endpoint := range target.Endpoints {
			if backend, ok := found[endpoint]; ok {
				routed.Backends = append(routed.Backends, backend)
			}
		}
		in.Targets = append(in.Targets, routed)
	}
	files, err := envoyconfig.Render(in)
	if err != nil {
		return err
	}
	maps.Copy(files, authorities)
	if d.envoyFiles, err = d.addFiles("envoy-config", files, false); err != nil {
		return fmt.Errorf("spec.vllmEndpoints: %w", err)
	}
	return nil
}

// backend adds the authorities that the backend needs to files.
func (d *drawing) backend(e routerv1.Endpoint, address *url.URL, files map[string]string) (envoyconfig.Backend, error) {
	tls := ptr.Deref(e.Backend.TLS, routerv1.BackendTLS{})
	b := envoyconfig.Backend{
		Host: address.Hostname(), Name: cmp.Or(string(tls.ServerName), address.Hostname()), Weight: ptr.Deref(e.Weight, 1), TLS: address.Scheme == "https",
	}
	b.Port, _ = strconv.Atoi(address.Port())
	if !b.TLS || tls.InsecureSkipVerify {
		return b, nil
	}
	own, err := d.authorities(tls, b.Name)
	switch {
	case own != "":
		sum := sha256.Sum256([]byte(own))
		name := fmt.Sprintf("ca-%x.crt", sum[:5])
		files[name], b.CAFile = own, envoyFolder+"/"+name
	case d.Site.Bundle != "":
		b.CAFile = mergedBundle
	default:
		b.CAFile = envoyAuthorities
	}
	return b, err
}

// authorities returns those to trust for one backend, or "" for the usual ones. Only certificates are copied, so no
// key that shares their file reaches a ConfigMap.
func (d *drawing) authorities(tls routerv1.BackendTLS, name string) (string, error) {
	if ref := tls.CASecretRef; ref != nil {
		text, _, err := d.secret(*ref)
		if err == nil {
			if text, err = clusterconfig.CleanBundle(text); err == nil && text == "" {
				err = errors.New("holds no certificate")
			}
			return text, err
		} else if !ref.Optional {
			return "", err
		}
	}
	if strings.Contains(name+".", ".svc.") {
		if openshift := find[corev1.ConfigMap](d, "ConfigMap", "openshift-service-ca.crt"); openshift != nil {
			if text, _ := clusterconfig.CleanBundle(openshift.Data["service-ca.crt"]); text != "" {
				return text + d.Site.Bundle, nil
			}
		}
	}
	return "", nil
}

func (d *drawing) timeout() int32 { return ptr.Deref(d.Spec.Envoy.TimeoutSeconds, 600) }
