//go:build integration

package security

import (
	"archive/tar"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	. "kingpost.io/kingpost/tests/internal/harness"
)

// Each planted credential has the word PLANTED in it, so one search finds any of them.
const (
	oddPassword = `PLANTED odd/"pass"&<word>?`

	plantedSecrets = `{apiVersion: v1, kind: Secret, metadata: {name: vendor,
			annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData": {"plain": "PLANTED-in-secret"}}'}},
		stringData: {plain: PLANTED-in-secret, odd: '` + oddPassword + `', file: "host=db\npassword=PLANTED-in-file\n"}}`
	plantedRouter = `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter,
		metadata: {name: chat, annotations: {
			kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"env": [{"name": "OLD", "value": "PLANTED-earlier"}]}}',
			example.test/runbook: "https://PLANTED-user:PLANTED-in-url@wiki.test/chat?page=7&token=PLANTED-in-query"}},
		spec: {
			args: [--vendor-token, PLANTED-in-argument],
			env: [{name: INNOCENT, value: PLANTED-in-variable}, {name: THREADS, value: "12"},
				{name: VENDOR, valueFrom: {secretKeyRef: {name: vendor, key: plain}}}],
			vllmEndpoints: [{name: a, model: small, backend: {type: service, service: {name: a, port: 8000}}}],
			config: {routing: {decisions: [{name: legal, rules: {operator: OR, conditions: [{type: domain, name: law}]}, modelRefs: [{model: small}],
				plugins: [{type: header_mutation, configuration: {add: [{name: x-team, value: PLANTED-in-header}]}}]}]}}}}`
	plantedCache = `{apiVersion: vllm.ai/v1alpha1, kind: SemanticRouter, metadata: {name: cached},
		spec: {config: {semantic_cache: {backend_type: redis, redis: {connection: {host: store, password: PLANTED-in-spec}}}}}}`
	plantedKafka = `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: orders},
		spec: {engine: Kafka, env: [{name: KAFKA_SASL_JAAS_CONFIG, value: 'a.PlainLoginModule required password="PLANTED-in-jaas";'}]}}`
	plantedBroker = `{apiVersion: streaming.streamlinelabs.dev/v1alpha1, kind: StreamlineCluster, metadata: {name: events},
		spec: {engine: Streamline, image: example.test/streamline, authentication: {enabled: true}}}`
	plantedEvent = `{apiVersion: v1, kind: Event, metadata: {name: planted}, type: Warning, reason: BackOff,
		involvedObject: {kind: Pod, name: chat-5d9c7b6f4d-x7k2p, namespace: %s}, message: "cannot use PLANTED-in-secret at redis://:PLANTED-in-event@store:6379"}`
	strangersEvent = `{apiVersion: v1, kind: Event, metadata: {name: strangers}, message: PLANTED-by-a-stranger,
		involvedObject: {kind: Pod, name: orders-api-5d9c7b6f4d-x7k2p, namespace: %s}}`
	strangersObjects = `{apiVersion: v1, kind: ConfigMap, metadata: {name: strangers}, data: {a: PLANTED-by-a-stranger}}`
)

// plantedLog pairs the lines of a log with what a report makes of them.
func plantedLog(generatedPassword string) (log, redacted string) {
	inBase64 := func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }
	for _, line := range [][2]string{
		{"a Secret's value %s, plain", "PLANTED-in-secret"},
		{"a Secret's value %s, in base64", inBase64("PLANTED-in-secret")},
		{"a Secret's value %s, for a URL", url.QueryEscape(oddPassword)},
		{`{"a Secret's value": "%s"}`, strings.Trim(JSON(oddPassword), `"`)},
		{"a part %s of a Secret's file", "PLANTED-in-file"},
		{"checkout logged in with %s over SASL_SSL, as is required", generatedPassword},
		{"a variable %s from the spec", "PLANTED-in-variable"},
		{"a password %s from the spec", "PLANTED-in-spec"},
		{"a part %s of a JAAS line from the spec", "PLANTED-in-jaas"},
		{"dial postgres://%s@db:5432/shop", "app:PLANTED-only-in-log"},
		{"GET /v1/models?api_key=%s&page=2", "PLANTED-only-in-query"},
		{"sent Authorization: %s", "Bearer PLANTED-only-in-header"},
		{"ssl.key.password = %s", "PLANTED only in properties"},
		{"loaded %s from disk", "-----BEGIN PRIVATE KEY-----\nPLANTEDonlyInPEM\n-----END PRIVATE KEY-----"},
	} {
		log += fmt.Sprintf(line[0]+"\n", line[1])
		redacted += fmt.Sprintf(line[0]+"\n", "<hidden>")
	}
	return log, redacted
}

