package kafka

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	streamlinev1 "kingpost.io/kingpost/apis/streamline/v1alpha1"
	"kingpost.io/kingpost/components/streamline/internal/engine"
	"kingpost.io/kingpost/components/streamline/internal/engine/kafka/planner"
	"kingpost.io/kingpost/components/streamline/internal/names"
	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

// addControllers adds the objects of spec.controllers. Their ConfigMap comes before both StatefulSets, so that the
// right to found a quorum is gone before a second pod starts.
func (p plan) addControllers(brokers *resources.Builder) error {
	c := brokers.Cluster
	if !hasControllers(c) {
		return nil
	}
	own := p.controllers
	b := brokers.ForControllers(p.observed.Controllers.StatefulSet, p.observed.Controllers.Claims)
	b.Cluster.Spec.Env = controllersEnv(c.Spec.Env)
	storage, idAnnotation := Engine{}.Storage(c), streamlinev1.NewClusterIDAnnotation
	if own.stage == answered {
		idAnnotation = streamlinev1.ClusterIDAnnotation
	}
	storage.Annotations[idAnnotation] = own.clusterID

	addControllersNetwork(b, brokers)
	b.Add(admissionConfig(b, own.admission, own.clusterID, c.Spec.MetadataVersion))
	built, err := b.Build(
		// These files make ANONYMOUS a super user. A controller sees that name only on a request that a broker has taken
		// from a client with no login and passes on, so authentication can be switched with no restart of the controllers.
		func() error { return b.AddConfigSecret(configFiles) },
		func() error { return b.AddClaims(own.pods, storage) },
		func() error { return p.addControllersStatefulSet(b, storage) },
		func() error { return own.eviction.addBudget(b) },
	)
	brokers.AddControllers(built)
	return err
}

// controllersEnv returns the variables that the controllers get. They apply many of the brokers' settings, such as the
// defaults of a topic, but their heap has to fit their own memory.
func controllersEnv(asked []corev1.EnvVar) (env []corev1.EnvVar) {
	for _, v := range asked {
		own := v.DeepCopy()
		if own.ValueFrom != nil && own.ValueFrom.ResourceFieldRef != nil {
			own.ValueFrom.ResourceFieldRef.ContainerName = "" // The pod has no container with the broker's name.
		}
		if own.Name != heapVariable {
			env = append(env, *own)
		}
	}
	return env
}

// addControllersNetwork opens the controllers' only port to the cluster's own pods.
func addControllersNetwork(b, brokers *resources.Builder) {
	selector := b.PodSelector()
	b.Add(&corev1.Service{ObjectMeta: b.Metadata(names.Headless(b.Cluster)), Spec: corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone, PublishNotReadyAddresses: true, Selector: selector.MatchLabels,
		Ports: []corev1.ServicePort{{
			Name: "quorum", Protocol: corev1.ProtocolTCP, AppProtocol: new("tcp"),
			Port: quorumPort, TargetPort: intstr.FromInt32(quorumPort),
		}},
	}})
	if resources.HasNetworkPolicy(brokers.Cluster) {
		peers := netpolicy.Peers{{PodSelector: selector}, {PodSelector: brokers.PodSelector()}}
		rules := netpolicy.Ports{{Number: quorumPort, From: peers}}.Rules(nil)
		b.Add(netpolicy.Policy(b.Metadata(b.Cluster.Name), selector.MatchLabels, rules...))
	}
}

func (p plan) addControllersStatefulSet(b *resources.Builder, storage resources.Storage) error {
	c, replicas := b.Cluster, min(p.keptBrokers(), planner.DefaultReplicas)
	askedSettings, err := settingsIn(c.Spec)
	if err != nil {
		return err
	}
	quorum := resources.TCPPort("quorum", quorumPort)
	quorumConfig := &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: names.Quorum(c)}}
	env := []corev1.EnvVar{
		{Name: roleVariable, Value: "controller"},
		{Name: "KINGPOST_FIRST_ID", Value: fmt.Sprint(streamlinev1.FirstControllerID)},
		{Name: "KINGPOST_LISTENERS", Value: fmt.Sprintf("CONTROLLER://:%d", quorumPort)},
	}
	controller := corev1.Container{
		Name: resources.ControllerContainer, Image: c.Status.Image, ImagePullPolicy: c.Spec.ImagePullPolicy,
		Command:   []string{"sh", resources.ConfigFolder + "/start.sh"},
		Args:      append(defaultSettings(p.observed.Cluster, replicas), askedSettings...),
		Env:       slices.Concat(env, nodeEnv(b), c.Spec.Env),
		EnvFrom:   []corev1.EnvFromSource{{ConfigMapRef: quorumConfig}},
		Ports:     []corev1.ContainerPort{quorum},
		Resources: b.LimitRanges.Resources(c.Spec.Resources, workload.Requests("100m", "1Gi")),
		// This port opens before the controller has found the quorum, so only the quorum can say whether it has.
		ReadinessProbe: workload.TCPProbe(quorum, 2, 3),
		VolumeMounts: []corev1.VolumeMount{
			{Name: resources.DataVolume, MountPath: "/var/lib/kafka/data"},
			{Name: "config", MountPath: resources.ConfigFolder, ReadOnly: true},
		},
	}
	return b.AddStatefulSet(resources.Pods{
		Count: p.controllers.pods, Spec: workload.RestrictedPod(resources.UserID, controller, b.ConfigVolume("config")),
		ReplicasInSettings: replicas, RestartedByEngine: true, Storage: storage,
	})
}

// roleVariable tells start.sh that a pod is only a broker or only a controller.
const roleVariable = "KINGPOST_ROLE"

// nodeEnv returns the variables of start.sh that a controller has in common with a broker.
func nodeEnv(b *resources.Builder) []corev1.EnvVar {
	shared := []string{"KINGPOST_POD", "KINGPOST_DOMAIN", "KINGPOST_LOG_LEVEL", "KINGPOST_MEMORY_MIB"}
	return slices.DeleteFunc(startScriptEnv(b), func(v corev1.EnvVar) bool { return !slices.Contains(shared, v.Name) })
}

// brokerRoleEnv returns the variable that keeps a broker out of the quorum, if that has pods of its own.
func brokerRoleEnv(c *engine.Cluster) []corev1.EnvVar {
	if !hasControllers(c) {
		return nil
	}
	return []corev1.EnvVar{{Name: roleVariable, Value: "broker"}}
}

// voterAddresses returns the address of each pod that may ever vote, so that the list never changes.
func voterAddresses(c *engine.Cluster) (addresses []string) {
	group, count := c, int32(planner.MaxVoters)
	if hasControllers(c) {
		group, count = resources.ControllersOf(c), resources.ControllerCount(c)
	}
	for ordinal := range count {
		addresses = append(addresses, fmt.Sprintf("%s:%d", names.PodHost(group, ordinal), quorumPort))
	}
	return addresses
}
