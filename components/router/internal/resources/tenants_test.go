package resources

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	platformv1 "kingpost.io/kingpost/apis/platform/v1alpha1"
	"kingpost.io/kingpost/pkg/clusterconfig"
	"kingpost.io/kingpost/pkg/lookup/lookuptest"
	"kingpost.io/kingpost/tests/doubles/openai"
)

func drawOn(t *testing.T, s clusterconfig.Config, spec string) Plan {
	s.Namespace = "home"
	plan, err := Draw(router(t, spec), Surroundings{Site: s, Finder: lookuptest.Objects{}})
	require.NoError(t, err)
	return plan
}

// portsOpenToAll reads the NetworkPolicy.
func portsOpenToAll(plan Plan) (open []int) {
	for _, rule := range all[networkingv1.NetworkPolicy](plan)[0].Spec.Ingress {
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
		assert.Equal(t, want, portsOpenToAll(draw(t, spec)), spec)
	}
	assert.Contains(t, draw(t, fmt.Sprintf(ingress, `{servicePort: 50051}`)).Idle[0], "the gRPC port admits only this namespace")
}

func variablesOf(c corev1.Container) map[string]string {
	values := map[string]string{}
	for _, v := range c.Env {
		if values[v.Name] = v.Value; v.ValueFrom != nil {
			values[v.Name] = "from " + v.ValueFrom.SecretKeyRef.Name
		}
	}
	return values
}

const downloads = `config: {semantic_cache: {}}`

func TestTheProxysPasswordReachesOnlyADownloadThatItIsSharedWith(t *testing.T) {
	for _, address := range []platformv1.ProxyURL{"http://me:hunter2@proxy.test:3128", "me:hunter2@proxy.test:3128", "http://hunter2@proxy.test:3128/"} {
		s := clusterconfig.Config{Proxy: platformv1.Proxy{HTTPSProxy: address}}
		plan := drawOn(t, s, downloads)
		assert.NotContains(t, asJSON(t, plan.Objects)+asJSON(t, filesOf(plan)), "hunter2")
		assert.Equal(t, "http://proxy.test:3128", variablesOf(podOf(plan).InitContainers[0])["https_proxy"])
		assert.Contains(t, asJSON(t, plan.Idle), "shareCredentials")

		s.Proxy.ShareCredentials = true
		plan = drawOn(t, s, downloads)
		assert.NotContains(t, asJSON(t, podOf(plan)), "hunter2")
		assert.Equal(t, string(address), filesOf(plan)["HTTPS_PROXY"])
		assert.Equal(t, "from chat-proxy", variablesOf(podOf(plan).InitContainers[0])["https_proxy"])
		assert.Equal(t, "http://proxy.test:3128", variablesOf(podOf(plan).Containers[0])["https_proxy"])
		assert.Empty(t, plan.Idle)
		assert.Empty(t, all[corev1.Secret](drawOn(t, s, ``)), "this router downloads nothing")
	}
	unreadable := clusterconfig.Config{Proxy: platformv1.Proxy{HTTPSProxy: "http://me:hunter2#/@proxy.test"}}
	assert.NotContains(t, asJSON(t, drawOn(t, unreadable, downloads).Objects), "hunter2")
}

func TestTheDownloaderGetsOnlyProxySettingsThatItCanRead(t *testing.T) {
	s := clusterconfig.Config{Domain: "corp.test", Proxy: platformv1.Proxy{
		HTTPProxy: "socks5://proxy.test:1080", HTTPSProxy: "http://proxy.test:3128", NoProxy: "fd02::/112, [fd02::1]:80,fd02::2,10.0.0.0/8,a:80",
	}}
	got := variablesOf(podOf(drawOn(t, s, downloads)).InitContainers[0])
	assert.NotContains(t, got, "HTTP_PROXY")
	assert.Equal(t, "fd02::1,fd02::2,10.0.0.0/8,a:80,localhost,127.0.0.1,.svc,.corp.test,$(KUBERNETES_SERVICE_HOST)", got["no_proxy"])

	s.Proxy.HTTPSProxy = "socks5h://proxy.test:1080"
	plan := drawOn(t, s, downloads)
	assert.NotContains(t, asJSON(t, podOf(plan).InitContainers), "socks")
	assert.Contains(t, asJSON(t, plan.Idle), "cannot use a SOCKS proxy")

	s.Proxy.HTTPSProxy = "http://proxy.test:3128"
	got = variablesOf(podOf(drawOn(t, s, downloads+`, env: [{name: HTTPS_PROXY, value: "http://own.test"}]`)).InitContainers[0])
	assert.NotContains(t, got, "https_proxy", "Python would prefer it to the spec's")
}