// unpacked returns the files of the report incident.tar.gz in a folder, by their names.
func unpacked(folder string) map[string]string {
	GinkgoHelper()
	file, err := os.Open(filepath.Join(folder, "incident.tar.gz"))
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(file.Close)
	Expect(file.Stat()).To(HaveField("Mode()", fs.FileMode(0o600)))
	decompressed, err := gzip.NewReader(file)
	Expect(err).NotTo(HaveOccurred())
	files := map[string]string{}
	for archive := tar.NewReader(decompressed); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		Expect(err).NotTo(HaveOccurred())
		content, err := io.ReadAll(archive)
		Expect(err).NotTo(HaveOccurred())
		files[strings.TrimPrefix(header.Name, "incident/")] = string(content)
	}
}

// kubeconfigOf returns the path of a kubeconfig with which the admin acts as another user.
func kubeconfigOf(user string) string {
	GinkgoHelper()
	config, err := clientcmd.LoadFromFile(admin.Kubeconfig)
	Expect(err).NotTo(HaveOccurred())
	for _, login := range config.AuthInfos {
		login.Impersonate = user
	}
	path := filepath.Join(plane.Work, user+".kubeconfig")
	Expect(clientcmd.WriteToFile(*config, path)).To(Succeed())
	return path
}

var _ = Describe("A report", Ordered, func() {
	var (
		team                        tenant
		password, redactedLog, home string
		logsHang, isHanging         atomic.Bool
		// command runs in a folder of its own.
		command Cluster
	)
	report := func(args ...string) (output string, files map[string]string) {
		GinkgoHelper()
		output, err := command.Kingpost(append([]string{"report", "-o", "incident.tar.gz"}, args...)...)
		Expect(err).NotTo(HaveOccurred(), output)
		return output, unpacked(command.Dir)
	}
	expectNoCredential := func(output string, files map[string]string) {
		GinkgoHelper()
		Expect(output).NotTo(ContainSubstring("PLANTED"))
		for name, content := range files {
			Expect(name+content).NotTo(Or(ContainSubstring("PLANTED"), ContainSubstring(password)), name)
			// These are the three ways in which the word can stand in base64.
			Expect(content).NotTo(MatchRegexp("UExBTlRF|BMQU5URU|QTEFOVEVE"), name)
		}
	}
	expectIn := func(files map[string]string, name string, texts ...string) {
		GinkgoHelper()
		Expect(files[name]).NotTo(BeEmpty(), name)
		for _, text := range texts {
			Expect(files[name]).To(ContainSubstring(text), name)
		}
	}
	expectTheTeamsFiles := func(files map[string]string) {
		GinkgoHelper()
		expectIn(files, home+"SemanticRouter/chat.yaml", "https://<hidden>@wiki.test/chat?page=7&token=<hidden>", "--vendor-token",
			"name: INNOCENT", `value: "12"`, "key: plain", "name: x-team", "model: small", "observedGeneration: 1")
		expectIn(files, home+"SemanticRouter/cached.yaml", "host: store", "password: <hidden>")
		expectIn(files, home+"StreamlineCluster/orders.yaml", "name: KAFKA_SASL_JAAS_CONFIG", "engine: Kafka")
		expectIn(files, home+"StreamlineUser/checkout.yaml", "name: checkout", "clusterRef: events")
		expectIn(files, home+"StatefulSet/events.yaml", "image: example.test/streamline")
		expectIn(files, home+"Deployment/chat.yaml", "name: INNOCENT")
		expectIn(files, home+"Service/chat.yaml", "port: ")
		expectIn(files, home+"Pod/chat-1.yaml", "reason: OOMKilled", "message: could not log in with <hidden>")
		expectIn(files, home+"events.yaml", "reason: BackOff", "name: chat-5d9c7b6f4d-x7k2p", "cannot use <hidden> at redis://<hidden>@store:6379")
		expectIn(files, home+"secrets.yaml", "name: vendor", "- plain")
		Expect(files).To(HaveKeyWithValue(HavePrefix(home+"ConfigMap/chat-config-"), And(ContainSubstring("name: x-team"), ContainSubstring("name: legal"))))
		Expect(files).To(HaveKey(HavePrefix(home + "PersistentVolumeClaim/chat")))
		Expect(files[home+"logs/chat-1/router.log"]).To(Equal("this is chat-1/router\n" + redactedLog))
		Expect(files).To(HaveKeyWithValue(home+"logs/chat-1/router.previous.log", "this is chat-1/router/previous\n"+redactedLog))
		expectIn(files, "summary.txt", home+"logs/chat-1/envoy.previous.log: ", "lost <hidden>")
		expectIn(files, "versions.txt", "kingpost 0.2.0", "Kubernetes: v1.", "envoy")
	}

	BeforeAll(func() {
		team = newTenant()
		home = "namespaces/" + team.namespace + "/"
		for _, obj := range []string{plantedSecrets, strangersObjects, fmt.Sprintf(plantedEvent, team.namespace), fmt.Sprintf(strangersEvent, team.namespace)} {
			admin.MustApply(team.namespace, obj)
		}
		admin.MustApply(team.namespace, `{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 8000}]}}`)
		for _, resource := range []string{plantedRouter, plantedCache, plantedKafka, plantedBroker, strings.Replace(user, "orders", "events", 1)} {
			team.add(resource)
		}
		password = string(Fetch(admin, Named[corev1.Secret](team.namespace, "checkout-connection")).Data["password"])
		Expect(password).NotTo(BeEmpty())

		var log string
		log, redactedLog = plantedLog(password)
		startKubelet("reporting", func(request *http.Request, name string) (string, error) {
			if logsHang.Load() {
				isHanging.Store(true)
				<-request.Context().Done()
			}
			if name == "chat-1/envoy/previous" {
				return "", errors.New("lost PLANTED-in-secret")
			}
			if since := request.FormValue("sinceSeconds"); since != "" {
				return "the last " + since + " seconds\n", nil
			}
			return "this is " + name + "\n" + log, nil
		})
		runPod("reporting", team.namespace, "chat-1", Fetch(admin, Named[appsv1.Deployment](team.namespace, "chat")).Spec.Template, "could not log in with PLANTED-in-secret")
		runPod("reporting", Home, "kingpost-operator-1", Fetch(admin, Controller("operator")).Spec.Template, "")
	})
	BeforeEach(func() {
		command = *admin
		command.Dir = GinkgoT().TempDir()
	})

	It("of the whole cluster has none of the planted credentials, and all the text around them", func() {
		output, files := report()
		expectNoCredential(output, files)
		expectTheTeamsFiles(files)
		expectIn(files, "cluster/Platform/default.yaml", "managementState: Managed", "name: mirror")
		expectIn(files, "cluster/Router/default.yaml", "inventory:")
		expectIn(files, "cluster/nodes.yaml", "name: reporting", "zone: north")
		expectIn(files, "namespaces/"+Home+"/Deployment/kingpost-router.yaml", "image: "+Image)
		expectIn(files, "namespaces/"+Home+"/logs/kingpost-operator-1/manager.log", redactedLog)
		expectIn(files, "versions.txt", "Component router: 0.2.0")
		Expect(strings.Count(output, "not seen:")).To(Equal(1), output)
	})

	It("of one namespace needs only the role admin there, and says what it could not see", func() {
		command.Kubeconfig = kubeconfigOf(team.namespace)
		output, files := report("-n", team.namespace)
		expectNoCredential(output, files)
		expectTheTeamsFiles(files)
		Expect(files).NotTo(HaveKey(Or(HavePrefix("cluster/"), ContainSubstring(Home))))
		for _, gap := range []string{"the Platform", "the controllers and their logs", "the nodes"} {
			Expect(output).To(ContainSubstring("not seen: " + gap + ": forbidden"))
			expectIn(files, "summary.txt", gap+": forbidden")
		}

		By("replacing the file only on request")
		output, err := command.Kingpost("report", "-o", "incident.tar.gz", "-n", team.namespace, "--tail", "0")
		Expect(err).To(HaveOccurred())
		Expect(output).To(ContainSubstring("incident.tar.gz already exists; choose another name, or pass --overwrite"))
		Expect(unpacked(command.Dir)).To(Equal(files))
		_, files = report("-n", team.namespace, "--overwrite", "--tail", "3")
		Expect(files).To(HaveKeyWithValue(home+"logs/chat-1/router.log", "loaded <hidden> from disk\n"))
		expectIn(files, "summary.txt", "its last 3 lines", "may lack their start:\n  "+home+"logs/chat-1/")

		By("asking the node only for the recent lines")
		_, files = report("-n", team.namespace, "--overwrite", "--since", "2h")
		Expect(files).To(HaveKeyWithValue(home+"logs/chat-1/router.log", "the last 7200 seconds\n"))
		expectIn(files, "summary.txt", "from the last 2h")
	})

	It("has no logs and no messages for a user who cannot read the Secrets whose values may be in them", func() {
		for _, role := range []string{"system:aggregate-to-view", "kingpost-operands-view"} {
			admin.MustApply(team.namespace, fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: "viewer-%s"},
				roleRef: {kind: ClusterRole, name: %[1]q}, subjects: [{kind: User, name: viewer}]}`, role))
		}
		command.Kubeconfig = kubeconfigOf("viewer")
		output, files := report("-n", team.namespace)
		expectNoCredential(output, files)
		Expect(output).To(ContainSubstring("not seen: the logs and messages in " + team.namespace + ": they are left out"))
		expectIn(files, home+"Pod/chat-1.yaml", "reason: OOMKilled")
		Expect(files).NotTo(HaveKey(HaveSuffix(".log")))
	})

	It("leaves no file if it is refused or interrupted", func() {
		asTenant := "--kubeconfig=" + kubeconfigOf(team.namespace)
		for want, args := range map[string][]string{
			"in all namespaces; name yours with --namespace":                 {asTenant},
			"you may not list Kingpost's resources in the namespace " + Home: {asTenant, "-n", Home},
			"the namespace absent does not exist":                            {"-n", "absent"},
			`--output: "yaml" is not the name of a file`:                     {"-o", "yaml"},
			"--since: -1h0m0s is negative":                                   {"--since", "-1h"},
			"--tail: -1 is negative":                                         {"--tail", "-1"},
		} {
			output, err := command.Kingpost(append([]string{"report"}, args...)...)
			Expect(err).To(HaveOccurred())
			Expect(output).To(ContainSubstring(want))
		}
		logsHang.Store(true)
		session := Run(command.Command("report", "-n", team.namespace))
		Eventually(isHanging.Load).Should(BeTrue())
		Expect(filepath.Glob(command.Dir + "/*.tar.gz")).To(BeEmpty())
		Eventually(session.Interrupt()).Should(gexec.Exit(1))
		Expect(os.ReadDir(command.Dir)).To(BeEmpty())
	})
})
