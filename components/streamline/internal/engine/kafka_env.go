package engine

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
)

// kafkaSettingNames are those that a broker of Kafka 4.2 or 4.3 knows, one on each line.
//
//go:embed kafka_settings.txt
var kafkaSettingNames string

const (
	rootLevelVariable = "KAFKA_LOG4J_ROOT_LOGLEVEL"
	loggersVariable   = "KAFKA_LOG4J_LOGGERS"
	jmxPortVariable   = "KAFKA_JMX_PORT"
	jmxHostVariable   = "KAFKA_JMX_HOSTNAME"
	logLevels         = `(?i:off|fatal|error|warn|info|debug|trace|all)`
	oneLogger         = `\s*[\w.$-]+\s*=\s*` + logLevels + `\s*`
)

var (
	// forStartScript are the variables that kafka_start.sh reads, as the official image's scripts do.
	forStartScript = []string{
		"KAFKA_HEAP_OPTS", "KAFKA_JVM_PERFORMANCE_OPTS", "KAFKA_OPTS", "KAFKA_GC_LOG_OPTS", "KAFKA_JMX_OPTS", jmxPortVariable,
		jmxHostVariable, "KAFKA_LOG4J_OPTS", rootLevelVariable, loggersVariable,
	}
	// forOtherScripts are variables of the official image's scripts that nothing reads here.
	forOtherScripts = []string{
		"KAFKA_TOOLS_LOG4J_LOGLEVEL", "KAFKA_VERSION", "KAFKA_DEBUG", "KAFKA_CLUSTER_ID", "CLUSTER_ID", "LOG_DIR", "CLASSPATH",
	}
	// kafkaReserved matches the settings that follow from other fields, or that the quorum and access control rest on.
	kafkaReserved = regexp.MustCompile(`^((advertised\.)?listeners|(listener|controller\.quorum|inter\.broker|sasl|config\.providers|principal)(\..*)?|` +
		`ssl\.(key|keystore|truststore|client|principal|endpoint)\..*|controller\.listener\.names|early\.start\.listeners|security\.inter\.broker\.protocol|` +
		`(node|broker)\.id|broker\.rack|process\.roles|(metadata\.)?log\.dirs?|authorizer\.class\.name|super\.users|allow\.everyone\.if\.no\.acl\.found|auto\.create\.topics\.enable)$`)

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

// settingsIn returns those that a spec's variables give. An error names the field that is wrong.
func settingsIn(spec streamlinev1.StreamlineClusterSpec) (settings []string, err error) {
	for i, v := range spec.Env {
		key := settingOf(v.Name)
		if strings.HasPrefix(v.Name, "KINGPOST_") || kafkaReserved.MatchString(key) {
			return nil, fmt.Errorf("spec.env[%d]: %s is Kingpost's to set", i, v.Name)
		}
		if form := formLacking(spec, v); form != "" {
			return nil, fmt.Errorf("spec.env[%d].value: %s has to be %s", i, v.Name, form)
		}
		if key != "" {
			settings = append(settings, key+"=$("+v.Name+")")
		}
	}
	return settings, nil
}

// formLacking says what a variable's value should have been, or "" if it is that or is not known yet.
func formLacking(spec streamlinev1.StreamlineClusterSpec, v corev1.EnvVar) string {
	switch {
	case v.Name == minInSyncVariable && MinInSync(spec, planner.Voters) < 1:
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

// IdleVariables passes over a variable that another refers to. An unknown setting still reaches the broker, for a
// plugin or a later release.
func (kafka) IdleVariables(spec streamlinev1.StreamlineClusterSpec) (idle []string) {
	has := func(name string) bool {
		return slices.ContainsFunc(spec.Env, func(v corev1.EnvVar) bool { return v.Name == name })
	}
	for i, v := range spec.Env {
		key, why := settingOf(v.Name), ""
		switch {
		case slices.ContainsFunc(spec.Env, func(other corev1.EnvVar) bool { return strings.Contains(other.Value, "$("+v.Name+")") }):
		case slices.Contains(forOtherScripts, v.Name):
			why = "is for the official image's scripts, which do not run here"
		case v.Name == jmxHostVariable && !has(jmxPortVariable) && !has("JMX_PORT"):
			why = "does nothing without " + jmxPortVariable
		case v.Name == rootLevelVariable && spec.LogLevel != "":
			why = "takes the place of spec.logLevel"
		case key != "" && !strings.Contains("\n"+kafkaSettingNames, "\n"+key+"\n"):
			why = fmt.Sprintf("gives the setting %s, which Kafka 4.3 does not have and only a plugin could read", key)
		}
		if why != "" {
			idle = append(idle, fmt.Sprintf("spec.env[%d]: %s %s", i, v.Name, why))
		}
	}
	return idle
}