func numbered(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = strings.ReplaceAll(format, "#", strconv.Itoa(i))
	}
	return strings.Join(items, ", ")
}

func nestedRules(depth int) string {
	return `config: {routing: {signals: {keywords: [{name: k, operator: OR, keywords: [a]}]}, decisions: [{name: d, rules: ` +
		strings.Repeat(`{operator: OR, conditions: [`, depth) + `{type: keyword, name: k}` + strings.Repeat(`]}`, depth) + `}]}}`
}

func manyAdapters(backends int, prefix string) string {
	adapters := strings.ReplaceAll(numbered(50, `{name: `+prefix+`-@-#}`), "@", "#")
	return `vllmEndpoints: [` + numbered(backends, `{name: b#, model: m#, loras: [`+adapters+`], backend: {type: service, service: {name: b#, port: 80}}}`) + `]`
}

func TestWhatIsPastALimitIsRefusedByName(t *testing.T) {
	draw(t, nestedRules(29))
	draw(t, manyAdapters(64, "adapter"))
	keywords := func(list, more string) string {
		return `config: {routing: {signals: {keywords: [{name: k, operator: OR, keywords: [` + list + `]` + more + `}]}}}`
	}
	deep := strings.Repeat("{a: ", 70) + "1" + strings.Repeat("}", 70)
	for want, spec := range map[string]string{
		"spec.config.routing.decisions[0].rules: is nested more than 64 levels": nestedRules(30),
		"spec.toolsDb[0].tool.function.parameters: is nested more than":         `toolsDb: [{tool: {function: {name: f, parameters: {properties: ` + deep + `}}}}]`,
		"spec.config.decisions[0].plugins[0]: is nested more than":              `config: {decisions: [{name: d, rules: {operator: AND}, plugins: [` + deep + `]}]}`,
		"limit of 60000 values":                       keywords(numbered(60_000, "a#"), ""),
		"the limit for an expression is 8192":         keywords(strings.Repeat("a", 9000), ", method: regex"),
		"the files in chat-config would take 1":       keywords(strings.Repeat("a", 1<<20), ""),
		"spec.vllmEndpoints: the files in chat-envoy": manyAdapters(128, "a-long-name-for-an-adapter"),
		"spec: the Deployment chat would take":        `args: [` + strings.Repeat("a", 600<<10) + `]`,
		"spec.env: has 257 variables":                 `env: [` + numbered(257, "{name: V#}") + `]`,
		"spec.podLabels[app.kubernetes.io/name]":      `podLabels: {app.kubernetes.io/name: kingpost}`,
		"spec.podLabels: Invalid value":               `podLabels: {team: "two words"}`,
		"spec.networkPolicy.from[0]: give either":     `networkPolicy: {from: [{}]}`,
	} {
		_, err := Draw(router(t, spec), Surroundings{Finder: lookuptest.Objects{}})
		assert.ErrorContains(t, err, want)
	}
}

func TestEachOfManyAdaptersReachesItsOwnBackend(t *testing.T) {
	t.Parallel()
	entries := []string{`{name: absent, model: later, loras: [{name: unserved}], backend: {type: kserve, inferenceServiceName: absent}}`}
	for i := range 7 {
		name := fmt.Sprint("b", i)
		entries = append(entries, serve(t, name).endpoint(fmt.Sprint("m", i/2), "loras: ["+numbered(50, "{name: "+name+"-#}")+"]", ""))
	}
	routing := `config: {routing: {signals: {keywords: [{name: unserved, operator: OR, keywords: [unserved]}, ` +
		numbered(7, `{name: k#, operator: OR, keywords: [word#]}`) + `]}}, decisions: [
		{name: unserved, rules: {operator: OR, conditions: [{type: keyword, name: unserved}]}, modelRefs: [{model: later, lora_name: unserved}]}`
	for i := range 7 {
		routing += fmt.Sprintf(`, {name: d%d, rules: {operator: OR, conditions: [{type: keyword, name: k%[1]d}]},
			modelRefs: [{model: m%d, lora_name: b%[1]d-49}]}`, i, i/2)
	}
	pod := startPod(t, draw(t, endpoints(entries...)+routing+"]}", loopback))
	for i := range 7 {
		answer := pod.ask(openai.Prompt{Text: fmt.Sprint("word", i)})
		assert.Equal(t, []string{fmt.Sprint("b", i), fmt.Sprint("b", i, "-49")}, []string{answer.Backend, answer.Model})
	}
	assert.Contains(t, pod.ask(openai.Prompt{Text: "unserved"}).Body, "backend_not_found")
}
