package resources

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	networkingv1 "k8s.io/api/networking/v1"
)

// portsOpenToAll returns the ports that the NetworkPolicy opens to anyone.
func portsOpenToAll(plan Plan) (open []int) {
	for _, rule := range objectsOf[networkingv1.NetworkPolicy](plan)[0].Spec.Ingress {
		for _, port := range rule.Ports {
			if len(rule.From) == 0 {
				open = append(open, port.Port.IntValue())
			}
		}
	}
	return open
}

func TestOnlyWhatTheSpecExposesIsOpenToAll(t *testing.T) {
	const ingress = `ingress: {enabled: true, hosts: [{paths: [%s]}]}`
	for spec, want := range map[string][]int{
		``:                                  nil,
		`service: {api: {}}`:                nil,
		`ingress: {hosts: [{paths: [{}]}]}`: nil,
		fmt.Sprintf(ingress, `{}`):          {8801},
		fmt.Sprintf(ingress, `{servicePort: 50051}`):                                            nil,
		fmt.Sprintf(ingress, `{servicePort: 9190}`):                                             {9190},
		fmt.Sprintf(ingress, `{}`) + `, service: {http: {port: 80, targetPort: 8000}, api: {}}`: {8000},
		`gateway: {existingRef: {name: edge}}`:                                                  {8801},
		`openshift: {routes: {enabled: true}}`:                                                  {8801},
		`openshift: {routes: {enabled: true, tls: {termination: reencrypt}}}`:                   {8443},
		`service: {type: LoadBalancer}`:                                                         {8801},
		`service: {type: NodePort}, networkPolicy: {from: [{ipBlock: {cidr: 10.0.0.0/8}}]}`:     nil,
	} {
		assert.Equal(t, want, portsOpenToAll(build(t, spec)), spec)
	}
	assert.Contains(t, build(t, fmt.Sprintf(ingress, `{servicePort: 50051}`)).IdleSettings[0], "the gRPC port admits only this namespace")
}
