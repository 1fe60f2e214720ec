package kafka

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

// knownSettings are the settings that a broker of Kafka 4.2 or 4.3 knows, one on each line.
//
//go:embed settings.txt
var knownSettings string

const (
	minInSyncVariable = "KAFKA_MIN_INSYNC_REPLICAS"
	heapVariable      = "KAFKA_HEAP_OPTS"
	rootLevelVariable = "KAFKA_LOG4J_ROOT_LOGLEVEL"
	loggersVariable   = "KAFKA_LOG4J_LOGGERS"
	jmxPortVariable   = "KAFKA_JMX_PORT"
	jmxHostVariable   = "KAFKA_JMX_HOSTNAME"
	logLevels         = `(?i:off|fatal|error|warn|info|debug|trace|all)`
	oneLogger         = `\s*[\w.$-]+\s*=\s*` + logLevels + `\s*`
)

var (
	// forStartScript are the variables that start.sh reads, as the official image's scripts do.
	forStartScript = []string{
		heapVariable, "KAFKA_JVM_PERFORMANCE_OPTS", "KAFKA_OPTS", "KAFKA_GC_LOG_OPTS", "KAFKA_JMX_OPTS",
		jmxPortVariable, jmxHostVariable, "KAFKA_LOG4J_OPTS", rootLevelVariable, loggersVariable,
	}
	// forOtherScripts are variables of the official image's scripts that nothing reads here.
	forOtherScripts = []string{
		"KAFKA_TOOLS_LOG4J_LOGLEVEL", "KAFKA_VERSION", "KAFKA_DEBUG", "KAFKA_CLUSTER_ID", "CLUSTER_ID",
		"LOG_DIR", "CLASSPATH",
	}
	// reservedSettings matches the settings that follow from other fields, or that the quorum and access control rest on.
	reservedSettings = regexp.MustCompile(`^(` + strings.Join([]string{
		`(advertised\.)?listeners`,
		`(listener|controller\.quorum|inter\.broker|sasl|config\.providers|principal)(\..*)?`,
		`ssl\.(key|keystore|truststore|client|principal|endpoint)\..*`,
		`controller\.listener\.names`, `early\.start\.listeners`, `security\.inter\.broker\.protocol`,
		`(node|broker)\.id`, `broker\.rack`, `process\.roles`, `(metadata\.)?log\.dirs?`,
		`authorizer\.class\.name`, `super\.users`, `allow\.everyone\.if\.no\.acl\.found`, `auto\.create\.topics\.enable`,
	}, "|") + `)$`)

	logLevel   = regexp.MustCompile(`^` + logLevels + `$`)
	loggerList = regexp.MustCompile(`^` + oneLogger + `(,` + oneLogger + `)*,?\s*$`)
	portNumber = regexp.MustCompile(`^[1-9]\d{3,4}$`)
)

// settingOf returns the broker setting that a variable gives, or "".
func settingOf(variable string) string {
	name, found := strings.CutPrefix(variable, "KAFKA_")
	if !found || slices.Contains(forStartScript, variable) || slices.Contains(forOtherScripts, variable) {
		return ""
	}
	return strings.NewReplacer("___", "-", "__", "_", "_", ".").Replace(strings.ToLower(name))
}

// settingsIn returns the broker settings that a spec's variables give. An error names the field that is wrong.
func settingsIn(spec streamlinev1.StreamlineClusterSpec) (settings []string, err error) {
	for i, v := range spec.Env {
		key := settingOf(v.Name)
		if strings.HasPrefix(v.Name, "KINGPOST_") || reservedSettings.MatchString(key) {
			return nil, fmt.Errorf("spec.env[%d]: %s is Kingpost's to set", i, v.Name)
		}
		if form := expectedForm(spec, v); form != "" {
			return nil, fmt.Errorf("spec.env[%d].value: %s has to be %s", i, v.Name, form)
		}
		if key != "" {
			settings = append(settings, key+"=$("+v.Name+")")
		}
	}
	return settings, nil
}

// expectedForm says what a variable's value has to be, or returns "" if the value is right or is not known yet.
func expectedForm(spec streamlinev1.StreamlineClusterSpec, v corev1.EnvVar) string {
	switch {
	case v.Name == minInSyncVariable && defaultMinInSync(spec, planner.DefaultReplicas) < 1:
		return "a number above zero"
	case v.Value == "" || strings.Contains(v.Value, "$("):
	case v.Name == rootLevelVariable && !logLevel.MatchString(v.Value):
		return "a level such as WARN or DEBUG"
	case v.Name == loggersVariable && !loggerList.MatchString(v.Value):
		return "a list such as kafka.controller=WARN,kafka.authorizer.logger=DEBUG"
	case v.Name == jmxPortVariable && !portNumber.MatchString(v.Value):
		return "a port such as 9999"
	}
	return ""
}

// safeMinInSync returns the min.insync.replicas with which a number of brokers can spare one.
func safeMinInSync(brokers int32) int { return int(max(min(brokers, planner.DefaultReplicas)-1, 1)) }

// defaultMinInSync returns the cluster's default min.insync.replicas. The worker has to set it, since Kafka reads the
// value in its file only at its first start.
func defaultMinInSync(spec streamlinev1.StreamlineClusterSpec, brokers int32) int {
	for _, v := range spec.Env {
		if v.Name == minInSyncVariable {
			asked, _ := strconv.Atoi(v.Value)
			return asked
		}
	}
	return safeMinInSync(brokers)
}

// idleVariables names the variables in a spec that are valid and yet do nothing, each with its path and the cause. An
// unknown setting still reaches the broker, for a plugin or a later release.
func idleVariables(spec streamlinev1.StreamlineClusterSpec) (idle []string) {
	for i, v := range spec.Env {
		if why := whyIdle(spec, v.Name); why != "" {
			idle = append(idle, fmt.Sprintf("spec.env[%d]: %s %s", i, v.Name, why))
		}
	}
	return idle
}

func whyIdle(spec streamlinev1.StreamlineClusterSpec, variable string) string {
	isSet := func(name string) bool {
		return slices.ContainsFunc(spec.Env, func(v corev1.EnvVar) bool { return v.Name == name })
	}
	refersToIt := func(other corev1.EnvVar) bool { return strings.Contains(other.Value, "$("+variable+")") }
	switch key := settingOf(variable); {
	case slices.ContainsFunc(spec.Env, refersToIt):
	case slices.Contains(forOtherScripts, variable):
		return "is for the official image's scripts, which do not run here"
	case variable == jmxHostVariable && !isSet(jmxPortVariable) && !isSet("JMX_PORT"):
		return "does nothing without " + jmxPortVariable
	case variable == rootLevelVariable && spec.LogLevel != "":
		return "takes the place of spec.logLevel"
	case key != "" && !strings.Contains("\n"+knownSettings, "\n"+key+"\n"):
		return fmt.Sprintf("gives the setting %s, which Kafka 4.3 does not have and only a plugin could read", key)
	}
	return ""
}
