// Package clusteradmin makes the requests that only Apache Kafka serves: those about its quorum, its replicas and its
// metadata version.
package clusteradmin

import (
	"time"

	"kingpost.io/kingpost/components/streamline/internal/kafkaclient"
)

// quickTimeout bounds a request that a healthy broker answers at once.
const quickTimeout = 5 * time.Second

// Client adds those requests to a connection.
type Client struct{ *kafkaclient.Client }
