// Package clusteradmin makes the requests that only Apache Kafka serves: requests about its quorum, its replicas and
// its metadata version. It reads a planner.ClusterState, and carries out planner.Actions.
package clusteradmin

import (
	"time"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// quickTimeout limits requests that a healthy cluster responds to at once.
const quickTimeout = 10 * time.Second

// Client adds Kafka's own requests to the connection to one broker. A method that changes the cluster returns a
// *kafkaclient.Refusal if Kafka rejects the change.
type Client struct{ *kafkaclient.Client }
