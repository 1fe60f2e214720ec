package streamline

import (
	corev1 "k8s.io/api/core/v1"

	"kingpost.io/kingpost/components/streamline/internal/resources"
	"kingpost.io/kingpost/pkg/monitor"
	"kingpost.io/kingpost/pkg/netpolicy"
	"kingpost.io/kingpost/pkg/workload"
)

func (supervisor) Build(in resources.Inputs) (resources.Result, error) {
	b, storage := resources.NewBuilder(in), Engine{}.Storage(in.Cluster)
	brokers, shortfall := Engine{}.Brokers(in.Cluster.Spec.Replicas)
	b.AddShortfall(shortfall)
	return b.Build(
		func() error { return b.AddNetwork(extraPorts(in)) },
		func() error { return b.AddConfigSecret(configFiles) },
		func() error { return b.AddClaims(brokers, storage) },
		func() error {
			pod, err := podSpec(b)
			if err != nil {
				return err
			}
			return b.AddStatefulSet(
				resources.Pods{Count: brokers, Spec: pod, SidecarImage: in.KingpostImage, Storage: storage})
		},
		b.AddTrustBundle,
		func() error { return addServiceMonitor(b) },
	)
}

func metricsContainerPort() corev1.ContainerPort { return resources.TCPPort("metrics", metricsPort) }

func extraPorts(in resources.Inputs) resources.ExtraPorts {
	if !resources.HasMetrics(in.Cluster) {
		return resources.ExtraPorts{}
	}
	port := metricsContainerPort()
	return resources.ExtraPorts{
		Published: workload.ServicePorts(port),
		Reported:  netpolicy.Ports{{Name: port.Name, Number: port.ContainerPort, From: in.Config.Scrapers()}},
	}
}

func addServiceMonitor(b *resources.Builder) error {
	if !resources.HasMetrics(b.Cluster) {
		return nil
	}
	obj, err := monitor.ServiceMonitorFor(b.Config.Monitoring, b.Metadata(b.Cluster.Name), metricsContainerPort().Name)
	if obj != nil {
		b.Add(obj)
	}
	return err
}
